"""Counts, totals, averages, extremes and differences."""

from dataclasses import replace
from datetime import date
from itertools import pairwise
from statistics import mean

from aria_cli.answering.worked import amounts, counting, occasions, pairing, timing
from aria_cli.answering.worked.gathering import Gatherer
from aria_cli.answering.worked.occasions import Occasion
from aria_cli.answering.worked.query import Query, parse, with_sides
from aria_cli.answering.worked.reports import Report
from aria_cli.answering.worked.result import Result, as_a_guess, declined
from aria_cli.answering.worked.wording import amount, find, reply, unit_name
from aria_cli.language import measures
from aria_cli.language.dates import find_periods
from aria_cli.language.lines import one_line
from aria_cli.language.quantities import Quantity, unit_named
from aria_cli.language.tokens import terms

_LEAD_CHARS = 200
_OFTEN = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}

Measured = list[tuple[Occasion, Quantity]]


def aggregate(gatherer: Gatherer, query: Query) -> Result | None:
    if query.operation == "count" and not query.period:
        if query.says("per_period"):
            return None  # a habit is no number of events
        if query.says("stock"):
            return _stock(gatherer, query)
    query, remark = timing.between_occasions(gatherer, query)
    found, doubtful, are_clear = selected(gatherer, query)
    if not found:
        return declined(query, "unsure", doubtful) if doubtful and query.period else None
    if len(found) == 1 and (event := found[0].main.event) is not None and event < 0.5 and not query.period:
        return None  # one state gives its value outright
    if query.operation == "total" and (both := with_sides(query, "both")).sides:
        picked = pairing.pick(gatherer, both, lambda one: one.quantities)
        if not all(picked):
            return pairing.missing(both, picked, "missing_amount", [one for one in picked if one])
        named = [one for one in picked if one and any(one.whole == other.whole for other in doubtful)]
        found = [*found, *(Occasion([one]) for one in named)]
        doubtful = [one for one in doubtful if all(one.whole != other.whole for other in named)]
    given = amounts.of_each(query, found)
    measured = [(occasion, one) for occasion, one in zip(found, given, strict=True) if one]
    if _is_a_count(query, found, measured):
        result = _count(query, found)
    elif not measured:
        if query.operation == "total" and not (query.dimensions or query.counted):
            return None  # it names no measure, so it may ask for the things themselves
        return declined(query, "missing_amounts", [one.main for one in found])
    else:
        operate = {"most": _extreme, "least": _extreme, "average": _average}.get(query.operation, _total)
        result = operate(gatherer, query, measured)
        lacking = [occasion.main for occasion, one in zip(found, given, strict=True) if not one]
        result = replace(result, apart=result.apart | {"no_amount": lacking})
    if not are_clear and query.operation in ("count", "total"):
        result = as_a_guess(query, result)
    return replace(result, apart=result.apart | {"doubtful": doubtful}, remark=remark)


def selected(gatherer: Gatherer, query: Query) -> tuple[list[Occasion], list[Report], bool]:
    """The occasions that meet the question, the reports that may, and whether that is clear."""
    members = gatherer.members(query)
    left_out = set(terms(query.left_out))
    sure, doubtful = (
        [r for r in side if not (left_out and left_out <= set(terms(r.whole)))] for side in members[:2]
    )
    found = occasions.joined(gatherer, query, sure)
    doubtful = occasions.beside(query, doubtful, found)
    if bound := query.bound:
        given = amounts.of_each(query, found)
        found = [occasion for occasion, one in zip(found, given, strict=True) if one and bound.admits(one)]
    return found, doubtful, members.are_clear


def difference(gatherer: Gatherer, query: Query) -> Result | None:
    if len(find_periods(query.text, gatherer.today)) == 2 and (result := _of_periods(gatherer, query)):
        return result
    pair = _measured_pair(gatherer, query)
    if not isinstance(pair, list):
        return pair
    ((unit, values),) = amounts.in_one_unit(query, [one for _, one in pair]).items()
    gap = amount(abs(values[0] - values[1]), "min" if unit == measures.CLOCK else unit, query.language)
    return Result(reply("difference", query.language, amount=gap), [one.main for one, _ in pair])


def larger(gatherer: Gatherer, query: Query) -> Result | None:
    """Which of two named things has the larger amount, or the smaller."""
    pair = _measured_pair(gatherer, query)
    if not isinstance(pair, list):
        return pair
    winner, value = _winner(query, pair)
    words = query.sides[winner is pair[1][0]] if query.sides_are_names else winner.main.whole
    name = pairing.capitalised(one_line(words, _LEAD_CHARS))
    lead = f"{name}: {amount(value.value, value.unit, query.language)}."
    return Result(lead, [one.main for one, _ in pair])


def _measured_pair(gatherer: Gatherer, query: Query) -> Measured | Result | None:
    picked = pairing.pick(gatherer, query, lambda one: [given.value for given in one.quantities])
    found = [Occasion([one]) for one in picked if one]
    if not found:
        return None
    if len(found) == 1 and len(own := _two_amounts(found[0])) == 2:
        return own
    # Each side's own words tell which of a statement's amounts is meant.
    given = amounts.of_each(query, found)
    for at, words in enumerate(query.sides if len(found) == 2 else ()):
        own_words = amounts.of_each(replace(query, text=words), [found[at]])[0]
        if own_words and (usual := given[at]) and own_words.unit == usual.unit:
            given[at] = own_words
    measured = [(occasion, one) for occasion, one in zip(found, given, strict=True) if one]
    if len(measured) == 2 and measures.converts(measured[0][1].unit, measured[1][1].unit):
        return measured
    lacking = [one if one in [occasion.main for occasion, _ in measured] else None for one in picked]
    return pairing.missing(query, lacking, "missing_amount", [one.main for one in found])


