"""From a question and its operation to the worked-out answer."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from aria_cli.answering.worked import sums, timing, yes_no
from aria_cli.answering.worked.gathering import Gatherer, lies_in
from aria_cli.answering.worked.query import AGGREGATES, Query
from aria_cli.answering.worked.result import Result, declined
from aria_cli.search.filters import Filters
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

_OTHER_TIMES = 3
_SOLVERS: dict[str, Callable[[Gatherer, Query], Result | None]] = {
    **dict.fromkeys(AGGREGATES, sums.aggregate),
    "difference": sums.difference,
    "when": timing.when,
    "when-first": timing.when,
    "since": timing.since,
    "until": timing.until,
    "between": timing.between,
    "first": timing.order,
    "last": timing.order,
    "yesno": yes_no.answer,
}


def solve(store: Store, judge: "Judge", query: Query, filters: Filters) -> Result | None:
    """None if there is nothing to work out, though a statement or a document may still give the answer."""
    gatherer = Gatherer(store, judge, filters)
    solver = sums.larger if query.sides and query.operation in AGGREGATES else _SOLVERS[query.operation]
    result = solver(gatherer, query)
    if result is None and query.period and query.period[0] <= gatherer.today:
        # What happened at another time must not be quoted in its place.
        others = gatherer.members(replace(query, period=None)).sure
        events = [one for one in others if one.event is None or one.event >= 0.5]
        if events and not any(lies_in(one, query) for one in others):
            nothing = declined(query, "none_in_period", period=query.period_in_words())
            return replace(nothing, apart={"other_times": events[-_OTHER_TIMES:]})
    return result
