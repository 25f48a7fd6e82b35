"""What an HTML table is: the frame of a page, or data in rows and columns."""

from bs4 import Tag

from aria_cli.documents.content import check_length
from aria_cli.importing.formats import tables

TEXT = "data-text"  # the attribute in which the converter leaves each cell's text

_MAX_COLUMNS = 200
_PAGE_SIZED_CHARS = 500


def dissolve_if_layout(table: Tag) -> None:
    """Make plain blocks of a table that only lays out a page."""
    rows = _rows(table)
    cells = [cell for row in rows for cell in row]
    wide_rows = sum(len(row) > 1 for row in rows)
    frames_a_page = not any(cell.name == "th" for cell in cells) and (
        table.find("table") is not None
        or (wide_rows < 2 and any(len(cell.get_text()) > _PAGE_SIZED_CHARS for cell in cells))
    )
    if frames_a_page or not wide_rows or table.get("role") == "presentation":
        for element in [table, *cells]:
            element.name = "div"


def lines(table: Tag) -> list[str]:
    """A line for each row. A merged cell counts in every row and column that it covers."""
    grid = [row for row in _grid(_rows(table)) if any(cell and cell[TEXT] for cell in row)]
    texts = [_texts(row) for row in grid]
    wide = [row for row, text in zip(grid, texts, strict=True) if len(text) > 1]
    header_rows = next((at for at, row in enumerate(wide) if not _names_columns(row)), min(len(wide), 1))
    if header_rows:
        return tables.lines(texts, header_rows)
    if all(len(row) == 2 for row in wide):  # as often a form, with its names down the side, as a table
        return [line for row in texts if (line := _form_line(row, all(_is_bold(row[0]) for row in wide)))]
    if wide[0][1:] and all(row[0] and row[0].name == "th" for row in wide):
        return [f"{row[0]}: {tables.labelled((), row[1:])}".strip(": ") for row in texts]
    # A first row with cells merged both down and across is the top of a header of several rows.
    depth = max(
        sum(cell is row[at] for row in wide if at < len(row)) for at, cell in enumerate(wide[0]) if cell
    )
    has_groups = len(set(map(id, wide[0]))) < len(wide[0])
    return tables.lines(texts, depth if has_groups and 1 < depth < len(wide) else None)


def _rows(table: Tag) -> list[list[Tag]]:
    sections = table.find_all(["thead", "tbody", "tfoot"], recursive=False)
    sections.sort(key=lambda section: section.name == "tfoot")  # older pages put it before the body
    rows = [row for section in sections for row in section.find_all("tr", recursive=False)]
    return [list(row.find_all(["td", "th"], recursive=False)) for row in rows]


def _grid(rows: list[list[Tag]]) -> list[list[Tag | None]]:
    grid: list[dict[int, Tag]] = [{} for _ in rows]
    size = 0
    for at, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[at]:
                column += 1
            across = range(column, column + (min(_span(cell, "colspan"), _MAX_COLUMNS) or 1))
            for below in grid[at : at + (_span(cell, "rowspan") or len(rows))]:
                below.update(dict.fromkeys(across, cell))
                check_length(size := size + len(across) * (len(cell[TEXT]) + 10))
    return [[row.get(column) for column in range(max(row, default=-1) + 1)] for row in grid]


def _span(cell: Tag, name: str) -> int:
    value = str(cell.get(name, "")).strip()
    return int(value) if value.isdecimal() and len(value) < 6 else 1


def _texts(row: list[Tag | None]) -> list[str]:
    """A cell across the whole row, such as a title, is given once."""
    cells = row[:1] if all(cell is row[0] for cell in row) else row
    return [str(cell[TEXT]) if cell else "" for cell in cells]


def _names_columns(row: list[Tag | None]) -> bool:
    filled = [cell for cell in row if cell and cell[TEXT]]
    return any(cell and cell[TEXT] for cell in row[1:]) and all(
        _is_bold(cell) or (cell is row[0] and filled[-1].name == "th") for cell in filled
    )


def _is_bold(cell: Tag | None) -> bool:
    """Whether the cell is marked as a heading, or looks like one."""
    if cell is None:
        return False
    if cell.name == "th" or (
        cell.parent is not None and cell.parent.parent and cell.parent.parent.name == "thead"
    ):
        return True
    bold = "".join(part.get_text() for part in cell.find_all(["b", "strong"]))
    return bold.split() == cell.get_text().split()


def _form_line(row: list[str], first_is_name: bool) -> str:
    if len(row) == 2 and row[1] and (first_is_name or row[0].endswith(":")):
        return tables.labelled(row[:1], row[1:])
    return tables.labelled((), row)
