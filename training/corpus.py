"""Reads the example files. `examples/README.md` gives their formats."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aria_cli.claims.claim import JOINT
from aria_cli.models.judge.labels import (
    ABOUT_HISTORY,
    ABOUT_LIFE,
    KINDS,
    LASTING,
    QUESTIONS,
    STATEMENTS,
    Bearing,
)

FOLDER = Path(__file__).with_name("examples")
HELD_OUT_EVERY = 12  # one line or block in so many is never trained on; they calibrate and score

_BEARINGS = dict(zip("=>xv+~", range(len(Bearing._fields)), strict=True))
_GROUPS = {
    "lasting": LASTING,
    "question": QUESTIONS,
    "route-personal": (*ABOUT_LIFE, "memory-list", "memory-count"),
    "route-history": ABOUT_HISTORY,
    "route-documents": ("documents", "documents-list", "documents-count"),
    "route-general": ("request", "talk", *STATEMENTS),
    "not-lasting": [kind for kind in KINDS if kind not in LASTING],
}

Span = tuple[int, int]


class Source(NamedTuple):
    file: str
    held_out: bool

    @property
    def language(self) -> str:
        return self.file.split(".")[-2]


class Sentence(NamedTuple):
    source: Source
    text: str
    parts: list[tuple[Span, list[int]]]  # each with the kinds that it may be
    parted: bool = True  # whether it is known where its parts begin


class Change(NamedTuple):
    source: Source
    earlier: str
    later: str
    bearings: list[int]  # any of these is right


class Question(NamedTuple):
    source: Source
    text: str
    kinds: list[int]
    answers: list[str]
    others: list[str]  # the texts beside them that do not answer


class Fragment(NamedTuple):
    source: Source
    earlier: str
    later: str
    needed: list[Span]


class Life(NamedTuple):
    source: Source
    statements: list[str]
    marks: dict[tuple[int, int], int]  # the bearing, by the places of the earlier and the later statement
    questions: list[Question]


def sentences(folder: Path = FOLDER / "sentences") -> Iterator[Sentence]:
    for source, line in _entries(folder, "\n"):
        text, parts = "", []
        for labelled in line.split(" | "):
            label, _, words = labelled.partition(": ")
            text += " " if text and source.language != "zh" else ""
            parts.append(((len(text), len(text) + len(words.strip())), kinds(label.removesuffix("*"))))
            text += words.strip()
        yield Sentence(source, text, parts, parted=not label.endswith("*"))


def changes(folder: Path = FOLDER / "changes") -> Iterator[Change]:
    for source, block in _entries(folder, "\n\n"):
        earlier, *lines = block.splitlines()
        for line in lines:
            marks, _, later = line.partition(" ")
            yield Change(source, earlier, later.strip(), [_BEARINGS[mark] for mark in marks])


def questions(folder: Path = FOLDER / "answers") -> Iterator[Question]:
    for source, block in _entries(folder, "\n\n"):
        texts = dict(re.findall(r"^([a-z]): (.+)$", block, re.MULTILINE))
        yield from _questions(source, block, texts)


def lives(folder: Path = FOLDER / "lives") -> Iterator[Life]:
    for source, block in _entries(folder, "\n\n"):
        lines = re.findall(r"^(\d+)((?: [=>xv~]\d+)*): (.+)$", block, re.MULTILINE)
        places = {number: at for at, (number, _, _) in enumerate(lines)}
        marks = {
            (places[mark[1:]], at): _BEARINGS[mark[0]]
            for at, line in enumerate(lines)
            for mark in line[1].split()
        }
        texts = {number: text for number, _, text in lines}
        yield Life(source, list(texts.values()), marks, list(_questions(source, block, texts)))


def borrowed_sentences() -> list[Sentence]:
    """The other tasks' questions, and their statements that change something, show what a sentence is too."""
    outdating = {_BEARINGS[mark] for mark in ">xv"}
    lived = list(lives())
    asked = [*questions(), *(question for life in lived for question in life.questions)]
    told = [(change.source, change.later) for change in changes() if outdating.issuperset(change.bearings)]
    told += [(life.source, life.statements[at]) for life in lived for pair in life.marks for at in pair]
    labelled = [(one.source, one.text, one.kinds) for one in asked]
    labelled += [
        (source, text, kinds("lasting/progress/appointment/task/temporary")) for source, text in told
    ]
    return [
        Sentence(source, text, [((0, len(text)), labels)], parted=False)
        for source, text, labels in labelled
        if JOINT not in text
    ]


def fragments(folder: Path = FOLDER / "fragments") -> Iterator[Fragment]:
    for source, line in _entries(folder, "\n"):
        marked, later = line.split(">>")
        earlier, needed = "", []
        for at, words in enumerate(re.split(r"[\[\]]", marked.strip())):
            if at % 2:
                needed.append((len(earlier), len(earlier) + len(words)))
            earlier += words
        yield Fragment(source, earlier, later.strip(), needed)


def topics() -> Iterator[tuple[str, list[str]]]:
    """Each topic of advice, with its statements and requests. The last is "none"."""
    for _, block in _entries(FOLDER / "advice", "\n\n"):
        name, *lines = block.splitlines()
        yield name, [line[2:] for line in lines]


def kinds(label: str) -> list[int]:
    return [KINDS.index(kind) for name in label.split("/") for kind in _GROUPS.get(name, [name])]


def _questions(source: Source, block: str, texts: dict[str, str]) -> Iterator[Question]:
    for label, text, names in re.findall(r"^([a-z/-]{3,}): (.+?) ?=>(.*)$", block, re.MULTILINE):
        answers = [texts[name] for name in names.split()]
        yield Question(source, text, kinds(label), answers, [t for t in texts.values() if t not in answers])


def _entries(folder: Path, separator: str) -> Iterator[tuple[Source, str]]:
    for path in sorted(folder.glob("*.txt")):
        text = re.sub(r"^#.*\n", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for entry in filter(None, map(str.strip, text.split(separator))):
            yield Source(path.name, zlib.crc32(entry.encode()) % HELD_OUT_EVERY == 0), entry
