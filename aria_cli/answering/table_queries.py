"""What a question asks of a table: which rows, by the values that it names, and which column of numbers."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from aria_cli.answering.tables import Amount, Table
from aria_cli.answering.worked import query
from aria_cli.answering.worked.query import Bound
from aria_cli.answering.worked.wording import LANGUAGES
from aria_cli.language import rules
from aria_cli.language.dates import find_periods
from aria_cli.language.guessing import table_language
from aria_cli.language.happened import Days
from aria_cli.language.measures import CURRENCIES
from aria_cli.language.phrases import word_set
from aria_cli.language.quantities import Quantity
from aria_cli.language.tokens import stem, terms


class Conditions(NamedTuple):
    operation: str
    asked: list[str]  # the terms of the question, without those of the other conditions
    counted: list[str]  # those after "how many"
    any_of: bool  # they are alternatives
    periods: list[Days]
    left_out: list[str]
    bound: Bound | None


class Selection(NamedTuple):
    places: list[int]  # of the rows
    named: set[str]  # the question's terms that are values in them
    unexplained: set[str]  # and those that the table does not account for


def words(name: str) -> frozenset[str]:
    return frozenset(term for word in word_set("tables", name) for term in terms(word) or [stem(word)])


def conditions_of(question: str, operation: str, today: date) -> Conditions | None:
    """None if the question asks for no sum, count or extreme, or sets a condition that rows cannot meet."""
    language = found if (found := table_language(question)) in LANGUAGES else "en"
    parsed = query.parse(question, operation, language, today)
    counted, left_out = terms(parsed.counted), terms(parsed.left_out)
    if operation == "value" and _are_rows(counted):  # no cell says how many rows there are
        operation = "count"
    if operation not in query.AGGREGATES:
        return None
    subject = rules.rule("tables", language, "extremes").sub("", parsed.text)
    if parsed.sides or parsed.since_occasion or parsed.before_occasion:
        return None
    if rules.find("tables", "other_conditions", subject):
        return None
    periods = [query.days_of(one, question, language, today) for one in find_periods(question, today)]
    any_of = bool(rules.find("tables", "alternatives", question))
    return Conditions(operation, terms(subject), counted, any_of, periods, left_out, parsed.bound)


def select(table: Table, conditions: Conditions) -> Selection | None:
    """The rows that meet the conditions. None if the table cannot tell which do."""
    places, named, unexplained = _holding(table, conditions.asked, any_of=conditions.any_of)
    if named:  # "cleaner fees" are the cleaner's rows
        unexplained -= words("money")
    if table.days() and named:
        unexplained -= words("days").intersection(conditions.counted)
    if conditions.left_out:
        left_out = _holding(table, conditions.left_out, any_of=True)
        if left_out.unexplained or not left_out.named:
            return None
        places = sorted({*places} - {*left_out.places})
    if conditions.periods:
        days = table.days() or [None] * len(table.rows)
        places = [
            at for at in places if (day := days[at]) and any(a <= day <= b for a, b in conditions.periods)
        ]
    if bound := conditions.bound:
        if not (column := column_of(table, conditions, counting=False)):
            return None
        sizes = {at: Quantity(abs(float(one.value)), one.unit, 0, 0) for at in places if (one := column[at])}
        places = [at for at, size in sizes.items() if bound.admits(size)]
    return Selection(places, named, unexplained)


def extreme(
    table: Table, asked: list[str], amounts: dict[int, Amount], *, most: bool
) -> tuple[str, list[int]] | None:
    """The value with the largest or smallest sum in the column that is asked for, or else the row, with
    the places of its rows. None if the amounts cannot be compared."""
    if len({(one.unit, one.value < 0) for one in amounts.values()}) != 1:
        return None
    named = [name for name in table.columns if set(terms(name)) & set(asked) and not table.amounts(name)]
    groups: dict[str, list[int]] = {}
    for at in amounts:
        row = table.rows[at]
        if named:
            groups.setdefault(row.cells.get(named[0], ""), []).append(at)
        else:
            groups.setdefault(row.text, [at])
    sums = {
        name: abs(sum((amounts[at].value for at in places), Decimal())) for name, places in groups.items()
    }
    best = (max if most else min)(sums.values())
    winners = [name for name in sums if sums[name] == best]
    return " / ".join(winners), groups[winners[0]]


def _holding(table: Table, asked: list[str], *, any_of: bool) -> Selection:
    """The rows with these values."""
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


def column_of(table: Table, conditions: Conditions, *, counting: bool) -> list[Amount | None] | None:
    """The amounts that are asked for: the column named, else the money, else the only one.

    A count has them only where it counts what a column holds, as "how many miles" does.
    """
    asked = conditions.counted if counting else conditions.asked
    numeric = {name: found for name in table.columns if (found := table.amounts(name))}
    numeric = {name: found for name, found in numeric.items() if words("identifiers").isdisjoint(terms(name))}
    named = [name for name in numeric if set(terms(name)).intersection(asked) - words("rows")]
    if counting:
        of_things = [name for name in numeric if words("quantity").intersection(terms(name))]
        choices = [named, of_things if asked and not _are_rows(asked) else []]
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


def count_of(table: Table, conditions: Conditions, places: list[int]) -> int:
    """Of the rows, or of their days if days are what is counted."""
    days = None if words("days").isdisjoint(conditions.counted) else table.days()
    return len({days[at] or at for at in places}) if days else len(places)


def _are_rows(counted: list[str]) -> bool:
    return not (words("rows") | words("days")).isdisjoint(counted)


def _whole_cells(
    cells: list[dict[str, frozenset[str]]], telling: set[str], asked: set[str]
) -> Iterator[tuple[str, frozenset[str]]]:
    for row in cells:
        yield from ((name, cell) for name, cell in row.items() if cell <= asked and cell & telling)
