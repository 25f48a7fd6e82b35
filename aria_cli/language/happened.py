"""The day on which something that is told happened, as against a day that it merely mentions."""

import re
from datetime import date, timedelta

from aria_cli.language import rules
from aria_cli.language.date_patterns import cue
from aria_cli.language.dates import Period, find_periods, lower

Days = tuple[date, date]  # the first and the last

_LATELY = timedelta(weeks=6)
_LEAD_CHARS = 48
_LOG_LINE = re.compile(r"[\w/]{2,5} ?[:-] ")  # "sat: 40 lengths"
_VAGUE_BY = 3  # "two months ago" may be out by a third of a month


def days_named(text: str, said_on: date, *, ahead: bool = False) -> Days | None:
    """The day or period that the words name. With `ahead`, they tell of something that is yet to come."""
    periods = periods_ahead(text, said_on) if ahead else periods_past(text, said_on)
    return (periods[0].first, periods[0].last) if periods else None


def is_just_past(text: str, said_on: date) -> bool:
    """Whether the only day that the text names is a date of the last weeks, which does not recur."""
    periods = periods_past(text, said_on)
    if len(periods) != 1 or len(find_periods(text, said_on)) != 1 or cue("yearly", lower(text)):
        return False
    (period,) = periods
    has_a_month = not cue("day_alone", lower(text[period.start : period.stop]))
    is_a_date = period.form == "calendar" and period.first == period.last and has_a_month
    return is_a_date and said_on - _LATELY <= period.first < said_on


def likeliest_day(days: Days) -> date:
    """The one day that stands for a period."""
    return days[0] + (days[1] - days[0]) // 2


def periods_past(text: str, said_on: date) -> list[Period]:
    """The periods in which what the text tells may have happened, the most exact first."""
    lowered = lower(text)
    periods = find_periods(text, said_on)
    if opening := _LOG_LINE.match(text):
        periods = find_periods(opening[0], said_on, terse=True) or periods
    found = []
    for period in periods:
        before = lowered[max(0, period.start - _LEAD_CHARS) : period.start]
        if period.first > said_on or _says("only_mentioned", before) or _is_ahead(lowered, period, said_on):
            continue
        if period.form == "weekday" and period.first == said_on and _says("happened_on", before):
            period = period._replace(first=said_on - timedelta(weeks=1), last=said_on - timedelta(weeks=1))
        if period.form == "relative" and _says("ago", lowered[period.start : period.stop]):
            period = _centred(period, said_on)
        rank = (_says("since", before), period.first != period.last, period.form == "weekday")
        found.append((rank, period._replace(last=min(period.last, said_on))))
    return [period for _, period in sorted(found, key=lambda pair: pair[0])]


def periods_ahead(text: str, said_on: date) -> list[Period]:
    """The periods that the text names, read as lying ahead. Those that do come first."""
    return sorted(find_periods(text, said_on, prefer="future"), key=lambda period: period.last <= said_on)


def _is_ahead(text: str, period: Period, said_on: date) -> bool:
    """Whether a date with no year means its next occurrence rather than its last."""
    if period.form != "calendar" or period.last >= said_on:
        return False
    later = [one for one in find_periods(text, said_on, prefer="future") if one.stop == period.stop]
    if not later or later[0].first <= said_on:
        return False
    words = text[period.start : period.stop]
    for weekday in find_periods(words.partition(" ")[0], said_on):
        fits = [one.first.weekday() == weekday.first.weekday() for one in (period, later[0])]
        if weekday.form == "weekday" and fits[0] != fits[1]:
            return fits[1]
    is_nearer = later[0].first - said_on < said_on - period.last
    is_told_as_past = _says("happened_on", text[max(0, period.start - _LEAD_CHARS) : period.start])
    return is_nearer and (not is_told_as_past or _says("arranging", text[: period.start]))


def _centred(period: Period, said_on: date) -> Period:
    """Months or years ago: around the same day of that month or year, not the whole of it."""
    length = period.last - period.first
    if length <= timedelta(weeks=1):
        return period
    month = said_on.month if period.first.month != period.last.month else period.first.month
    centre = date(period.first.year, month, min(said_on.day, 28))
    margin = timedelta(days=length.days // _VAGUE_BY)
    return period._replace(first=centre - margin, last=centre + margin)


def _says(name: str, text: str) -> bool:
    return bool(rules.find("happened", name, text))
