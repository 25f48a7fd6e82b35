"""Cuts passages into chunks, each a verbatim stretch of the text.

The text is broken into units that fit, and neighbours are then joined, weakest break first. Equal breaks
are ordered by a hash of the words after them rather than from the top down, so an edit moves only the
boundaries near it and the other chunks keep their vectors.
"""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from zlib import crc32

from aria_cli.documents.content import Passage
from aria_cli.language.sentences import sentence_spans

MAX_CHARS = 1_500

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\f")
_ENDS_SENTENCE = re.compile(r"[.!?…。！？][\"'”’)\]*_」）]*$")
_LIST_ITEM = re.compile(r"[-*+•|] |\d{1,3}[.)] ")
_HEADING_ROOM = 200


class _Break(IntEnum):
    """What lies between a unit and the one before it."""

    HEADING = 0
    WORD = 1
    LINE = 2
    SENTENCE = 3
    ITEM = 4
    PARAGRAPH = 5


_Unit = tuple[int, int, _Break]


def chunks(passages: Iterable[Passage]) -> list[Passage]:
    """The passages in pieces of at most `MAX_CHARS`, none of which crosses a heading or a page."""
    return [
        passage._replace(text=passage.text[start:stop])
        for passage in passages
        for start, stop in _joined(passage.text, list(_units(passage)))
    ]


def _joined(text: str, units: list[_Unit]) -> Iterator[tuple[int, int]]:
    def weakness(at: int) -> tuple[int, int]:
        start, stop, kind = units[at]
        return kind, crc32(text[start : min(stop, start + 60)].encode(errors="replace"))

    other_end = list(range(len(units)))  # kept right for the first and last unit of each run
    for at in sorted(range(1, len(units)), key=weakness):
        first, last = other_end[at - 1], other_end[at]
        if units[last][1] - units[first][0] <= MAX_CHARS:
            other_end[first], other_end[last] = last, first
    at = 0
    while at < len(units):
        yield units[at][0], units[other_end[at]][1]
        at = other_end[at] + 1


def _units(passage: Passage) -> Iterator[_Unit]:
    text, lead = passage.text, None
    for number, (start, stop) in enumerate(_paragraphs(text)):
        # A heading stays with the start of what it heads, even if that paragraph must be split for it.
        kind = _Break.PARAGRAPH if lead is None else _Break.HEADING
        if stop - (start if lead is None else lead) <= MAX_CHARS:
            yield start, stop, kind
        else:
            yield from _sentences(text, start, stop, kind)
        is_heading = number == 0 and passage.heading and stop - start <= _HEADING_ROOM
        lead = start if is_heading else None


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in [*(found.start() for found in _BLANK_LINE.finditer(text)), len(text)]:
        piece = text[start:stop]
        if piece.strip():
            yield stop - len(piece.lstrip()), start + len(piece.rstrip())
        start = stop


def _sentences(text: str, start: int, stop: int, kind: _Break) -> Iterator[_Unit]:
    previous = None
    for begin, end in sentence_spans(text[start:stop]):
        begin, end = start + begin, start + end
        if previous is not None:
            if "\n" in text[previous:begin] and _LIST_ITEM.match(text, begin):
                kind = _Break.ITEM
            else:
                ended = _ENDS_SENTENCE.search(text, max(previous - 6, 0), previous)
                kind = _Break.SENTENCE if ended else _Break.LINE
        yield from _pieces(text, begin, end, kind)
        previous = end


def _pieces(text: str, start: int, stop: int, kind: _Break) -> Iterator[_Unit]:
    """A sentence, cut at a clause or between words if it is too long."""
    room = MAX_CHARS - _HEADING_ROOM
    while stop - start > MAX_CHARS:
        window = text[start : start + room]
        cuts = (window.rfind(mark, room // 2) + 1 for mark in ("; ", "；", ", ", "，", " "))
        cut = next(filter(None, cuts), room)
        yield start, start + len(window[:cut].rstrip()), kind
        start, kind = start + cut, _Break.WORD
        while text[start].isspace():
            start += 1
    yield start, stop, kind
