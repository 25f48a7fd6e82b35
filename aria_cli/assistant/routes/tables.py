"""A count, total, average or extreme over an imported table: exact, by its columns, with the rows."""

from collections.abc import Iterator
from decimal import Decimal

from aria_cli.answering import table_queries
from aria_cli.answering.table_queries import Conditions, Selection
from aria_cli.answering.tables import Amount, Row, Table, table_in
from aria_cli.answering.weighing import threshold
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes.bullets import bulleted
from aria_cli.assistant.routes.searching import LISTED
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library
from aria_cli.language.lines import one_line
from aria_cli.language.measures import written
from aria_cli.language.tokens import terms
from aria_cli.search import statements
from aria_cli.search.filters import Filters
from aria_cli.search.hits import hits_of
from aria_cli.understanding.judging import judge_of

ROUTE = "documents"
_CHUNKS_TRIED, _ROWS_JUDGED = 8, 3
_ROW_CHARS = 200


def find(situation: Situation) -> Evidence | None:
    """The answer from the first table that has rows on the question. None if none has."""
    reading = situation.reading
    if not library.has_any(situation.store, catalogue=False):
        return None
    conditions = table_queries.conditions_of(reading.question, reading.operation, situation.store.today())
    answers = (_answer(situation, table, conditions) for table in _tables(situation)) if conditions else ()
    return next(filter(None, answers), None)


def _tables(situation: Situation) -> Iterator[Table]:
    store = situation.store
    own = library.ids_where(store, catalogue=False, kind="document")
    filters = Filters(kinds=["chunk"], threads=own)
    nearest = own and statements.nearest(
        store, situation.reading.question, filters, _CHUNKS_TRIED, asking=True
    )
    seen: set[int] = set()
    for one in (nearest or [])[:_CHUNKS_TRIED]:
        if one.item.key not in seen and (table := table_in(store, one.item)):
            seen.update(row.chunk.key for row in table.rows)
            yield table


def _answer(situation: Situation, table: Table, conditions: Conditions) -> Evidence | None:
    operation, selection = conditions.operation, table_queries.select(table, conditions)
    rows = [table.rows[at] for at in selection.places] if selection else []
    if not (selection and rows and _is_meant(situation, table, selection, rows)):
        return None
    column = table_queries.column_of(table, conditions, counting=operation == "count")
    if not column:
        counted = table_queries.count_of(table, conditions, selection.places)
        count = say("rows_total", situation.text, value=written(counted, "", situation.reading.language))
        return _shown(situation, count, rows) if operation == "count" else None
    amounts = {at: amount for at in selection.places if (amount := column[at])}
    if operation in ("most", "least"):
        found = table_queries.extreme(table, conditions.asked, amounts, most=operation == "most")
        if found is None:
            return None
        amounts = {at: amounts[at] for at in found[1]}
        line = f"{_value(situation, list(amounts.values()))}: {one_line(found[0], _ROW_CHARS)}"
    else:
        value = _value(situation, list(amounts.values()), averaged=operation == "average")
        line = say("rows_average" if operation == "average" else "rows_total", situation.text, value=value)
    return _shown(situation, line, [table.rows[at] for at in amounts]) if amounts else None


def _is_meant(situation: Situation, table: Table, selection: Selection, rows: list[Row]) -> bool:
    """The table must account for the question's words. Where some are left, the judge reads a few rows."""
    asked = set(terms(situation.reading.question))
    about = {term for name in [table.name, *table.columns] for term in terms(name)}
    if not selection.unexplained:
        is_money = table_queries.words("money")
        return bool(selection.named or asked & about or (asked & is_money and about & is_money))
    judge = judge_of(situation.store)
    if judge is None or not selection.named or any(map(str.isdigit, selection.unexplained)):
        return False
    sample = rows[:: -(-len(rows) // _ROWS_JUDGED)]
    scores = judge.answers([(situation.reading.question, f"{table.name}: {row.text}") for row in sample])
    return min(scores) >= threshold("answer")


def _value(situation: Situation, amounts: list[Amount], *, averaged: bool = False) -> str:
    """Different units are summed apart."""
    language = situation.reading.language
    by_unit: dict[str, list[Decimal]] = {}
    for amount in amounts:
        by_unit.setdefault(amount.unit, []).append(amount.value)
    values = []
    for unit, own in by_unit.items():
        value = sum(own, Decimal()) / (len(own) if averaged else 1)
        if not unit and any(one.as_tuple().exponent == -2 for one in own):  # money, of no named currency
            values.append(written(float(value), "EUR", language).replace("€", "").strip())
        else:
            values.append(written(float(value), unit, language))
    return " + ".join(values).replace("-", "−")  # or it would be taken for a bullet


def _shown(situation: Situation, value: str, rows: list[Row]) -> Evidence:
    hits = hits_of(situation.store, dict.fromkeys(row.chunk.key for row in rows))
    files = {hit.id: hit.citation.partition(", chunk ")[0] for hit in hits}
    lines = [f"{one_line(row.text, _ROW_CHARS)} ({files[row.chunk.id]})" for row in rows[:LISTED]]
    command = f"aria documents show {rows[-1].chunk.thread}"
    return Evidence(ROUTE, hits, bulleted(situation, value, lines, len(rows), command))
