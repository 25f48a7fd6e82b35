"""Reads the rows of an imported table back from its chunks, with the numbers and days in its columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from aria_cli.answering import passages
from aria_cli.documents import library
from aria_cli.language.quantities import unit_named
from aria_cli.language.timestamps import order_of, parse_written
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_AMOUNT = re.compile(
    r"(?P<minus>[-−(])?\+?(?P<before>[^\d\s().,:/+−-]{1,3})? ?(?P<inner>[-−])?"
    r"(?P<digits>\d+(?:[ .,'’]\d+)*) ?(?P<after>[^\d\s().,:/-]{1,8})?(?P<trailing>-)?\)?"
)
_SUMMARY = re.compile(r"(?:grand |sub-? ?)?total:?|(?:zwischen|gesamt)?summe:?|gesamt:?|sum:?", re.IGNORECASE)


class Row(NamedTuple):
    chunk: Item
    text: str
    cells: dict[str, str]


class Amount(NamedTuple):
    value: Decimal
    unit: str


@dataclass(frozen=True)
class Table:
    name: str  # the title of its document, and its heading
    rows: list[Row]

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.cells))

    def days(self) -> list[date | None] | None:
        """Each row's day, from the first column of days. None if there is no such column."""
        for name in self.columns:
            cells = self._cells(name)
            shown = (order for cell in cells if (order := order_of(cell)) is not None)
            day_first = next(shown, not any("$" in row.text for row in self.rows))
            if _mostly([_day(cell, day_first) for cell in cells[:9] if cell]):
                return [_day(cell, day_first) for cell in cells]
        return None

    def amounts(self, name: str) -> list[Amount | None] | None:
        """Each row's amount in a column. None if it is no column of numbers."""
        cells = self._cells(name)
        found = [_AMOUNT.fullmatch(cell) for cell in cells]
        if not _mostly([one for one, cell in zip(found, cells, strict=True) if cell]):
            return None
        digits = [one["digits"] for one in found if one]
        if any(re.fullmatch(r"\d\d?\.\d\d?\.\d{2,4}", one) for one in digits):
            return None
        # Three digits after a mark say nothing, so the other cells decide what it is.
        point = "," if any(re.search(r",(?:\d\d?|\d{4,})$|\..*[.,]", one) for one in digits) else "."
        unit = next(filter(None, map(unit_named, re.findall(r"[^\W\d]+|[^\w\s()]", name))), "")
        currencies = (self._currency(row) for row in self.rows)
        return [one and _amount(one, point, own or unit) for one, own in zip(found, currencies, strict=True)]

    def _cells(self, name: str) -> list[str]:
        return [row.cells.get(name, "") for row in self.rows]

    @staticmethod
    def _currency(row: Row) -> str:
        codes = (cell for cell in row.cells.values() if re.fullmatch("[A-Z]{3}", cell))
        return next(filter(None, map(unit_named, codes)), "")


def table_in(store: Store, chunk: Item) -> Table | None:
    """The table that the chunk is part of. Files with the same columns are one table, as monthly ones are."""
    own = list(_rows(chunk, None))
    if len(own) < 2 and not chunk.position:
        return None
    document = library.get(store, str(chunk.thread))
    columns = list(dict.fromkeys(name for row in own for name in row.cells))
    if document.kind != "document" or not columns:
        return None
    is_file = document.source.lower().endswith((".csv", ".tsv"))
    if is_file and not document.catalogue:
        chunks = library.chunks_holding(store, f"{columns[0]}: ")
    else:
        chunks = library.chunks_holding(store, "", document_id=document.id)
        chunks = [one for one in chunks if one.label == chunk.label]
    by_document: dict[str | None, list[Row]] = {}
    for one in chunks:
        rows = by_document.setdefault(one.thread, [])
        rows += _rows(one, list(rows[-1].cells) if rows else None)
    if is_file:
        columns = _usual_columns(by_document[document.id])
    alike = [
        [row for row in rows if _is_row_of(columns, row)]
        for thread, rows in by_document.items()
        if thread == document.id or _usual_columns(rows) == columns
    ]
    return Table(f"{document.title} {chunk.label}".strip(), list(_each_once(alike)))


def _rows(chunk: Item, columns: list[str] | None) -> Iterator[Row]:
    for block in passages.blocks(chunk.text, columns):
        if cells := passages.fields(block):
            yield Row(chunk, block, dict(cells))


def _usual_columns(rows: Sequence[Row]) -> list[str]:
    return list(Counter(tuple(row.cells) for row in rows).most_common(1)[0][0]) if rows else []


def _is_row_of(columns: list[str], row: Row) -> bool:
    """A row may leave cells empty. One that sums up the others is none."""
    shared = len(row.cells.keys() & columns)
    return 2 * shared > len(row.cells) and not any(map(_SUMMARY.fullmatch, row.cells.values()))


def _each_once(files: list[list[Row]]) -> Iterator[Row]:
    """Two exports may overlap, whereas the same row twice in one file is two."""
    seen: Counter[str] = Counter()
    for rows in files:
        own: Counter[str] = Counter()
        for row in rows:
            own[row.text] += 1
            if own[row.text] > seen[row.text]:
                yield row
        seen |= own


def _mostly(found: Sequence[object]) -> bool:
    return 2 * sum(one is not None for one in found) > len(found)


def _day(cell: str, day_first: bool) -> date | None:
    moment = parse_written(cell, day_first) if re.search(r"\d.*[-/. ].*[-/. ]", cell) else None
    return moment.date() if moment else None


def _amount(found: re.Match[str], point: str, unit: str) -> Amount | None:
    whole, _, fraction = found["digits"].partition(point)
    if fraction and not fraction.isdigit():
        return None
    value = Decimal(re.sub(r"\D", "", whole) + (f".{fraction}" if fraction else ""))
    is_negative = found["minus"] or found["inner"] or found["trailing"]
    return Amount(
        -value if is_negative else value, unit_named(found["before"] or found["after"] or "") or unit
    )
