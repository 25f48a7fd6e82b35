"""Tables in any format: each row becomes one line, with the names of its columns beside its values."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from aria_cli.documents.content import check_length

Row = Sequence[str]

_SAMPLE_ROWS = 200
_ADDRESS = re.compile(r"\S+@\S+\.\w+|https?://\S+")
_NUMBER = re.compile(r"[-−+(]?(?:[A-Z]{3}|[$€£¥])? ?[-−]?\d[\d .,:/'’()T+-]*(?:[A-Z]{1,3}|[$€£¥%])?")
_YEAR_OR_MONTH = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d)?")


def labelled(header: Row, row: Row) -> str:
    """A row as "Item: Tea; Price: 4". Without a header, or alone in a wide table, its values stand bare."""
    names = header[: len(row)] if len(row) > 1 or len(header) == 1 else ()
    cells = ((_tidy(name).rstrip(":"), _tidy(cell)) for name, cell in zip_longest(names, row, fillvalue=""))
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)


def lines(table: Sequence[Row], header_rows: int | None = None) -> list[str]:
    """A line for each row. Unless told how many rows the header has, it is looked for.

    Rows above the header, such as a title, stay as they are.
    """
    rows = [row for row in ([_tidy(cell) for cell in row] for row in table) if any(row)]
    found, size = [], 0
    for line in _lines(rows, header_rows) if rows else ():
        check_length(size := size + len(line))  # a long header is repeated in every line
        found.append(line)
    return found


def _lines(rows: list[list[str]], header_rows: int | None) -> Iterator[str]:
    if header_rows is None:
        start = _first_full_row(rows[:_SAMPLE_ROWS])
        header_rows = 0 if _is_data(rows[start], rows[start + 1 : start + _SAMPLE_ROWS]) else 1
    else:
        start = next((at for at, row in enumerate(rows) if len(row) > 1), 0)
    above, head = rows[:start], rows[start : start + header_rows]
    body = [row for row in rows[start + header_rows :] if row not in head]
    header = [" ".join(dict.fromkeys(filter(None, names))) for names in zip_longest(*head, fillvalue="")]
    if header and len(body) > 1 and _gives_units(*body[:2]):
        units = zip_longest(header, body.pop(0), fillvalue="")
        header = [f"{name} ({unit.strip('()[]')})" if unit else name for name, unit in units]
    yield from (labelled((), row) for row in (above if body else above + head))
    yield from (labelled(header, row) for row in body)


def _tidy(cell: str) -> str:
    return " ".join(cell.split())


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date, a time or an address, as a column's name hardly ever is."""
    return len(cell) < 200 and bool(_NUMBER.fullmatch(cell) or _ADDRESS.fullmatch(cell))


def could_name_a_column(cell: str) -> bool:
    return not is_value(cell) or bool(_YEAR_OR_MONTH.fullmatch(cell))


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether what would be the header is a row like those below it."""
    columns = list(zip(row, zip_longest(*below, fillvalue=""), strict=False))
    numeric = [(cell, rest) for cell, rest in columns if 2 * sum(map(is_value, rest)) > sum(map(bool, rest))]
    if not numeric:  # a name would neither turn up again in its own column nor hold a long number
        recurs = any(cell and cell in rest for cell, rest in columns) and row not in below
        return recurs or any(re.search(r"\d{5}|\d\d-\d\d-\d\d", cell) and not is_value(cell) for cell in row)
    values = [cell for cell, rest in numeric if is_value(cell) and not _names_a_period(cell, rest)]
    words = [cell for cell, _ in numeric if cell and not is_value(cell)]
    counts_up = len(values) > 2 and values == [str(number + 1) for number in range(len(values))]
    return len(values) >= max(len(words), 1) and not counts_up


def _names_a_period(cell: str, column: Row) -> bool:
    """Whether a cell is a year, month or day above values of another kind, as in a budget."""

    def is_period(text: str) -> bool:
        return bool(_YEAR_OR_MONTH.fullmatch(text) or re.fullmatch(r"\d+([-/.])\d+\1\d+", text))

    return is_period(cell) and not any(map(is_period, column))


def _gives_units(row: list[str], following: list[str]) -> bool:
    """Whether a row holds only short words or signs, each above a number."""
    pairs = zip_longest(row, following, fillvalue="")
    return not row[0] and all(
        not cell or (len(cell) < 12 and not re.search(r"\d", cell) and re.match(r"-?\d", below))
        for cell, below in pairs
    )


def _first_full_row(rows: list[list[str]]) -> int:
    """The first row about as full as the table's rows are: a title or a date line above it is not."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = max(Counter(filled).items(), key=lambda pair: (pair[0] > 1, pair[1], pair[0]))[0]
    for at, row in enumerate(rows):
        unnamed_index = not row[0] and filled[at] == usual - 1
        if filled[at] >= usual or unnamed_index or (filled[at] > 2 and 3 * filled[at] >= 2 * usual):
            return at
    return 0
