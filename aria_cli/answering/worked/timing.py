"""When something happened, how long ago, how long to go, how far apart, and which came first."""

from dataclasses import replace
from datetime import date, timedelta

from aria_cli.answering.worked import amounts, occasions, pairing
from aria_cli.answering.worked.gathering import Gatherer
from aria_cli.answering.worked.occasions import Occasion
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.answering.worked.result import Result, as_a_guess, declined
from aria_cli.answering.worked.wording import amount, find, reply
from aria_cli.language import measures
from aria_cli.language.dates import find_periods
from aria_cli.language.happened import periods_ahead, periods_past
from aria_cli.language.lines import one_line
from aria_cli.language.moments import day_of
from aria_cli.understanding.decisions import decision

_CALENDAR_UNITS = ("day", "week", "month", "year")
_LARGER_UNITS = (("year", 730), ("month", 90))  # from so many days on, a span is also given in this unit
_EARLIER = 3
_LEAD_CHARS = 200
_DAY = timedelta(days=1)


def when(gatherer: Gatherer, query: Query) -> Result | None:
    found, doubtful = _occasions(gatherer, query)
    if not found:
        return None
    is_first = query.operation in ("when-first", "first")
    chosen, *others = found if is_first else found[::-1]
    report = chosen.main
    if not report.named and _day_ahead(report, gatherer.today) and (report.event or 0) < 0.5:
        return None  # it states a day to come
    day = _began(report)
    if day == report.day and not _is_dated(report):
        return None  # the quote shows when it was told
    if query.operation in ("first", "last"):
        words = pairing.capitalised(one_line(report.whole, _LEAD_CHARS).rstrip("."))
        lead = reply("on", query.language, words=words, day=day)
    else:
        days = (gatherer.today - day).days
        unit = next((unit for unit, least in _LARGER_UNITS if days >= least and not _is_exact(report)), "day")
        ago = reply("ago", query.language, _span(days, unit, query.language).partition(" (")[0])
        lead = _hedged(f"{day}, {ago if days else reply('today', query.language)}.", query, report)
    rivals = [one for one in doubtful if (one.day < day if is_first else one.day > day)]
    earlier = [] if is_first else [one.main for one in others[:_EARLIER]]
    return _resting_on(chosen, query, Result(lead, [report], {"perhaps": rivals, "earlier": earlier}))


def since(gatherer: Gatherer, query: Query) -> Result | None:
    if named := _day_in_question(query, gatherer.today, ahead=False):
        return Result(f"{_span((gatherer.today - named).days, query.unit, query.language)}.")
    found, doubtful = _occasions(gatherer, query)
    if not found:
        return None
    if query.says("since_last"):
        chosen = found[-1]
    else:  # how long something has been so
        best = max(found, key=lambda one: one.chance).main
        chosen = next(one for one in found if one.main.item == best.item)
    report = chosen.main
    day = _began(report)
    if day == report.day and not _is_dated(report):
        return declined(query, "no_day", [report]) if query.says("ago") else None
    lead = _hedged(f"{_span((gatherer.today - day).days, query.unit, query.language)}.", query, report)
    rivals = [one for one in doubtful if one.day > day]
    return _resting_on(chosen, query, Result(lead, [report], {"perhaps": rivals}))


def until(gatherer: Gatherer, query: Query) -> Result | None:
    today = gatherer.today
    if named := _day_in_question(query, today, ahead=True):
        return Result(f"{_span((named - today).days, query.unit, query.language)}: {named}.")
    members = gatherer.members(query, lambda one: _day_ahead(one, today) is not None)
    if not members.sure:
        return None
    best = max(members.sure, key=lambda one: one.chance)
    later = [one for one in members.sure if one.said > best.said]
    bearings = gatherer.judge.bearings([(best.whole, one.whole) for one in later])
    moved = [
        one for one, bearing in zip(later, bearings, strict=True) if bearing.outdates > bearing.both_hold
    ]
    best = max([best, *moved], key=lambda one: one.said)
    day = _day_ahead(best, today) or today
    others = [one for one in members.sure if _day_ahead(one, today) != day]
    return Result(
        f"{_span((day - today).days, query.unit, query.language)}: {day}.", [best], {"perhaps": others}
    )


def between(gatherer: Gatherer, query: Query) -> Result | None:
    picked = pairing.pick(gatherer, query, lambda one: _is_dated(one) and one.day)
    found = [one for one in picked if one]
    if not found:
        return None
    days = [_placed(one, gatherer.today) for one in found]
    if len(found) == 1 or days[0] == days[1]:
        for report in found:
            if len(own := _days_within(report)) == 2:
                days, found = own, [report]
                break
        else:
            if any(measures.dimension(q.unit) == "duration" for one in found for q in one.quantities):
                return None  # it says how long outright
            if len(found) == 1 or (undated := _undated(picked)) != picked:
                return pairing.missing(query, picked if len(found) == 1 else undated, "missing_day", found)
    lead = f"{_span(abs((days[1] - days[0]).days), query.unit, query.language)}."
    return Result(_hedged(lead, query, *found), sorted(found, key=lambda one: one.order))


