"""Joins a PDF's lines into paragraphs, so that its words and sentences are whole."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import Any

from aria_cli.importing.formats.pdf.layout import Line
from aria_cli.language.tokens import UNSPACED, fold, word_list

_WORD = re.compile(r"\w++(?:-\w++)*+")
_BROKEN_WORD = re.compile(r"\b(\w++(?:-\w++)*+)([-\xad])\n(\w++(?:-\w++)*+)")
_LIST_ITEM = re.compile(r"[-–•●▪*]|\(?\w{1,2}[.)] ")
_UNSPACED = re.compile(f"[{UNSPACED}，、]")
_SHORTEST_WORD = 3
_CONJUNCTIONS = ("and", "und", "oder", "bzw")  # as in "pre- and post-war"


def joined(pages: list[list[str | Line]]) -> list[str]:
    """The text of each page. A string among its lines is a table's row, and stays a paragraph of its own."""
    texts = ["\n\n".join(_blocks(page)) for page in pages]
    spelled = {word for text in texts for word in _WORD.findall(text.lower())}
    return [_BROKEN_WORD.sub(lambda found: _mended(found, spelled), text) for text in texts]


def _blocks(page: list[str | Line]) -> Iterator[str]:
    for _, group in groupby(page, key=type):
        run = list(group)
        yield from (row for row in run if isinstance(row, str))
        if lines := [line for line in run if isinstance(line, Line)]:
            yield _unwrapped(lines)


def _unwrapped(lines: list[Line]) -> str:
    texts = [line.text for line in lines]
    full = max(0.75 * sorted(map(len, texts))[len(texts) * 3 // 4], 25)
    spaces = [above.box.bottom - below.box.top for above, below in pairwise(lines)]
    usual_space = max(sorted(spaces)[len(spaces) // 4], 0) if spaces else 0
    pieces = texts[:1]
    for at in range(1, len(lines)):
        line, following = texts[at - 1], texts[at]
        is_entry = lines[at - 1].is_filled_in or lines[at].is_filled_in
        if is_entry or _LIST_ITEM.match(following) or line.endswith(("-", "\xad")):
            gap = "\n"
        elif spaces[at - 1] > usual_space + lines[at].box.height / 2 and not following[0].islower():
            gap = "\n\n"
        elif len(lines[at - 1].cells()) > 1 and len(lines[at].cells()) > 1 and not following[0].islower():
            gap = "\n"
        elif line.endswith(tuple(".!?:。！？")):
            gap = " " if len(line) >= full else "\n\n"
        elif following[0].islower() or (len(line) >= full and not (_is_row(line) and _is_row(following))):
            gap = "" if _UNSPACED.match(line[-1]) else " "
        else:
            gap = "\n"
        pieces += [gap, following]
    return "".join(pieces)


def _is_row(line: str) -> bool:
    """Whether a line has so many numbers that it is likely from a table."""
    cells = line.split()
    return 4 * sum(any(map(str.isdigit, cell)) for cell in cells) >= len(cells)


def _mended(found: re.Match[str], spelled: set[str]) -> str:
    """A word that was broken at the end of a line, with its hyphen only if that belongs to it."""
    start, hyphen, end = found.groups()
    closed, hyphenated = start + end, f"{start}-{end}"
    if hyphen == "\xad" or (closed.lower() in spelled and hyphenated.lower() not in spelled):
        return closed
    if end in _CONJUNCTIONS:
        return f"{start}- {end}"
    return hyphenated if hyphenated.lower() in spelled or _is_compound(start, end) else closed


def _is_compound(start: str, end: str) -> bool:
    if not (start + end).isalpha() or start.isupper() != end.isupper() or end.istitle():
        return True
    if fold(end) in word_list("en", "endings"):
        return False
    if fold(start) in word_list("en", "before_hyphen") or end in word_list("en", "after_hyphen"):
        return True
    are_words = min(len(start), len(end)) >= _SHORTEST_WORD and start in _english() and end in _english()
    return are_words and start + end not in _english()


@cache
def _english() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker(language="en")
