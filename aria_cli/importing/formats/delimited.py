"""CSV and its kin, with any usual delimiter."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from aria_cli import limits
from aria_cli.documents.content import Content, Passage
from aria_cli.importing.formats import tables

_DELIMITERS = "\t;,|"  # in order of preference: where commas tie with another, they are decimal commas
_SAMPLE_ROWS = 200


def read(text: str) -> Content:
    """A paragraph for each row."""
    csv.field_size_limit(limits.DOCUMENT_CHARS)
    if named := re.match(r'"?sep=([^\n"])"?\n', text, re.IGNORECASE):
        delimiter, text = named[1], text[named.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text[:100_000], candidate))
    try:
        rows = list(_rows(text, delimiter, strict=True))
    except csv.Error:  # a stray quote would swallow the rows after it
        rows = [row for line in text.split("\n") for row in _rows(line, delimiter)]
    body = "\n\n".join(tables.lines(rows))
    return Content([Passage(body)] if body else [])


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _fit(text: str, delimiter: str) -> int:
    """How many of the first rows the delimiter cuts into the same number of cells."""
    widths = Counter(len(row) for row in islice(_rows(text, delimiter), _SAMPLE_ROWS) if len(row) > 1)
    return max(widths.values(), default=0)
