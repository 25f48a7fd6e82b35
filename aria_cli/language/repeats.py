"""From the words for a repeat, and for its exceptions, to how it recurs."""

import re
from datetime import date
from typing import NamedTuple

from aria_cli.language.date_patterns import Mention, cue, meaning, mentions
from aria_cli.language.dates import Period, find_periods
from aria_cli.language.days import SATURDAY, WORKING_DAYS
from aria_cli.language.recurrence import LAST, Repeat

_LONGER_UNITS = {"fortnight": ("week", 2), "quarter": ("month", 3), "halfyear": ("month", 6)}
_WEEKEND = (SATURDAY, SATURDAY + 1)
_MOST_MONTH_DAYS = 31
_CONTEXT_CHARS = 16


class Exceptions(NamedTuple):
    """What "except …" leaves out, and where those words stand."""

    start: int
    stop: int
    weekdays: list[int]
    months: list[int]
    periods: list[Period]


def repeat_of(found: list[Mention]) -> Repeat | None:
    """The one repeat that all the mentions describe, as in "every other week, on Tuesdays"."""
    fields = {name: value for mention in reversed(found) for name, value in mention.fields.items()}
    weekdays = sorted({day for mention in found for day in _weekdays(mention)})
    if len({(one.fields.get("other"), one.fields.get("nth")) for one in found if _weekdays(one)}) > 1:
        return None  # two rhythms
    unit = fields.get("unit") or fields.get("often") or ("week" if weekdays else "day")
    interval = 2 if "other" in fields else int(fields.get("n") or fields.get("ordinal", "1"))
    if "span" in fields:
        minutes = round(interval * float(fields["span"]))
        unit, interval = ("minute", minutes) if minutes % 60 else ("hour", minutes // 60)
    month_days = [int(day) for day in re.findall(r"\d+", fields.get("month_days") or fields.get("day", ""))]
    month_days += [1] if "first_day" in fields else []
    month_days += [LAST] if "last_day" in fields else []
    nth = tuple(int(fields[name]) for name in ("nth", "nth2") if name in fields)
    if unit == "weekend":
        unit, weekdays = "week", weekdays or [SATURDAY]
    elif unit == "workday":
        if interval > 1:
            return None
        unit, weekdays = "week", list(WORKING_DAYS)
    elif "annual" in fields:
        unit = "year"
    months = tuple(int(fields[name]) for name in ("month", "month2") if name in fields)
    if months:
        unit, month_days = "month", month_days or [1]
    if fields.get("unit") == "quarter" and interval == 1 and (nth or month_days):
        unit, months = "month", (3, 6, 9, 12) if min([*nth, *month_days]) < 0 else (1, 4, 7, 10)
    unit, factor = _LONGER_UNITS.get(unit, (unit, 1))
    if nth and not weekdays:  # "the last day"
        nth, month_days = (), list(nth)
    if nth or month_days:
        if unit == "year" or (month_days and weekdays):
            return None
        unit = "month"
    elif weekdays and unit in ("month", "year"):  # "monthly on Fridays" does not say which
        return None
    elif weekdays and unit == "day" and interval == 1:
        unit = "week"
    if interval < 1 or not all(day and day <= _MOST_MONTH_DAYS for day in month_days):
        return None
    return Repeat(unit, interval * factor, tuple(weekdays), nth, tuple(month_days), months)


def find_exceptions(text: str, today: date) -> Exceptions | None:
    """The list of days, months and periods that follows "except" in lower-case text."""
    for lead in mentions(text, "exceptions"):
        found = Exceptions(lead.start, lead.stop, [], [], [])
        while longer := _with_next(found, text, today):
            found = longer
        if found.stop > lead.stop:
            return found
    return None


def less(repeat: Repeat, exceptions: Exceptions) -> Repeat | None:
    """The repeat without those weekdays and months. None if no rule can say that, or nothing is left."""
    if exceptions.weekdays:
        weekdays = tuple(day for day in repeat.weekdays or range(7) if day not in exceptions.weekdays)
        if (
            not weekdays
            or repeat.unit in ("month", "year")
            or (repeat.unit == "week" and not repeat.weekdays)
        ):
            return None
        daily = (repeat.unit, repeat.interval) == ("day", 1)
        repeat = repeat._replace(unit="week" if daily else repeat.unit, weekdays=weekdays)
    if exceptions.months:
        months = tuple(month for month in repeat.months or range(1, 13) if month not in exceptions.months)
        return repeat._replace(months=months) if months and repeat.unit != "year" else None
    return repeat


def _with_next(found: Exceptions, text: str, today: date) -> Exceptions | None:
    start = found.stop
    while gap := cue("next_in_list", text[start:]):
        start += gap.end()
    rest = text[start:]
    named = next((one for one in mentions(rest, "excepted") if one.start == 0), None)
    period = next(
        (one for one in find_periods(rest, today, prefer="future", terse=True) if not one.start), None
    )
    if period and (not named or period.stop > named.stop):
        if cue("each_month", rest[: period.stop + _CONTEXT_CHARS]):  # it is not one day
            return None
        return found._replace(stop=start + period.stop, periods=[*found.periods, period])
    if not named:
        return None
    first = int(named.fields.get("month", 0))
    length = (int(named.fields.get("month2", first)) - first) % 12 + 1 if first else 0
    months = [(first + step - 1) % 12 + 1 for step in range(length)]
    return found._replace(
        stop=start + named.stop,
        weekdays=[*found.weekdays, *_weekdays(named)],
        months=[*found.months, *months],
    )


def _weekdays(found: Mention) -> list[int]:
    """The days of a list such as "mon, wed and fri", or of a range such as "mon-fri"."""
    if "workdays" in found.fields:
        return list(WORKING_DAYS)
    if "weekends" in found.fields:
        return list(_WEEKEND)
    words = found.fields.get("days", "")
    days: list[int] = []
    last_stop = 0
    for name in re.finditer("[一二三四五六日天]" if found.language == "zh" else r"\w+", words):
        forms = (meaning(found.language, "dow", form) for form in (name[0], name[0].removesuffix("s")))
        if (day := next((int(form) for form in forms if form.isdigit()), None)) is not None:
            if days and cue("through", words[last_stop : name.start()]):
                days += [(days[-1] + step) % 7 for step in range(1, (day - days[-1]) % 7)]
            days.append(day)
            last_stop = name.end()
    return days
