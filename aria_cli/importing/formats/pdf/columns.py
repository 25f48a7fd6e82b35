"""Finds the tables on a page. A PDF has none as such: only words that stand below one another."""

from aria_cli.importing.formats import tables
from aria_cli.importing.formats.pdf.layout import Box, Line, Word

_MIN_COLUMNS = 3  # two are as often a label and its value, or the two columns of a page
_NAME_WORDS = 5
_ROW_GAP = 2.5  # lines of white space that end a table

_Row = dict[int, Word]  # by column


class TableFinder:
    """Takes the pages in order, since a table may go on without its header."""

    def __init__(self) -> None:
        self._header: list[Word] = []  # of the last table on the page before

    def with_rows(self, lines: list[Line]) -> list[str | Line]:
        """The lines, with those of a table replaced by the text of its rows."""
        cells = [line.cells() for line in lines]
        carried, self._header = self._header, []
        found: list[str | Line] = []
        at = 0
        while at < len(lines):
            header = _with_corner(cells[at], cells[at + 1 : at + 4])
            is_header = _is_header(header) and not lines[at].is_filled_in
            if not is_header:
                header = carried if _goes_on(carried, cells[at]) else []
            start = at + 1 if is_header else at
            rows, count = _rows(header, cells, start, lines[at].box) if header else ([], 0)
            if _is_table(rows):
                texts = [[row[n].text if n in row else "" for n in range(len(header))] for row in rows]
                names = [name.text for name in header]
                found += [tables.labelled(names, row if any(row[1:]) else row[:1]) for row in texts]
                at, self._header, carried = start + count, header, []
            else:
                found.append(lines[at])
                at += 1
        return found


def _with_corner(names: list[Word], below: list[list[Word]]) -> list[Word]:
    """The names, after an empty one if the rows have a column to the left of them all."""
    first = names[0].box
    boxes = [cell.box for cells in below for cell in cells]
    left = [box for box in boxes if box.right < first.left]
    if left and any(box.shared_width(first) > 0 and box.left > left[0].right for box in boxes):
        return [Word("", left[0]), *names]
    return names


def _is_header(cells: list[Word]) -> bool:
    names = [cell.text for cell in cells]
    return len(names) >= _MIN_COLUMNS and not any(
        len(name.split()) > _NAME_WORDS or name.endswith(":") or not tables.could_name_a_column(name)
        for name in names
    )


def _goes_on(header: list[Word], cells: list[Word]) -> bool:
    """Whether each cell is flush with a name of an earlier page's header."""
    return len(cells) >= _MIN_COLUMNS and all(
        any(min(abs(cell.box.left - box.left), abs(cell.box.right - box.right)) < 2 for _, box in header)
        for cell in cells
    )


def _is_table(rows: list[_Row]) -> bool:
    """Text set in several columns also lines up, but has neither figures nor short cells."""
    texts = [cell.text for row in rows if len(row) > 1 for cell in row.values()]
    is_terse = sum(len(text.split()) for text in texts) < 3 * len(texts)
    return any(map(tables.is_value, texts)) or (len(rows) > 1 and is_terse)


def _rows(header: list[Word], lines: list[list[Word]], start: int, above: Box) -> tuple[list[_Row], int]:
    """The rows from `start` on, and how many lines they take up."""
    rows: list[_Row] = []
    last: tuple[int, Box] | None = None  # the column and place of the cell before
    lowest, count, kept = above.bottom, 0, 0
    for at in range(start, len(lines)):
        cells, box = lines[at], lines[at][0].box
        is_wide = any(sum(cell.box.shared_width(name.box) > 0 for name in header) > 1 for cell in cells)
        is_away = box.bottom > above.top or lowest - box.top > _ROW_GAP * box.height
        if is_wide or is_away or [cell.text for cell in cells] == [name.text for name in header if name.text]:
            break
        placed = [(_column(header, cell), cell) for cell in cells]
        if len(placed) > len(dict(placed)) + 1:  # it has other columns than the header
            break
        if last is None or not _continues(rows[-1], *last, placed):
            rows.append({})
        for column, cell in placed:
            _add(rows[-1], column, cell)
        last, lowest = (placed[-1][0], cells[-1].box), min(lowest, box.bottom)
        if list(rows[-1]) != [0]:  # a last line at the left margin is the text after the table
            count, kept = at + 1 - start, len(rows)
    return rows[:kept], count


def _continues(row: _Row, last_column: int, last: Box, placed: list[tuple[int, Word]]) -> bool:
    """Whether a line belongs to the row before it, in which a cell's text has wrapped."""
    column, (text, box) = placed[0]
    if last.bottom - box.top > box.height / 3:
        return False
    if column > last_column:
        return True
    if tables.is_value(text) or column not in row:
        return False
    if len(placed) == 1:
        return column > 0 or column == last_column
    # The cells after a wrapped one are set higher than its last line, or else it starts a row.
    return column == last_column and (column > 0 or placed[1][1].box.top - box.top > box.height / 4)


def _add(row: _Row, column: int, cell: Word) -> None:
    row[column] = row[column].followed_by(cell) if column in row else cell


def _column(header: list[Word], cell: Word) -> int:
    """The column whose name is above the cell. Failing that, figures are flush right and words flush left."""
    shared = [cell.box.shared_width(name.box) for name in header]
    if max(shared) > 0:
        return shared.index(max(shared))
    following = sum(name.box.left < cell.box.left for name in header)
    return max(following - 1, 0) if tables.is_value(cell.text) else min(following, len(header) - 1)
