"""What a question asks of a table: which rows, by the values that it names, and which column of numbers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from aria_cli.answering.tables import Amount, Table
from aria_cli.language.measures import CURRENCIES
from aria_cli.language.phrases import word_set
from aria_cli.language.tokens import stem, terms


class Selection(NamedTuple):
    places: list[int]  # of the rows
    named: set[str]  # the question's terms that are values in them
    unexplained: set[str]  # and those that the table does not account for


def words(name: str) -> frozenset[str]:
    return frozenset(term for word in word_set("tables", name) for term in terms(word) or [stem(word)])


def select(table: Table, asked: list[str], *, any_of: bool) -> Selection:
    """The rows with the values that are asked for. With `any_of`, the question lists alternatives."""
    cells = [{name: frozenset(terms(cell)) for name, cell in row.cells.items()} for row in table.rows]
    about_table = {term for name in table.columns for term in terms(name)} | words("frame")
    left = set(asked)
    conditions: dict[str, set[int]] = {}
    # A whole cell counts before part of one: "tiles" is the category, not the shop called Tile Barn.
    whole = Counter(_whole_cells(cells, left - about_table, left))
    for name, value in sorted(whole, key=lambda cell: (-len(cell[1]), -whole[cell])):
        if value <= left:
            left -= value
            conditions.setdefault(name, set()).update(
                at for at, row in enumerate(cells) if row.get(name) == value
            )
    for term in sorted(left - about_table - set(terms(table.name))):
        if holding := {at for at, row in enumerate(cells) if any(term in cell for cell in row.values())}:
            left.remove(term)
            conditions[f" {term}"] = holding
    places = set(range(len(cells))).intersection(*conditions.values())
    if any_of and not places:
        places = places.union(*conditions.values())
    return Selection(sorted(places), set(asked) - left, left - about_table - set(terms(table.name)))


def column_of(table: Table, asked: list[str], *, counting: bool) -> list[Amount | None] | None:
    """The amounts that are asked for: the column named, else the money, else the only one.

    A count has them only where it counts what a column holds, as "how many miles" does.
    """
    numeric = {name: found for name in table.columns if (found := table.amounts(name))}
    numeric = {name: found for name, found in numeric.items() if words("identifiers").isdisjoint(terms(name))}
    named = [name for name in numeric if set(terms(name)).intersection(asked) - words("rows")]
    if counting:
        of_things = [name for name in numeric if words("quantity").intersection(terms(name))]
        choices = [named, of_things if words("rows").isdisjoint(asked) else []]
    else:
        money = [
            name
            for name, found in numeric.items()
            if words("money").intersection(terms(name))
            or any(one and one.unit in CURRENCIES for one in found)
        ]
        sums = [name for name in money if words("sums").intersection(terms(name))]
        choices = [named, money, sums, list(numeric)]
    return next((numeric[names[0]] for names in choices if len(names) == 1), None)


def _whole_cells(
    cells: list[dict[str, frozenset[str]]], telling: set[str], asked: set[str]
) -> Iterator[tuple[str, frozenset[str]]]:
    for row in cells:
        yield from ((name, cell) for name, cell in row.items() if cell <= asked and cell & telling)
