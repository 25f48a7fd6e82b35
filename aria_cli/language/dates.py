"""Finds the days that a text speaks of, resolved against the day it was said.

The wordings are in each language's `dates` table: see `date_patterns`.
"""

import re
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from aria_cli.errors import UsageError
from aria_cli.language.date_patterns import Mention, mentions
from aria_cli.language.days import Fields, Prefer, part_of, resolve
from aria_cli.language.phrases import table

_CONTEXT_CHARS = 32
# Lists of abbreviations and other forms, each with the list that it stands in for.
_SHORT_FORMS = {
    "dow": "weekday",
    "soon": "relative",
    "later": "shift",
    "letter": "unit",
    "mon": "month",
    "ordinal": "day",
}
_APPOSITION = r"[.,]{0,2} ?\(?(?:the |de[mnr] )?"


class Period(NamedTuple):
    """The span `start:stop` of a text, and the days it means, both included."""

    start: int
    stop: int
    first: date
    last: date
    form: Literal["calendar", "relative", "weekday"] = "calendar"  # "3 May", "next week", "Friday"
    ranged: bool = False  # both ends were named
    counted: bool = False  # it lies a length of time ahead


def find_periods(text: str, today: date, *, prefer: Prefer = "past", terse: bool = False) -> list[Period]:
    """The periods named in the text, in order. `prefer` settles those that name no year or week.

    `terse` also reads what is a day only in a note of a task or an appointment, such as "sat" or "12/2".
    """
    lowered = lower(text)
    periods: list[Period] = []
    for start, stop, language, fields in _days_named(lowered, terse):
        earlier = periods[-1] if periods and not periods[-1].ranged else None
        try:
            period = _period(lowered, start, stop, language, fields, today, prefer)
            if earlier and _joined(lowered, earlier, period, language):
                if period.form != "relative":
                    period = _period(lowered, start, stop, language, fields, earlier.first, "future")
                first = earlier.first
                while "year" in fields and first > period.last:  # "from May to July 2020"
                    first = first.replace(year=first.year - 1)
                if first <= period.last:
                    form = earlier.form if earlier.form != "weekday" else period.form
                    period = Period(periods.pop().start, period.stop, first, period.last, form, True)
        except (ValueError, OverflowError):  # no such day, such as 31 February
            continue
        periods.append(period)
    return periods


def parse_period(text: str, today: date, *, prefer: Prefer = "past") -> Period:
    """The one period that the whole text names."""
    wanted = text.strip()
    with suppress(ValueError):  # the far future will do, though in running text years end at 2099
        if wanted.count("-") == 2 and (day := date.fromisoformat(wanted)).year >= 1900:
            return Period(0, len(wanted), day, day)
    for lead in ("", "in "):  # a month or a year alone counts only after a preposition
        for period in find_periods(lead + wanted, today, prefer=prefer):
            if period.start <= len(lead) and period.stop == len(lead + wanted):
                return period
    raise UsageError(f"{text!r} is not a day.", 'Write it like 2026-03-04, "3 March", yesterday or Friday.')


def lower(text: str) -> str:
    """Lower case with plain apostrophes, and every character still in its place."""
    return text.replace("İ", "i").replace("’", "'").lower()


def _days_named(text: str, terse: bool) -> list[Mention]:
    """The mentions of days. A weekday beside a date, as in "Thurs 14 Jan", only joins that date's span."""
    named: list[Mention] = []
    for mention in mentions(text, "patterns", "terse") if terse else mentions(text, "patterns"):
        for short in mention.fields.keys() & _SHORT_FORMS:
            mention.fields[_SHORT_FORMS[short]] = mention.fields.pop(short)
        if named and re.fullmatch(_APPOSITION, text[named[-1].stop : mention.start]):
            pair = (named[-1], mention)
            dates = [one for one in pair if one.fields.keys() & {"day", "relative", "holiday", "nth"}]
            if len(dates) == 1 and any("weekday" in one.fields for one in pair):
                mention = dates[0]._replace(start=named.pop().start, stop=mention.stop)
        named.append(mention)
    return named


def _period(
    text: str, start: int, stop: int, language: str, fields: Fields, today: date, prefer: Prefer
) -> Period:
    first, last = resolve(fields, today, prefer)
    if first != last:
        before, after = text[max(0, start - _CONTEXT_CHARS) : start], text[stop : stop + _CONTEXT_CHARS]
        for part, words in table("dates", language).get("parts", {}).items():
            if found := re.search(rf"\b(?:{words})[ -]$", before):
                start -= len(found[0])
            elif language == "zh" and (found := re.match(words, after)):
                stop += len(found[0])
            if found:
                first, last = part_of(first, last, part)
                break
    ranged = "day2" in fields and first != last
    if fields.keys() & {"shift", "relative", "ago", "ahead", "back", "coming", "rest", "weeks_on"}:
        return Period(start, stop, first, last, "relative", counted="ahead" in fields)
    return Period(start, stop, first, last, "weekday" if fields.keys() == {"weekday"} else "calendar", ranged)


def _joined(text: str, earlier: Period, later: Period, language: str) -> bool:
    """Whether two periods are the ends of one range."""
    if later.start - earlier.stop > _CONTEXT_CHARS:
        return False
    gap = text[earlier.stop : later.start].strip()
    lead = text[max(0, earlier.start - _CONTEXT_CHARS) : earlier.start]
    phrases = table("dates", language)
    return bool(re.fullmatch(phrases["range"], gap) or re.search(phrases["between"], f"{lead}…{gap}"))
