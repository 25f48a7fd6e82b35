"""Takes a question apart by rule: its subject, its period, the unit it asks for and what it compares."""

import operator
import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from aria_cli.answering.worked.wording import TOPIC, find, reply
from aria_cli.claims.claim import JOINT
from aria_cli.language import measures, rules
from aria_cli.language.dates import Period, find_periods, lower
from aria_cli.language.happened import Days
from aria_cli.language.phrases import table
from aria_cli.language.quantities import Quantity, find_quantities, unit_named

AGGREGATES = ("count", "total", "average", "most", "least")
# By operation, the rule that finds the two things that are compared.
_SIDES = {
    **dict.fromkeys(("first", "last", "most", "least"), "choices"),
    "between": "ends",
    "since": "ago_when",
    "difference": "unequal",
}
_DIMENSIONS = ("duration", "money", "mass", "length", "clock")  # "the time I spent" is no money
_DAY = timedelta(days=1)


class Bound(NamedTuple):
    """As in "over 10 km"."""

    limit: Quantity
    above: bool
    or_equal: bool

    def admits(self, quantity: Quantity) -> bool:
        if not measures.converts(quantity.unit, unit := self.limit.unit or quantity.unit):
            return not quantity.unit and self.admits(quantity._replace(unit=unit))
        value = measures.converted(quantity.value, quantity.unit, unit)
        beyond = operator.gt if self.above else operator.lt
        return beyond(value, self.limit.value) or (self.or_equal and value == self.limit.value)


@dataclass(frozen=True, slots=True)
class Query:
    text: str  # without what rules apply, so that the search and the judge see only the subject
    operation: str
    language: str
    period: Days | None = None
    listed: tuple[Days, ...] = ()  # the periods within that one, if it names several
    since_occasion: str = ""  # words for an occasion that the period begins after
    before_occasion: str = ""
    left_out: str = ""
    bound: Bound | None = None
    sides: tuple[str, ...] = ()  # the two things that are compared
    sides_are_names: bool = False  # their words can stand as the answer

    def says(self, cue: str) -> re.Match[str] | None:
        return find(cue, self.text, self.language)

    @property
    def counted(self) -> str:
        """The words for the things that are counted. Empty if occasions are."""
        found = self.says("counted")
        return found["words"] if found and not find("occasions", found["words"], self.language) else ""

    @property
    def unit(self) -> str:
        """The unit that the answer is asked in, if any."""
        text = lower(self.text)
        for word in rules.rule(TOPIC, self.language, "unit_asked").finditer(text):
            is_counted = not self.counted or word[0] in self.counted.split()[:2]
            if (
                is_counted
                and unit_named(word[0]) not in (None, "times")
                and not find_quantities(text[: word.end()])
            ):
                in_context = find_quantities(f"1 {text[word.start() :]}")  # pounds may be weighed
                return (
                    in_context[0].unit
                    if in_context and in_context[0].start == 0
                    else str(unit_named(word[0]))
                )
        return ""

    @property
    def dimensions(self) -> list[str]:
        """What the question may be measuring, the likeliest first."""
        if unit := self.unit or (self.bound and self.bound.limit.unit):
            return [measures.dimension(unit)]
        return [name for name in _DIMENSIONS if self.says(name)]

    def about(self, words: str) -> "Query":
        """The question of when one thing that it names happened, or if amounts are compared, of its own."""
        if self.sides and self.operation in ("difference", *AGGREGATES):
            return Query(table(TOPIC, self.language)["how_much"].format(words), "total", self.language)
        form = "when_did" if find("clause", words, self.language) else "when_was"
        return Query(table(TOPIC, self.language)[form].format(words), "when", self.language)

    def period_in_words(self) -> str:
        first, last = self.period or (date.min, date.max)
        form = "period_on" if first == last else "period_until" if first == date.min else "period_from"
        return reply(form, self.language, first=first, last=last) if self.period else ""


def parse(question: str, operation: str, language: str, today: date) -> Query:
    query = Query(question.replace(JOINT, " ").strip(), operation, language)
    if operation in _SIDES:
        query = with_sides(query, _SIDES[operation])
    if query.sides:
        return replace(query, operation="between") if operation == "since" else query
    if operation in ("between", "until") and query.says("ago"):  # its other end is today
        return replace(query, operation="since")
    if operation not in ("since", "until", "between", "difference"):
        query = _with_period(query, today, follows_up=JOINT in question)
    if operation in (*AGGREGATES, "when", "when-first", "yesno"):
        query = _with_bound(query)
    for name in ("leaving_out", "since_occasion", "before_occasion") if operation in AGGREGATES else ():
        if found := query.says(name):
            words = query.text[slice(*found.span("words"))]
            query = _without(query, *found.span())
            query = replace(
                query,
                left_out=words if name == "leaving_out" else query.left_out,
                since_occasion=words if name == "since_occasion" else query.since_occasion,
                before_occasion=words if name == "before_occasion" else query.before_occasion,
            )
    return query


def days_of(period: Period, text: str, language: str, today: date) -> Days:
    """The days that a period in the text stands for, with any "since" or "before" ahead of it."""
    lead = text[: period.start]
    if period.ranged:
        return period.first, period.last
    if find("from_then", lead, language):
        return period.first, today
    if find("after_then", lead, language):
        return period.last + _DAY, today
    if find("before_then", lead, language):
        return date.min, period.first - _DAY
    return date.min if find("up_to_then", lead, language) else period.first, period.last


def _with_period(query: Query, today: date, *, follows_up: bool) -> Query:
    """Periods in a list all count. Of any others the last does, since a follow-up has its own last."""
    listed: list[Days] = []
    text, next_start = query.text, len(query.text)
    for period in reversed(find_periods(query.text, today)):
        if query.text[period.stop :].startswith(" of ") and query.text[period.start].isupper():
            continue  # a title
        lead = find("period_lead", query.text[: period.start], query.language)
        start, stop = lead.start() if lead else period.start, period.stop
        is_listed = not follows_up and find("listing", text[stop:next_start].strip(), query.language)
        if not listed or is_listed:
            stop = min(next_start, len(query.text)) if listed else stop
            listed.append(days_of(period, query.text, query.language, today))
        query, next_start = _without(query, start, stop), start
    if not listed:
        return query
    whole = min(first for first, _ in listed), max(last for _, last in listed)
    return replace(query, period=whole, listed=tuple(listed) if len(listed) > 1 else ())


def _with_bound(query: Query) -> Query:
    for limit in find_quantities(query.text):
        for name in ("above", "below"):
            if found := find(name, query.text[: limit.start], query.language):
                bound = Bound(limit, name == "above", bool(found["or_equal"]))
                return _without(replace(query, bound=bound), found.start(), limit.stop)
    return query


def with_sides(query: Query, rule: str) -> Query:
    """The question with the two things that the rule finds in it."""
    text = query.text.rstrip("?.! ")
    if found := find(rule, text, query.language):
        sides = tuple(_bare(text[slice(*found.span(name))], query.language) for name in "ab")
        if all(sides):
            return replace(query, sides=sides, sides_are_names="loose" not in found.groupdict())
    return query


def _bare(side: str, language: str) -> str:
    lead = find("side_lead", side, language)
    return side[lead.end() if lead else 0 :].strip(" ,")


def _without(query: Query, start: int, stop: int) -> Query:
    text = f"{query.text[:start].rstrip()} {query.text[stop:].lstrip()}"
    return replace(query, text=re.sub(r" (?=[,?])", "", text).strip(" ,"))
