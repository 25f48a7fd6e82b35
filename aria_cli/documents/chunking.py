"""Cuts passages into chunks, each a verbatim stretch of the text.

The text is broken at its Markdown blocks into units that fit, so that a paragraph, a list item or a piece
of code is split only if it is too long for a chunk. Neighbours are then joined, weakest break first. Equal
breaks are ordered by a hash of the words after them rather than from the top down, so an edit moves only
the boundaries near it and the other chunks keep their vectors.
"""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise
from zlib import crc32

from aria_cli.documents.content import Passage
from aria_cli.language import markdown
from aria_cli.language.sentences import sentence_spans

MAX_CHARS = 1_500

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\f")
_ENDS_SENTENCE = re.compile(r"[.!?…。！？][\"'”’)\]*_」）]*$")
_LINE_END = re.compile(r"\r\n?|\n")  # as markdown-it counts lines
_HEADING_ROOM = 200


class _Break(IntEnum):
    """What lies between a unit and the one before it."""

    HEADING = 0
    WORD = 1
    LINE = 2
    SENTENCE = 3
    INNER_BLOCK = 4  # within a list item, a quotation or code
    ITEM = 5
    BLOCK = 6


_Unit = tuple[int, int, _Break]


def chunks(passages: Iterable[Passage]) -> list[Passage]:
    """The passages in pieces of at most `MAX_CHARS`, none of which crosses a heading or a page."""
    return [chunk for passage in passages for chunk in _cut(passage)]


def _cut(passage: Passage) -> Iterator[Passage]:
    text = passage.text
    whole = _trimmed(text, 0, len(text))
    fits = whole[1] - whole[0] <= MAX_CHARS
    line, counted_to = 0, 0
    for start, stop in [whole] if fits else _joined(text, list(_units(passage))):
        line, counted_to = line + text.count("\n", counted_to, start), start
        if piece := text[start:stop]:
            yield passage._replace(text=piece, lines=passage.lines[line : line + piece.count("\n") + 1])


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
    text, heading_start = passage.text, None
    for number, (start, stop, kind, is_heading) in enumerate(_blocks(text)):
        # A heading stays with the start of what it heads, even if that paragraph must be split for it.
        kind = kind if heading_start is None else _Break.HEADING
        if stop - (start if heading_start is None else heading_start) <= MAX_CHARS:
            yield start, stop, kind
        else:
            yield from _sentences(text, start, stop, kind)
        is_heading = is_heading or (number == 0 and bool(passage.heading))
        heading_start = start if is_heading and stop - start <= _HEADING_ROOM else None


def _blocks(text: str) -> Iterator[tuple[int, int, _Break, bool]]:
    """Where each block starts and stops, the break before it, and whether it is a heading."""
    offsets = [0, *(found.end() for found in _LINE_END.finditer(text))]
    starts = {0: _Break.BLOCK}
    headings = set()
    for token in markdown.blocks(text):
        if token.map:
            is_item = token.type == "tr_open" or (token.type == "list_item_open" and token.level == 1)
            kind = _Break.BLOCK if token.level == 0 else _Break.ITEM if is_item else _Break.INNER_BLOCK
            starts.setdefault(offsets[token.map[0]], kind)
            if token.type == "heading_open":
                headings.add(offsets[token.map[0]])
    for begin, end in pairwise([*sorted(starts), len(text)]):
        # Long code, and text that was never meant as Markdown, can be parted at its blank lines.
        gaps = (
            [gap.end() for gap in _BLANK_LINE.finditer(text, begin, end)] if end - begin > MAX_CHARS else []
        )
        for first, last in pairwise([begin, *gaps, end]):
            start, stop = _trimmed(text, first, last)
            if start < stop:
                yield start, stop, starts.get(first, _Break.INNER_BLOCK), first in headings


def _trimmed(text: str, start: int, stop: int) -> tuple[int, int]:
    """The span without the white space around it."""
    piece = text[start:stop]
    first = stop - len(piece.lstrip())
    return first, first + len(piece.strip())


def _sentences(text: str, start: int, stop: int, kind: _Break) -> Iterator[_Unit]:
    previous = None
    for begin, end in sentence_spans(text[start:stop]):
        begin, end = start + begin, start + end
        if previous is not None:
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