def _two_amounts(occasion: Occasion) -> Measured:
    """As in "down from 80 to 76"."""
    given = occasion.main.quantities
    return [(occasion, one) for one in given if sum(other.unit == one.unit for other in given) == 2]


def _of_periods(gatherer: Gatherer, query: Query) -> Result | None:
    """The difference between two periods' totals."""
    subject = parse(query.text, "total", query.language, gatherer.today)
    sums, evidence = [], []
    for period in find_periods(query.text, gatherer.today):
        found, *_ = selected(gatherer, replace(subject, period=(period.first, period.last)))
        given = [one for one in amounts.of_each(subject, found) if one]
        if not given or len(by_unit := amounts.in_one_unit(subject, given)) > 1:
            return None
        sums += [Quantity(sum(values), unit, 0, 0) for unit, values in by_unit.items()]
        evidence += [one.main for one in found]
    if not measures.converts(sums[0].unit, sums[1].unit):
        return None
    gap = abs(sums[0].value - measures.converted(sums[1].value, sums[1].unit, sums[0].unit))
    return Result(
        reply("difference", query.language, amount=amount(gap, sums[0].unit, query.language)), evidence
    )


def _is_a_count(query: Query, found: list[Occasion], measured: Measured) -> bool:
    """The judge cannot tell from "how many days" or "how many goals" whether the user logged numbers."""
    if query.operation not in ("count", "total"):
        return False
    if query.unit:
        return query.unit == "day" and not measured and not any(one.main.is_imported for one in found)
    if query.operation == "count":
        return True
    is_logged = 2 * len(measured) > len(found) and not any(one.main.is_imported for one in found)
    return bool(query.counted) and query.dimensions[:1] != ["duration"] and not is_logged


def _count(query: Query, found: list[Occasion]) -> Result:
    value, evidence, earlier = counting.count(query, found)
    number = amount(value, query.unit, query.language)
    lead = (
        f"{number}."
        if query.counted
        else reply("once" if value == 1 else "times", query.language, count=number)
    )
    return Result(lead, evidence, {"earlier": earlier})


def _stock(gatherer: Gatherer, query: Query) -> Result | None:
    """How many there are now. None where the latest word gives that outright."""
    found, doubtful, are_clear = selected(gatherer, query)
    told = [one.main for one in found]
    if len(told) < 2 or counting.states_a_number(query, told[-1]):
        return None
    result = _count(query, found)
    bearings = gatherer.judge.bearings([(one.whole, later.whole) for one, later in pairwise(told)])
    # aria does not know whether later news added to a stated number or took from it.
    only_grew = all(bearing.both_hold > bearing.outdates for bearing in bearings) and not any(
        counting.states_a_number(query, one) or (one.claim and one.claim.status != "active") for one in told
    )
    if not (are_clear and only_grew):
        result = as_a_guess(query, result)
    return replace(result, apart=result.apart | {"doubtful": doubtful})


def _total(gatherer: Gatherer, query: Query, measured: Measured) -> Result:
    start = 0
    for at, (occasion, value) in enumerate(measured):
        before = [one for _, one in measured[start:at] if one.unit == value.unit]
        if counting.is_tally(query, occasion.main) and find("sum_so_far", occasion.main.words):
            start = at if value.value >= sum(one.value for one in before) else start
    by_unit = amounts.in_one_unit(query, [one for _, one in measured[start:]])
    sums = reply("and", query.language).join(
        amount(sum(v), unit, query.language) for unit, v in by_unit.items()
    )
    evidence = [_giving(occasion) for occasion, _ in measured]
    return Result(
        reply("in_all", query.language, amount=sums), evidence[start:], {"earlier": evidence[:start]}
    )


def _average(gatherer: Gatherer, query: Query, measured: Measured) -> Result:
    by_unit = amounts.in_one_unit(query, [one for _, one in measured])
    evidence = [_giving(occasion) for occasion, _ in measured]
    per = query.says("per_period")
    length = per and (unit_named(per["words"] or "") or _OFTEN[per["often"]])
    if length == "day":  # a day with no entry is not known to be one with nothing
        shares: float = len({occasion.day for occasion, _ in measured})
    elif length:
        first, last = query.period or (date.min, date.max)
        days = (min(last, gatherer.today) - (measured[0][0].day if first == date.min else first)).days + 1
        shares = max(measures.converted(days, "day", length), 1)
    means = [
        amount(sum(v) / shares if length else mean(v), unit, query.language) for unit, v in by_unit.items()
    ]
    words = reply("and", query.language).join(means)
    form = "average_per" if length else "average"
    return Result(
        reply(form, query.language, amount=words, unit=unit_name(length or "", query.language)), evidence
    )


def _extreme(gatherer: Gatherer, query: Query, measured: Measured) -> Result:
    winner, value = _winner(query, measured)
    report = _giving(winner)
    lead = f"{amount(value.value, value.unit, query.language)}: {one_line(report.whole, _LEAD_CHARS)}"
    return Result(lead, [report, *(_giving(one) for one, _ in measured if one is not winner)])


def _winner(query: Query, measured: Measured) -> tuple[Occasion, Quantity]:
    """Among those in the commonest unit, or one that converts to it."""
    unit = next(iter(amounts.in_one_unit(query, [one for _, one in measured])))
    comparable = [pair for pair in measured if measures.converts(pair[1].unit, unit)]
    pick = max if query.operation == "most" else min
    return pick(comparable, key=lambda pair: measures.converted(pair[1].value, pair[1].unit, unit))


def _giving(occasion: Occasion) -> Report:
    """The report that shows the amount."""
    return next(
        (one for one in (*occasion.sequels, occasion.main, *occasion.reports) if one.quantities),
        occasion.main,
    )
