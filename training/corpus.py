"""Reads the example files. `examples/README.md` gives their formats."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from aria_cli.claims.claim import JOINT
from aria_cli.models.judge.labels import (
    ABOUT_HISTORY,
    ABOUT_LIFE,
    INTENT_HEADS,
    KINDS,
    LASTING,
    LEVELS,
    OPERATIONS,
    QUESTIONS,
    STATEMENTS,
)

FOLDER = Path(__file__).with_name("examples")
_SPLIT_EVERY = 24  # of so many lines or blocks, one calibrates and one tests

BEARINGS = {
    "=": "repeats", ">": "replaces", "x": "ends", "v": "completes", "+": "both_hold", "~": "unclear",
    "!": "corrects",
}  # fmt: skip
_GROUPS = {
    "lasting": LASTING,
    "question": QUESTIONS,
    "route-personal": (*ABOUT_LIFE, "memory-list", "memory-count"),
    "route-history": ABOUT_HISTORY,
    "route-documents": ("documents", "documents-list", "documents-count"),
    "route-general": ("request", "talk", *STATEMENTS),
    "not-lasting": [kind for kind in KINDS if kind not in LASTING],
}
_OF_A_LIFE = "life self taste"
_OF_THE_STORE = ("memory-list", "memory-count", "documents-list", "documents-count", "history-count")
_INTENTS_OF_KIND: dict[tuple[str, ...], tuple[str, str]] = {
    **{(kind,): ("none", "") for kind in (*LASTING, "temporary", "appointment", "passing", "talk")},
    ("request",): ("advice writing summary explanation fact calculation web search none", ""),
    ("ask",): (_OF_A_LIFE, ""),
    ("ask-all",): (_OF_A_LIFE, ""),
    ("ask-before",): (_OF_A_LIFE, "former"),
    ("ask-period",): ("life", "past"),
    ("ask-agenda",): ("life", "ahead"),
    ("ask-todo",): ("life", ""),
    ("history",): ("life reply recap", ""),
    ("documents",): ("life summary search", ""),
    **{(kind,): ("life", "") for kind in _OF_THE_STORE},
}
_DETAILS_OF_OPERATION: dict[tuple[str, ...], str] = {
    **{(name,): "time" for name in ("when", "when-first", "since", "until", "between")},
    **{(name,): "number time" for name in ("count", "total", "average", "difference")},
    ("yesno",): "other",
}
_LEVELS = {level[0]: level for level in LEVELS}
_LABEL = re.compile(r"(?P<kinds>[a-z/-]+)\*?(?:\+(?P<operation>[a-z-]+))?(?:@(?P<level>[ops]))?\*?")

Span = tuple[int, int]
Split = Literal["training", "calibration", "test"]


class Source(NamedTuple):
    folder: str
    file: str
    split: Split

    @property
    def language(self) -> str:
        return self.file.split(".")[-2]


class Label(NamedTuple):
    """For each head, the labels of which any is right. With none, the part teaches that head nothing."""

    kind: tuple[str, ...]
    level: tuple[str, ...] = ()
    operation: tuple[str, ...] = ()


class Sentence(NamedTuple):
    source: Source
    text: str
    parts: list[tuple[Span, Label]]
    parted: bool = True  # whether it is known where its parts begin


class Intended(NamedTuple):
    source: Source
    text: str
    labels: tuple[tuple[str, ...], ...]  # for each of `INTENT_HEADS`, those of which any is right


class Change(NamedTuple):
    source: Source
    earlier: str
    later: str
    bearings: tuple[str, ...]  # any of these is right


class Question(NamedTuple):
    source: Source
    text: str
    label: Label | None  # None for a sentence to check
    answers: list[str]  # those that say no too
    others: list[str]  # the texts beside them that do not answer
    denials: list[str]  # the answers that say no

    @property
    def operation(self) -> str | None:
        return next(iter(self.label.operation), None) if self.label else None

    def stance(self, text: str) -> str | None:
        """What one of its texts says to it, if it is a question of yes or no or a sentence to check."""
        if self.label and self.operation != "yesno":
            return None
        return "no" if text in self.denials else "yes" if text in self.answers else "neither"


class Fragment(NamedTuple):
    source: Source
    earlier: str
    later: str
    needed: list[Span]


class Life(NamedTuple):
    source: Source
    statements: list[str]
    labels: list[Label | None]  # only a diary has them
    marks: dict[tuple[int, int], str]  # the bearing, by the places of the earlier and the later statement
    questions: list[Question]

    def families(self) -> list[set[int]]:
        """For each statement, the places of all versions of its fact."""
        found = [{at} for at in range(len(self.statements))]
        for old, new in self.marks:
            joined = found[old] | found[new]
            for at in joined:
                found[at] = joined
        return found


def sentences() -> Iterator[Sentence]:
    for source, line in _entries("\n", "sentences", "prompts"):
        text, parts = "", []
        for labelled in line.split(" | "):
            name, _, words = labelled.partition(": ")
            text += " " if text and source.language != "zh" else ""
            parts.append(((len(text), len(text) + len(words.strip())), label(name)))
            text += words.strip()
        yield Sentence(source, text, parts, parted="*" not in name)


def changes() -> Iterator[Change]:
    for source, block in _entries("\n\n", "changes", "happenings"):
        earlier, *lines = block.splitlines()
        for line in lines:
            marks, _, later = line.partition(" ")
            yield Change(source, earlier, later.strip(), tuple(BEARINGS[mark] for mark in marks))


def questions() -> Iterator[Question]:
    for source, block in _entries("\n\n", "answers", "evidence", "files"):
        texts = dict(re.findall(r"^([a-z]): (.+)$", block, re.MULTILINE))
        yield from _questions(source, block, texts)


def lives() -> Iterator[Life]:
    for source, block in _entries("\n\n", "lives", "diaries", "calibration"):
        lines = re.findall(r"^(\d+)((?: [=>xv~!]\d+)*)(?: (\S+))?: (.+)$", block, re.MULTILINE)
        places = {line[0]: at for at, line in enumerate(lines)}
        marks = {
            (places[mark[1:]], at): BEARINGS[mark[0]]
            for at, line in enumerate(lines)
            for mark in line[1].split()
        }
        labels = [label(name if "@" in name else f"{name}@o") if name else None for _, _, name, _ in lines]
        texts = {number: text for number, _, _, text in lines}
        yield Life(source, list(texts.values()), labels, marks, list(_questions(source, block, texts)))


def borrowed_sentences() -> list[Sentence]:
    """The other tasks' questions and statements show what a sentence is too."""
    news = label("lasting/progress/appointment/task/temporary")
    asked = list(questions())
    labelled = [
        (change.source, change.later, news)
        for change in changes()
        if {"replaces", "ends", "completes", "corrects"}.issuperset(change.bearings)
    ]
    for life in lives():
        changing = {at for pair in life.marks for at in pair}
        asked += life.questions
        labelled += [
            (life.source, text, own or news)
            for at, (text, own) in enumerate(zip(life.statements, life.labels, strict=True))
            if own or at in changing
        ]
    labelled += [(one.source, one.text, one.label) for one in asked if one.label]
    return [
        Sentence(source, text, [((0, len(text)), own)], parted=False)
        for source, text, own in labelled
        if JOINT not in text or own.level
    ]


