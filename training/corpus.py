"""Reads the example files. `examples/README.md` gives their formats."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aria_cli.models.judge.labels import ABOUT_HISTORY, ABOUT_LIFE, KINDS, LASTING, QUESTIONS, STATEMENTS, Bearing

FOLDER = Path(__file__).with_name("examples")
HELD_OUT_EVERY = 12  # one line or block in so many is never trained on; it chooses the epoch and calibrates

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
        for label, text, letters in re.findall(r"^([a-z/-]{3,}): (.+?) ?=>(.*)$", block, re.MULTILINE):
            answers = [texts[letter] for letter in letters.split()]
            yield Question(source, text, kinds(label), answers, [t for t in texts.values() if t not in answers])


def fragments(folder: Path = FOLDER / "fragments") -> Iterator[Fragment]:
    for source, line in _entries(folder, "\n"):
        marked, later = line.split(">>")
        earlier, needed = "", []
        for at, words in enumerate(re.split(r"[\[\]]", marked.strip())):
            if at % 2:
                needed.append((len(earlier), len(earlier) + len(words)))
            earlier += words
        yield Fragment(source, earlier, later.strip(), needed)


def kinds(label: str) -> list[int]:
    return [KINDS.index(kind) for name in label.split("/") for kind in _GROUPS.get(name, [name])]


def _entries(folder: Path, separator: str) -> Iterator[tuple[Source, str]]:
    for path in sorted(folder.glob("*.txt")):
        text = re.sub(r"^#.*\n", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
        for entry in filter(None, map(str.strip, text.split(separator))):
            yield Source(path.name, zlib.crc32(entry.encode()) % HELD_OUT_EVERY == 0), entry
