"""Tables, from CSV or within a document: each row is read with its header beside it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest

from aria_cli import limits
from aria_cli.documents.content import Content, Passage, check_length

_DELIMITERS = "\t;,|"  # in order of preference: where commas tie with another, they are decimal commas
_SAMPLE_ROWS = 200


def read(text: str) -> Content:
    """A CSV file with any usual delimiter. Lines above the header stay as text."""
    csv.field_size_limit(limits.DOCUMENT_CHARS)
    if named := re.match(r'"?sep=([^\n"])"?\n', text, re.IGNORECASE):
        delimiter, text = named[1], text[named.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text[:100_000], candidate))
    try:
        rows = list(_rows(text, delimiter, strict=True))
    except csv.Error:  # a stray quote would swallow the rows after it
        rows = [row for line in text.split("\n") for row in _rows(line, delimiter)]
    body = "\n\n".join(labelled(rows))
    return Content([Passage(body)] if body else [])


def labelled(table: list[list[str]]) -> list[str]:
    """A line for each row, such as "Item: Tea; Price: 4"."""
    rows = [row for row in ([" ".join(cell.split()) for cell in row] for row in table) if any(row)]
    if not rows:
        return []
    at = _header_at(rows[:_SAMPLE_ROWS])
    header, body = rows[at], [row for row in rows[at + 1 :] if row != rows[at]]
    if len(body) > 1 and _gives_units(*body[:2]):
        units = zip_longest(header, body.pop(0), fillvalue="")
        header = [f"{name} ({unit.strip('()[]')})" if unit else name for name, unit in units]
    lines = [bare(row) for row in rows[: at if body else at + 1]]
    size = 0
    for row in body:
        cells = zip_longest(header[: len(row)], row, fillvalue="")
        lines.append("; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell))
        check_length(size := size + len(lines[-1]))
    return lines


def bare(row: list[str]) -> str:
    """A row that has no header."""
    return "; ".join(filter(None, (" ".join(cell.split()) for cell in row)))


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _fit(text: str, delimiter: str) -> int:
    """How many of the first rows the delimiter cuts into the same number of cells."""
    widths = Counter(len(row) for row in islice(_rows(text, delimiter), _SAMPLE_ROWS) if len(row) > 1)
    return max(widths.values(), default=0)


def _gives_units(row: list[str], following: list[str]) -> bool:
    """Whether a row holds only short words or signs, each above a number."""
    pairs = zip_longest(row, following, fillvalue="")
    return not row[0] and all(
        not cell or (len(cell) < 12 and not re.search(r"\d", cell) and re.match(r"-?\d", below))
        for cell, below in pairs
    )


def _header_at(rows: list[list[str]]) -> int:
    """The first row about as full as the table's rows are: a title or a date line above it is not."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = max(Counter(filled).items(), key=lambda pair: (pair[0] > 1, pair[1], pair[0]))[0]
    for at, row in enumerate(rows):
        unnamed_index = not row[0] and filled[at] == usual - 1
        if filled[at] >= usual or unnamed_index or (filled[at] > 2 and 3 * filled[at] >= 2 * usual):
            return at
    return 0