def intents() -> Iterator[Intended]:
    for source, line in _entries("\n", "intents"):
        names, _, text = line.partition(": ")
        if not all(name in known for name, known in zip(names.split(), INTENT_HEADS.values(), strict=True)):
            raise ValueError(f"There are no labels {names!r}. See {FOLDER / 'README.md'}.")
        yield Intended(source, text, tuple((name,) for name in names.split()))


def implied_intent(sentence: Sentence) -> Intended:
    """What the label of its last question says of a message's intent."""
    labels = [own for _, own in sentence.parts]
    own = next((one for one in reversed(labels) if set(one.kind) <= set(QUESTIONS)), labels[0])
    purposes, times = _INTENTS_OF_KIND.get(own.kind, ("", ""))
    names = (purposes, times, _DETAILS_OF_OPERATION.get(own.operation, ""))
    return Intended(sentence.source, sentence.text, tuple(tuple(one.split()) for one in names))


def fragments() -> Iterator[Fragment]:
    for source, line in _entries("\n", "fragments"):
        marked, later = line.split(">>")
        earlier, needed = "", []
        for at, words in enumerate(re.split(r"[\[\]]", marked.strip())):
            if at % 2:
                needed.append((len(earlier), len(earlier) + len(words)))
            earlier += words
        yield Fragment(source, earlier, later.strip(), needed)


def topics() -> Iterator[tuple[str, list[str]]]:
    """Each topic of advice, with its statements and requests. The last is "none"."""
    for _, block in _entries("\n\n", "advice"):
        name, *lines = block.splitlines()
        yield name, [line[2:] for line in lines]


def label(name: str) -> Label:
    found = _LABEL.fullmatch(name)
    kinds = [kind for one in found["kinds"].split("/") for kind in _GROUPS.get(one, [one])] if found else []
    if not found or set(kinds) - set(KINDS) or found["operation"] not in (None, *OPERATIONS):
        raise ValueError(f"There is no label {name!r}. See {FOLDER / 'README.md'}.")
    level, operation = _LEVELS.get(found["level"]), found["operation"]
    return Label(tuple(kinds), (level,) if level else (), (operation,) if operation else ())


def _questions(source: Source, block: str, texts: dict[str, str]) -> Iterator[Question]:
    for name, text, named in re.findall(r"^([a-z/+-]{3,}): (.+?) ?=>(.*)$", block, re.MULTILINE):
        answers = [texts[one.removeprefix("-")] for one in named.split()]
        denials = [texts[one[1:]] for one in named.split() if one.startswith("-")]
        others = [one for one in texts.values() if one not in answers]
        yield Question(source, text, None if name == "says" else label(name), answers, others, denials)


def _entries(separator: str, *folders: str) -> Iterator[tuple[Source, str]]:
    for folder in folders:
        for path in sorted((FOLDER / folder).glob("*.txt")):
            text = re.sub(r"^#.*\n", "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
            for entry in filter(None, map(str.strip, text.split(separator))):
                yield Source(folder, path.name, _split(folder, entry)), entry


def _split(folder: str, entry: str) -> Split:
    """By the first line, so that adding to a block or relabelling a sentence never moves it."""
    if folder in ("calibration", "files", "prompts"):
        return "calibration"
    words = re.sub(r"(?:^| \| )\S+: ", " ", entry.partition("\n")[0])
    splits: dict[int, Split] = {0: "calibration", 1: "test"}
    return splits.get(zlib.crc32(words.encode()) % _SPLIT_EVERY, "training")
