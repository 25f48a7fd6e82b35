"""Cuts a chunk or a long message into the sentences, list items and rows that can each hold an answer."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from aria_cli.language.passages import passage_spans

MAX_CHARS = 280  # with its context, as much as the judge reads
_MIN_CHARS = 24  # a shorter sentence goes with the next
_HEADING_WORDS = 14
_WRAPPED_CHARS = 55  # a line this long was more likely wrapped than ended

_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+")
_BULLET = re.compile(r"^(?:[-*+•>]\s+)+")
_HEADING = re.compile(r"#{1,6} +(.*)|\*\*([^*]+)\*\*:?$")
_RULE = re.compile(r"[\s|:=_*~`-]*$|```\w*$")
_FIELD = re.compile(r"(?:^|; )([^:;\n]{1,60}): ")
_RUN_IN_HEADING = re.compile(r"(?:[\d.]+ +)?([A-ZÄÖÜ][A-ZÄÖÜ &-]{3,}|\*\*[^*]+\*\*)[.:]? ")

Fields = list[tuple[str, str]]


class Passage(NamedTuple):
    text: str
    heading: str = ""  # what the lines above it say that it is about
    before: str = ""  # the sentence before it in its paragraph


def cut(text: str) -> list[Passage]:
    """The passages in order. A row of a Markdown table is given the names of its columns."""
    found: list[Passage] = []
    heading = ""
    for block in blocks(text):
        if titled := _HEADING.match(block):
            heading = titled[1] or titled[2]
        elif block.endswith(":"):  # it leads into a list, and is a passage only if it has a figure of its own
            *before, lead_in = _of_paragraph(_BULLET.sub("", block), heading)
            found += [*before, lead_in] if re.search(r"\d", _ITEM.sub("", lead_in.text, count=1)) else before
            heading = " ".join(lead_in.text[:-1].split()[-_HEADING_WORDS:])
        elif row := fields(block):
            found += _of_row(block, row, heading)
        else:
            found += _of_paragraph(_BULLET.sub("", block), heading)
    return found


def fields(line: str) -> Fields:
    """The names and values of a row such as "Item: Tea; Price: 4". Empty if the line is no row."""
    start, *pieces = _FIELD.split(line)
    return [] if start or len(pieces) < 4 else list(zip(pieces[::2], pieces[1::2], strict=True))


def blocks(text: str, columns: list[str] | None = None) -> Iterator[str]:
    """Each paragraph, list item, heading and row, on one line. `columns` are of a table that it continues."""
    held = previous = ""
    for line, below in pairwise([*text.splitlines(), "", ""]):
        words = " ".join(line.split())
        if held and _continues(previous, line):
            held, previous = f"{held} {words}", line
            continue
        if held:
            yield held
        held, previous = "", line
        if not words.startswith("|"):
            held, columns = "" if _RULE.match(words) else words, []
        elif not _RULE.match(words):
            cells = [cell.strip() for cell in re.split(r"(?<!\\)\|", words.removesuffix("|"))[1:]]
            if "-" in below and "|" in below and _RULE.match(below):
                columns = cells
            else:
                named = zip_longest(columns or (), cells, fillvalue="")
                yield "; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell)


def _continues(previous: str, line: str) -> bool:
    words = line.strip()
    if not words or _ITEM.match(line) or words.startswith(("|", "#", "```")) or _HEADING.match(previous):
        return False
    if fields(previous) or fields(words):
        return False
    is_indented = line[0].isspace() and not previous.startswith("    ")
    return is_indented or (len(previous) >= _WRAPPED_CHARS and not _FIELD.match(words))


def _of_row(line: str, row: Fields, heading: str) -> list[Passage]:
    """The row, or if it is too long, each field under the first."""
    if len(line) <= MAX_CHARS:
        return [Passage(line, heading)]
    return [one for name, value in row[1:] for one in _of_paragraph(f"{name}: {value}", row[0][1])]


def _of_paragraph(text: str, heading: str) -> list[Passage]:
    pieces = [text[slice(*span)].strip() for span in passage_spans(text, _MIN_CHARS, MAX_CHARS)]
    run_in = _RUN_IN_HEADING.match(text)
    later_heading = run_in[1].strip("*:").capitalize() if run_in else heading
    return [
        Passage(piece, later_heading if before else heading, before)
        for before, piece in zip(["", *pieces], pieces, strict=False)
    ]
