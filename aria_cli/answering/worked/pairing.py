"""Finds the two reports that a question compares."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from aria_cli.answering.worked import occasions
from aria_cli.answering.worked.gathering import Gatherer
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report, is_declined
from aria_cli.answering.worked.result import Result, declined
from aria_cli.answering.worked.wording import find
from aria_cli.understanding.decisions import decision

Pair = tuple[Report | None, Report | None]
Value = Callable[[Report], object]  # what is compared, or nothing if the report does not give it

_RIVALS = 8  # for each side
_CHANCE_WEIGHT = 4  # against likeness and giving a value, which only settle close calls


class _Rival(NamedTuple):
    report: Report
    fit: float


def pick(gatherer: Gatherer, query: Query, value: Value) -> Pair:
    """One for each side, or None. Two that give different values are preferred."""
    if not query.sides:
        return _best_two(gatherer, query, value)
    if query.operation == "difference" and (then := find("other_time", query.sides[1], query.language)):
        return _two_times(gatherer, replace(query, sides=()), value, is_dated=bool(then["dated"]))
    first, second = (_rivals(gatherer, query, words) for words in query.sides)

    def fit(pair: tuple[_Rival, _Rival]) -> float:
        ours, theirs = (value(one.report) for one in pair)
        return sum(one.fit for one in pair) + bool(ours) + bool(theirs) + (ours != theirs)

    pairs = [(a, b) for a, b in product(first, second) if _are_two(a.report, b.report)]
    if pairs:
        a, b = max(pairs, key=fit)
        if query.operation == "first":  # a thing came when it was first told of
            return _earliest(a, first, second), _earliest(b, second, first)
        return a.report, b.report
    best = max([*first, *second], key=lambda one: one.fit, default=None)  # both may want the same report
    if best is None:
        return None, None
    return (best.report, None) if best in first else (None, best.report)


def _two_times(gatherer: Gatherer, query: Query, value: Value, *, is_dated: bool) -> Pair:
    """The latest reading and the one before. Another time is clear only if there are just two readings."""
    told = [
        one.main for one in occasions.joined(gatherer, query, gatherer.members(query).sure) if value(one.main)
    ]
    if is_dated:
        told = list({str(value(one)): one for one in told}.values())
    is_clear = len(told) == 2 or (len(told) > 2 and not is_dated)
    return told[-1] if told else None, told[-2] if is_clear else None


def _earliest(best: _Rival, rivals: list[_Rival], of_the_other: list[_Rival]) -> Report:
    """The first event that surely belongs to this side alone, if that came before the best."""
    firm = decision("belongs").thresholds["firm"]
    earlier = [
        report
        for report, _ in rivals
        if report.chance >= firm and report.event
        if all(_are_two(report, other.report) for other in of_the_other)
    ]
    return min([best.report, *earlier], key=lambda one: one.day)


def _are_two(one: Report, other: Report) -> bool:
    return (one.text, one.said) != (other.text, other.said)


def _rivals(gatherer: Gatherer, query: Query, words: str) -> list[_Rival]:
    """Those that belong both to the whole question and to one about this side alone."""
    found = gatherer.closest(replace(query, text=words, sides=()), lambda _: True, _RIVALS)
    if not found:
        return []
    whole, alone = (gatherer.weigher.weighed(asked, found) for asked in (query, query.about(words)))
    likeness = gatherer.weigher.match(words, [one.whole for one in found]).sum(axis=0).tolist()
    rivals, at = [], decision("belongs").thresholds
    for one, other, alike in zip(whole, alone, likeness, strict=True):
        chance = math.sqrt(one.chance * other.chance)
        # In a total it matters little which side an amount is of, so a side's words only rule out.
        is_enough = query.operation == "total" and one.chance >= at["sure"] and other.chance >= at["doubtful"]
        if (chance >= at["sure"] or is_enough) and not is_declined(gatherer.store, one):
            rivals.append(_Rival(replace(one, chance=chance), _CHANCE_WEIGHT * chance + alike))
    return rivals


def _best_two(gatherer: Gatherer, query: Query, value: Value) -> Pair:
    sure, doubtful, _ = gatherer.members(query)
    if not sure:
        return None, None
    if query.operation == "difference" and len(readings := [one for one in sure if value(one)]) > 1:
        return readings[0], readings[-1]  # by how much something has changed
    found = occasions.joined(gatherer, query, [*sure, *doubtful])
    best = [
        one.main
        for one in sorted(found, key=lambda one: -one.chance - bool(value(one.main)) / _CHANCE_WEIGHT)
    ]
    return best[0], best[1] if len(best) > 1 else None


def missing(query: Query, picked: Sequence[Report | None], reason: str, evidence: Sequence[Report]) -> Result:
    """Word of which side is not known."""
    lacking = [words for words, one in zip(query.sides, picked, strict=False) if one is None]
    if not lacking:
        return declined(query, "missing_other", evidence)
    return declined(query, reason, evidence, words="; ".join(lacking))


def capitalised(words: str) -> str:
    """As the start of an answer, which is never that of a quote or a list."""
    words = words.lstrip(">- ")
    return words[:1].upper() + words[1:]
