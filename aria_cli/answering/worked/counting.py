"""How many times, or how many things."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aria_cli.answering.worked import amounts
from aria_cli.answering.worked.occasions import Occasion
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.answering.worked.wording import LANGUAGES, TOPIC, find
from aria_cli.language.dates import lower
from aria_cli.language.phrases import table

_YEAR_DAYS = 364


class Count(NamedTuple):
    value: float
    evidence: list[Report]
    earlier: list[Report]  # what a tally has taken in


def count(query: Query, occasions: Sequence[Occasion]) -> Count:
    """One for each occasion, or as many as it says. A tally stands for all that came before it."""
    if query.unit == "day":
        return Count(len({one.day for one in occasions}), [one.main for one in occasions], [])
    total = 0.0
    evidence: list[Report] = []
    earlier: list[Report] = []
    for occasion in occasions:
        stated = [(number, one) for one in occasion.reports if (number := _number(query, one))]
        number, report = stated[-1] if stated else (1.0, occasion.main)
        if stated and is_tally(query, report) and number >= max(len(evidence), 2):
            total, evidence, earlier = 0, [], [*earlier, *evidence]
        total += number
        if _spans_the_period(query, report):
            total = max(total, _ordinal(query, report))
        evidence.append(report)
    return Count(total, evidence, earlier)


def is_tally(query: Query, report: Report) -> bool:
    """Whether its number is the sum so far. Where several sums are asked for together, they add up."""
    if report.is_imported and query.says("combined"):
        return False
    return bool(find("tally", report.words)) and _spans_the_period(query, report)


def states_a_number(query: Query, report: Report) -> bool:
    return bool(_number(query, report))


def _spans_the_period(query: Query, report: Report) -> bool:
    """The third run this week is not the third this year."""
    named, asked = report.named, query.period
    if named and named[0] != named[1] and not report.is_imported:
        return asked is not None and named[0] == asked[0]
    return asked is None or report.is_imported or (asked[1] - asked[0]).days >= _YEAR_DAYS


def _number(query: Query, report: Report) -> float | None:
    """How many it tells of, if it says."""
    whole = [one for one in report.quantities if one.value >= 1 and one.value % 1 == 0]
    bare = [(one, amounts.noun_after(report, one)) for one in whole if not one.unit]
    named = [one.value for one, noun in bare if amounts.names(query.counted, noun) or find("of_them", noun)]
    if named:
        return sum(named) if not report.is_imported else named[0]
    if not query.says("kinds") and (times := [one.value for one in whole if one.unit == "times"]):
        return times[0]
    if query.counted and (query.says("in_lots") or query.operation == "total"):
        lots = [one.value for one, _ in bare if find("plural", report.words[one.stop :])]
        if lots and not amounts.names(query.counted, report.words):
            return sum(lots)
    for one, noun in bare:  # "that makes 15", "four of them so far"
        near = report.words[max(0, one.start - 24) : one.stop + 20]
        if not noun and find("sum_so_far", near) and one.start:
            return one.value
    return None


def _ordinal(query: Query, report: Report) -> int:
    """Which one it says that it is, as in "my tenth swim"; 0 if it does not."""
    text = lower(report.words)
    for language in LANGUAGES:
        phrases = table(TOPIC, language)
        ordinals = phrases["ordinals"].split()
        pattern = (
            rf"\b(?:{phrases['ordinal_digits']}|(?P<word>{'|'.join(ordinals)})[nrs]?\b)((?: [\w-]+){{1,2}})"
        )
        for found in re.finditer(pattern, text):
            if phrases["time_word"] in found[3].split() or amounts.names(query.counted, found[3]):
                return int(found["number"] or ordinals.index(found["word"]) + 2)
    return 0