def order(gatherer: Gatherer, query: Query) -> Result | None:
    if not query.sides:
        return when(gatherer, query)
    first, second = picked = pairing.pick(gatherer, query, lambda one: _is_dated(one) and one.day)
    found = [one for one in picked if one]
    if not (first and second):
        return pairing.missing(query, picked, "missing_day", found) if found else None
    days = [_placed(one, gatherer.today) for one in found]
    if days[0] == days[1]:
        return declined(query, "same_day", found)
    at = int((days[1] < days[0]) == (query.operation == "first"))
    words = query.sides[at] if query.sides_are_names else one_line(found[at].whole, _LEAD_CHARS).rstrip(".")
    lead = reply("on", query.language, words=pairing.capitalised(words), day=days[at])
    return Result(lead, [found[at], found[1 - at]])


def between_occasions(gatherer: Gatherer, query: Query) -> tuple[Query, str]:
    """The question with "since the move" as days, and a remark if that day is not known."""
    for words in filter(None, (query.since_occasion, query.before_occasion)):
        dated = [one for one in gatherer.members(query.about(words)).sure if _is_dated(one)]
        if not dated:
            return query, reply("unbounded", query.language, words=words)
        day = max(dated, key=lambda one: one.chance).day
        first, last = query.period or (date.min, gatherer.today)
        days = (
            (max(first, day + _DAY), last)
            if words == query.since_occasion
            else (first, min(last, day - _DAY))
        )
        query = replace(query, period=days)
    return query, ""


def _occasions(gatherer: Gatherer, query: Query) -> tuple[list[Occasion], list[Report]]:
    sure, doubtful, _ = gatherer.members(query)
    # In a chat, what names no day is most likely talk of an occasion that another message dates.
    sure = [one for one in sure if _is_dated(one)] or sure
    found = occasions.joined(gatherer, query, sure)
    # One stray member would decide the answer, so the firm ones go first.
    if firm := [one for one in found if _is_firm(one)]:
        doubtful = [*doubtful, *(one.main for one in found if one not in firm)]
        found = firm
    if bound := query.bound:
        given = amounts.of_each(query, found)
        found = [occasion for occasion, one in zip(found, given, strict=True) if one and bound.admits(one)]
    return found, occasions.beside(query, doubtful, found)


def _is_firm(occasion: Occasion) -> bool:
    return occasion.chance >= decision("belongs").thresholds["firm"]


def _resting_on(occasion: Occasion, query: Query, result: Result) -> Result:
    return result if _is_firm(occasion) else as_a_guess(query, result)


def _span(days: int, unit: str, language: str) -> str:
    """In the unit asked for, rounded, and in days."""
    exact = amount(days, "day", language)
    if unit in _CALENDAR_UNITS[1:]:
        return f"{amount(round(measures.converted(days, 'day', unit)), unit, language)} ({exact})"
    for larger, least in _LARGER_UNITS if not unit else ():
        if days >= least:
            return f"{exact} ({amount(round(measures.converted(days, 'day', larger), 1), larger, language)})"
    return exact


def _is_dated(report: Report) -> bool:
    """In a log, what names no day happened when it was told. In a chat, it may have been at any time."""
    return bool(report.named or not report.is_imported or find("just", report.words))


def _is_exact(report: Report) -> bool:
    named = report.named
    return named[0] == named[1] if named else not report.is_imported and _began(report) == report.day


def _hedged(lead: str, query: Query, *reports: Report) -> str:
    return lead if all(map(_is_exact, reports)) else reply("about", query.language, lead)


def _began(report: Report) -> date:
    """Its day, or if it says for how long something has been so, the day that began."""
    for one in report.quantities if not report.named else ():
        is_state = report.event is None or report.event < 0.5
        if is_state and one.unit in _CALENDAR_UNITS and find("lasting", report.words[: one.start]):
            days = min(measures.converted(one.value, one.unit, "day"), report.day.toordinal() - 1)
            return report.day - timedelta(days=round(days))
    return report.day


def _placed(report: Report, today: date) -> date:
    """The day of what it tells, be that past or to come."""
    is_entry = report.claim and report.claim.schedule and report.claim.schedule.kind == "appointment"
    return (report.claim.day if report.claim and is_entry else None) or _began(report)


def _undated(picked: pairing.Pair) -> pairing.Pair:
    first, second = (one if one and _is_dated(one) else None for one in picked)
    return first, second


def _days_within(report: Report) -> list[date]:
    """The days that it names itself, as in "from the 3rd to the 9th"."""
    periods = periods_past(report.words, report.said.date())
    if len(periods) == 1 and periods[0].ranged:
        return [periods[0].first, periods[0].last]
    return [one.first for one in periods if one.first == one.last]


def _day_ahead(report: Report, today: date) -> date | None:
    """The day from today on that it speaks of, unless it has been moved or called off."""
    claim = report.claim
    if claim and claim.status in ("replaced", "completed", "paused"):
        return None
    if claim and claim.schedule and claim.schedule.due:
        return next((day_of(moment) for moment in claim.schedule.occurrences(today)), None)
    happened = {one.stop for one in periods_past(report.words, report.said.date())} if report.event else set()
    is_yearly = find("yearly", report.words)
    periods = periods_ahead(report.words, today if is_yearly else report.said.date())
    exact = sorted((one for one in periods if one.stop not in happened), key=lambda one: one.last - one.first)
    return next((one.first for one in exact if one.first >= today), None)


def _day_in_question(query: Query, today: date, *, ahead: bool) -> date | None:
    """The day that the question names, if it asks about nothing else."""
    for period in find_periods(query.text, today, prefer="future" if ahead else "past")[-1:]:
        is_all = not query.text[period.stop :].strip("?.! ") and find(
            "to_or_since", query.text[: period.start]
        )
        if is_all and (period.first >= today) == ahead:
            return period.first
    return None
