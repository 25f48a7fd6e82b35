"""Repeats as RRULEs: making one, finding its occurrences, and saying it in words.

Occurrences are worked out on the wall clock, so they keep their time of day across daylight saving.
"""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from aria_cli.language.moments import Moment, day_of, wall_clock

_FREQUENCIES = {
    "minute": "MINUTELY", "hour": "HOURLY", "day": "DAILY",
    "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY",
}  # fmt: skip
_UNITS = {frequency: unit for unit, frequency in _FREQUENCIES.items()}
_WEEKDAYS = {
    "MO": "Monday", "TU": "Tuesday", "WE": "Wednesday", "TH": "Thursday",
    "FR": "Friday", "SA": "Saturday", "SU": "Sunday",
}  # fmt: skip
_CODES = tuple(_WEEKDAYS)
_SHORTEST_MONTH_DAYS = 28
LAST = -1


class Repeat(NamedTuple):
    """How something recurs, as far as the words say."""

    unit: str
    interval: int = 1
    weekdays: tuple[int, ...] = ()  # Monday is 0
    nth: int | None = None  # which such weekday of the month, or LAST
    month_days: tuple[int, ...] = ()  # may hold LAST

    def rule(self, start: date, hours: Sequence[int] = (), until: Moment | None = None) -> str:
        """The RRULE. What the words left open is taken from the day it starts."""
        parts = [f"FREQ={_FREQUENCIES[self.unit]}"]
        if self.interval > 1:
            parts.append(f"INTERVAL={self.interval}")
        if self.weekdays or self.unit == "week":
            codes = (f"{self.nth or ''}{_CODES[day]}" for day in self.weekdays or [start.weekday()])
            parts.append(f"BYDAY={','.join(codes)}")
        elif self.unit == "month":
            parts.append(_by_month_day(self.month_days or (start.day,)))
        elif self.unit == "year":
            leap_day = (start.month, start.day) == (2, 29)
            parts.append(f"BYMONTH={start.month};BYMONTHDAY={LAST if leap_day else start.day}")
        if len(hours) > 1:
            parts.append(f"BYHOUR={','.join(map(str, sorted(hours)))}")
        if until:
            parts.append(
                f"UNTIL={until:%Y%m%dT%H%M%S}" if isinstance(until, datetime) else f"UNTIL={until:%Y%m%d}"
            )
        return ";".join(parts)


def occurrences(rule: str, start: Moment, since: Moment | None = None) -> Iterator[Moment]:
    """The days, or wall-clock times, of a repeat that begins at `start`, from `since` on."""
    from dateutil.rrule import rrulestr

    first = wall_clock(start)
    for found in rrulestr(rule, dtstart=first).xafter(wall_clock(since) if since else first, inc=True):
        yield found if isinstance(start, datetime) else found.date()


def moved_to(rule: str, start: Moment, day: date) -> str:
    """The rule of a repeat that now falls on `day`, which is the same rule if it did already."""
    if next((day_of(one) for one in occurrences(rule, start, day)), None) == day:
        return rule
    parts = _parts_of(rule)
    repeat = Repeat(_UNITS[parts["FREQ"]], int(parts.get("INTERVAL", 1)))
    if repeat.unit == "month" and "BYDAY" in parts:
        repeat = repeat._replace(weekdays=(day.weekday(),), nth=(day.day + 6) // 7)
    return repeat.rule(day) + (f";UNTIL={parts['UNTIL']}" if "UNTIL" in parts else "")


def _parts_of(rule: str) -> dict[str, str]:
    return dict(part.split("=", 1) for part in rule.split(";"))


def in_words(rule: str, start: Moment) -> str:
    """Such as "every 2 weeks on Tuesday at 17:00"."""
    parts = _parts_of(rule)
    unit, interval = _UNITS.get(parts["FREQ"], "second"), int(parts.get("INTERVAL", 1))
    words = f"every {interval} {unit}s" if interval > 1 else f"every {unit}"
    if "BYDAY" in parts:
        days = "weekday" if parts["BYDAY"] == "MO,TU,WE,TH,FR" else _weekdays_in_words(parts["BYDAY"])
        words = f"every {days}" if words == "every week" else f"{words} on {days}"
    elif unit == "year":
        words += f" on {start.day} {start:%B}"
    elif "BYMONTHDAY" in parts:
        numbers = [int(number) for number in parts["BYMONTHDAY"].split(",")]
        named = numbers[:1] if "BYSETPOS" in parts else numbers
        words += " on the " + " and ".join("last day" if day == LAST else _ordinal(day) for day in named)
    if isinstance(start, datetime) and unit not in ("hour", "minute"):
        hours = parts.get("BYHOUR", str(start.hour)).split(",")
        words += " at " + " and ".join(f"{int(hour):02}:{start:%M}" for hour in hours)
    if "UNTIL" in parts:
        words += f" until {date.fromisoformat(parts['UNTIL'][:8])}"
    return words


def _by_month_day(days: Sequence[int]) -> str:
    if len(days) == 1 and days[0] > _SHORTEST_MONTH_DAYS:  # a shorter month takes its last day
        return f"BYMONTHDAY={days[0]},{LAST};BYSETPOS=1"
    return f"BYMONTHDAY={','.join(map(str, days))}"


def _weekdays_in_words(codes: str) -> str:
    names = []
    for code in codes.split(","):
        nth, name = code[:-2], _WEEKDAYS[code[-2:]]
        names.append(f"the {_ordinal(int(nth))} {name}" if nth else name)
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _ordinal(number: int) -> str:
    if number == LAST:
        return "last"
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
