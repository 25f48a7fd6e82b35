"""The units in which text is forgotten: a table row, a list item, a field of a record, or else a sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from aria_cli.language.sameness import canonical
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.tokens import UNSPACED

Span = tuple[int, int]

_BULLET = r"(?:[-*+•–]|\d{1,3}[.)])[ \t]"
_ITEM = rf"{_BULLET}.*(?:\n[ \t]++(?!{_BULLET})\S.*)*"  # with the lines that it is wrapped onto
_HEADING = r"#{1,6} .*"
# Imported tables have a line for each row, with "; " between its cells. Prose goes on in lower case there.
_FIRST_CELL = r"(?:(?![.!?] )[^\n;]){1,80}+; "
_ROW_STARTS = (
    r"\||[^\n\t|]*+(?:\t|(?<= )\| )",  # cells between bars or tabs
    r"[^\n:;]{1,80}: .*?; [^\n:;]{1,80}: ",  # Name: value; Name: value
    rf"{_FIRST_CELL}(?![a-zäöü]|I[ '’])|(?![A-ZÄÖÜ]){_FIRST_CELL}|(?:{_FIRST_CELL}){{2}}",
    r".*?[^\W\d]{4}[.!?]; ",  # a cell that ends as a sentence does
)
_WHOLE_LINE = re.compile(rf"^[ \t>]*+(?:{_ITEM}|{_HEADING}|(?:{'|'.join(_ROW_STARTS)}).*)", re.MULTILINE)
_LIST_ITEM = re.compile(rf"([ \t]*+){_BULLET}")
_LINE_MARKUP = re.compile(rf"[\s>]*+(?:\#{{1,6}}[ ]|{_BULLET}\s*+(?:\[[ xX]\][ ])?)?")
_EMPHASIS = re.compile(r"([*_]{1,3})(.+?)\1[.!]?", re.DOTALL)
_CELL_BORDER = re.compile(r"\||\t|(?:^|; )[^:;|]{1,80}: |; ")
_FIELD = re.compile(r"\S.*?(?:;(?= [^\n:;]{1,80}: )|$)")
_SHORT_CHARS = 20
_SHORT_UNSPACED_CHARS = 4


def unit_spans(text: str, fields: bool = False) -> list[Span]:
    """The start and end of each unit, without the white space around it.

    `fields` says that the text opens with a record's line, "Name: value; Name: value".
    """
    spans: list[Span] = []
    done = 0
    if fields:
        done = len(text.partition("\n")[0])
        spans += [field.span() for field in _FIELD.finditer(text[:done].rstrip())]
    for line in _WHOLE_LINE.finditer(text, done):
        spans += _sentences_between(text, done, line.start())
        spans.append((line.end() - len(line[0].lstrip()), line.start() + len(line[0].rstrip())))
        done = line.end()
    return spans + _sentences_between(text, done, len(text))


def units_touching(text: str, spans: Iterable[Span], fields: bool = False) -> list[Span]:
    """The units that the spans touch. What is indented below a list item is a part of it, and comes too."""
    units = unit_spans(text, fields)
    ends = [stop for _, stop in units]
    found: set[Span] = set()
    for start, stop in spans:
        at = bisect_left(ends, start + 1)
        while at < len(units) and (units[at][0] < stop):
            if units[at] not in found:
                end = _end_of_nested(text, units[at])
                found.update(units[at : max(at + 1, bisect_left(ends, end + 1))])
            at += 1
    return sorted(found)


def wording(unit: str) -> str:
    """What a unit says, in the form in which it is compared: without its bullet, box or heading mark."""
    markup = _LINE_MARKUP.match(unit)
    bare = unit[markup.end() if markup else 0 :].strip(" \t\n|")
    emphasised = _EMPHASIS.fullmatch(bare)
    return canonical(emphasised[2] if emphasised else bare)


def wordings_within(unit: str, is_field: bool = False) -> set[str]:
    """The wording of a unit, and of each cell and sentence in it."""
    whole = wording(unit)
    if not (is_field or _WHOLE_LINE.match(unit)):
        return {whole}
    cells = [whole, *_FIELD.findall(whole), *_CELL_BORDER.split(whole)]
    sentences = [cell[start:stop] for cell in cells for start, stop in sentence_spans(cell)]
    return {whole, *map(wording, [*cells, *sentences])}


def is_bare(said: str) -> bool:
    """Whether a wording is one short word or number, which anyone could guess from its digest."""
    if not said.isascii() and re.search(f"[{UNSPACED}]", said):
        return len(said) <= _SHORT_UNSPACED_CHARS
    return len(said) <= _SHORT_CHARS and (" " not in said or not any(map(str.isalpha, said)))


def has_words(text: str) -> bool:
    """Whether there is a letter or a digit in it."""
    return any(map(str.isalnum, text))


def cut(text: str, spans: Iterable[Span]) -> str:
    """The text without these spans. What stood on different lines or in different paragraphs still does."""
    kept: list[str] = []
    done = 0
    for start, stop in _merged(text, spans):
        before = text[done:start]
        space_before = before[len(before.rstrip()) :]
        done = stop
        while done < len(text) and text[done].isspace():
            done += 1
        ends_line = done == len(text) or "\n" in text[stop:done]
        was_last_cell = ends_line and before.endswith("; ")
        kept += [before[:-2] if was_last_cell else before.rstrip(), _wider(space_before, text[stop:done])]
    return "".join([*kept, text[done:]]).strip()


def _wider(before: str, after: str) -> str:
    """The space that stands in for both. The next line keeps its own indentation."""
    if "\n" not in after:
        return before if "\n" in before or not after else after
    return "\n" * max(before.count("\n"), after.count("\n")) + after.rpartition("\n")[2]


def _merged(text: str, spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = merged[-1][0], max(merged[-1][1], stop)
        else:
            merged.append((start, stop))
    return merged


def _sentences_between(text: str, start: int, stop: int) -> list[Span]:
    return [(start + first, start + last) for first, last in sentence_spans(text[start:stop])]


def _end_of_nested(text: str, unit: Span) -> int:
    """Where the lines end that are indented below a list item. For any other unit, its own end."""
    item = _LIST_ITEM.match(text, text.rfind("\n", 0, unit[0]) + 1)
    if item is None:
        return unit[1]
    nested = re.compile(rf"(?:[ \t\r]*+\n(?:[ \t\r]*+\n)*+{item[1]}[ \t]++\S.*)*").match(text, unit[1])
    return nested.end() if nested else unit[1]
