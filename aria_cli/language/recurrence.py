"""Repeats as RRULEs: making one, finding its occurrences, and saying it in words.

Occurrences are worked out on the wall clock, so they keep their time of day across daylight saving.
"""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from aria_cli.language.days import WORKING_DAYS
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
_WORKING_CODES = "MO,TU,WE,TH,FR"
_SHORTEST_MONTH_DAYS = 28
LAST = -1


class Repeat(NamedTuple):
    """How something recurs, as far as the words say."""

    unit: str
    interval: int = 1
    weekdays: tuple[int, ...] = ()  # Monday is 0
    nth: tuple[int, ...] = ()  # which of those days in the month; negative ones count from its end
    month_days: tuple[int, ...] = ()  # likewise
    months: tuple[int, ...] = ()
    times: tuple[time, ...] = ()  # in order
    until: Moment | None = None

    def rule(self, start: date) -> str:
        """The RRULE, with what the words left open taken from `start`. Raises ValueError if there is none."""
        parts = {"FREQ": _FREQUENCIES[self.unit], "INTERVAL": str(self.interval) if self.interval > 1 else ""}
        parts |= self._days(start)
        if len(self.times) > 1:
            if "BYSETPOS" in parts:
                raise ValueError("the positions are taken")
            hours, minutes = (
                sorted({one.hour for one in self.times}),
                sorted({one.minute for one in self.times}),
            )
            parts |= {"BYHOUR": _listed(hours), "BYMINUTE": _listed(minutes) if len(minutes) > 1 else ""}
            grid = [time(hour, minute) for hour in hours for minute in minutes]
            if len(grid) > len(self.times):  # positions count within the unit, which must then be a day
                if self.unit != "day" and (self.unit, self.interval) != ("week", 1):
                    raise ValueError("too uneven")
                parts |= {"FREQ": "DAILY", "BYSETPOS": _listed(grid.index(one) + 1 for one in self.times)}
        if self.until:
            parts["UNTIL"] = f"{self.until:%Y%m%d}" + ("T235959" if self.times else "")
        return ";".join(f"{name}={value}" for name, value in parts.items() if value)

    def _days(self, start: date) -> dict[str, str]:
        if self.unit == "year":
            leap_day = (start.month, start.day) == (2, 29)
            return {"BYMONTH": str(start.month), "BYMONTHDAY": str(LAST if leap_day else start.day)}
        parts = {}
        if self.nth and self.weekdays == tuple(WORKING_DAYS):
            parts = {"BYDAY": _WORKING_CODES, "BYSETPOS": _listed(self.nth)}
        elif self.weekdays or self.unit == "week":
            days = self.weekdays or [start.weekday()]
            parts = {"BYDAY": _listed(f"{nth or ''}{_CODES[day]}" for nth in self.nth or [0] for day in days)}
        elif self.unit == "month":
            days = self.month_days or (start.day,)
            parts = {"BYMONTHDAY": _listed(days)}
            if len(days) == 1 and days[0] > _SHORTEST_MONTH_DAYS:  # a shorter month takes its last day
                parts = {"BYMONTHDAY": _listed([*days, LAST]), "BYSETPOS": "1"}
        return parts | {"BYMONTH": _listed(self.months)}


def repeat_in(rule: str, start: Moment) -> Repeat:
    """What `Repeat.rule` was made from."""
    parts = dict(part.split("=", 1) for part in rule.split(";"))
    hours, minutes, positions, month_days, months = (
        tuple(int(number) for number in parts.get(f"BY{name}", "").split(",") if number)
        for name in ("HOUR", "MINUTE", "SETPOS", "MONTHDAY", "MONTH")
    )
    codes = [code for code in parts.get("BYDAY", "").split(",") if code]
    weekdays = tuple(sorted({_CODES.index(code[-2:]) for code in codes}))
    nth = tuple(dict.fromkeys(int(code[:-2]) for code in codes if code[:-2]))
    times: tuple[time, ...] = ()
    if isinstance(start, datetime):
        times = tuple(time(h, m) for h in hours or [start.hour] for m in minutes or [start.minute])
    unit, interval = _UNITS.get(parts["FREQ"], "second"), int(parts.get("INTERVAL", 1))
    if positions and hours:
        times = tuple(one for at, one in enumerate(times, 1) if at in positions)
        unit = "week" if weekdays and interval == 1 else unit
    elif positions:
        nth, month_days = positions if weekdays else (), month_days[:1]
    until = date.fromisoformat(parts["UNTIL"][:8]) if "UNTIL" in parts else None
    return Repeat(unit, interval, weekdays, nth, month_days, months, times, until)


def occurrences(rule: str, start: Moment, since: Moment | None = None) -> Iterator[Moment]:
    """The days, or wall-clock times, of a repeat that begins at `start`, from `since` on."""
    from dateutil.rrule import rrulestr

    first = wall_clock(start)
    for found in rrulestr(rule, dtstart=first).xafter(wall_clock(since) if since else first, inc=True):
        yield found if isinstance(start, datetime) else found.date()


def moved_to(rule: str, start: Moment, due: Moment) -> str:
    """The rule of a repeat that now falls on `due`. It keeps its days or times if `due` is among them."""
    repeat, day = repeat_in(rule, start), day_of(due)
    if next((day_of(one) for one in occurrences(rule, start, day)), None) != day:
        nth = ((day.day + 6) // 7,) if repeat.nth and len(repeat.weekdays) == 1 else ()
        months = repeat.months if day.month in repeat.months else ()
        repeat = repeat._replace(
            weekdays=(day.weekday(),) if nth else (), nth=nth, month_days=(), months=months
        )
    if not isinstance(due, datetime):
        repeat = repeat._replace(times=())
    elif due.time() not in repeat.times:
        repeat = repeat._replace(times=(due.time(),))
    if repeat.until and day_of(repeat.until) < day:
        repeat = repeat._replace(until=day)
    return repeat.rule(day)


def shifted(rule: str, start: Moment, new_start: Moment) -> str | None:
    """The rule whose occurrences all lie as far from these as the new start does. None if there is none."""
    repeat = repeat_in(rule, start)
    days = (day_of(new_start) - day_of(start)).days
    times: tuple[time, ...] = (new_start.time(),) if isinstance(new_start, datetime) else ()
    if len(repeat.times) > 1 and times:
        by = wall_clock(new_start) - wall_clock(start)
        moments = [datetime.combine(start, one) + by for one in repeat.times]
        if any(one.date() != day_of(new_start) for one in moments):
            return None
        times = tuple(one.time() for one in moments)
    repeat = repeat._replace(times=times, until=repeat.until and repeat.until + timedelta(days=days))
    if days and repeat.unit != "year":
        # There is no day 0: the day before the first is the last.
        month_days = tuple(d + days - (d > 0 >= d + days) + (d < 0 <= d + days) for d in repeat.month_days)
        near_an_edge = all(abs(day) <= _SHORTEST_MONTH_DAYS for day in (*repeat.month_days, *month_days))
        weeks = {(day + days) // 7 for day in repeat.weekdays}
        if repeat.nth or repeat.months or not near_an_edge or (repeat.interval > 1 and len(weeks) > 1):
            return None
        weekdays = tuple(sorted((day + days) % 7 for day in repeat.weekdays))
        repeat = repeat._replace(weekdays=weekdays, month_days=month_days)
    try:
        return repeat.rule(day_of(new_start))
    except ValueError:
        return None


def in_words(rule: str, start: Moment) -> str:
    """Such as "every 2 weeks on Tuesday at 17:00"."""
    repeat = repeat_in(rule, start)
    words = f"every {repeat.interval} {repeat.unit}s" if repeat.interval > 1 else f"every {repeat.unit}"
    if repeat.weekdays:
        days = _joined(_WEEKDAYS[_CODES[day]] for day in repeat.weekdays)
        if repeat.weekdays == tuple(WORKING_DAYS):
            days = "working day" if repeat.nth else "weekday" if words == "every week" else "weekdays"
        days = f"the {_joined(map(_ordinal, repeat.nth))} {days}" if repeat.nth else days
        words = f"every {days}" if words == "every week" else f"{words} on {days}"
    elif repeat.unit == "year":
        words += f" on {start.day} {start:%B}"
    elif repeat.month_days:
        words += f" on the {_joined(_ordinal(day) + ' day' * (day < 0) for day in repeat.month_days)}"
    if repeat.times and repeat.unit not in ("hour", "minute"):
        words += f" at {_joined(f'{one:%H:%M}' for one in repeat.times)}"
    if repeat.months and repeat.unit != "year":
        others = [month for month in range(1, 13) if month not in repeat.months]
        lead, months = ("except in", others) if len(others) < len(repeat.months) else ("in", [*repeat.months])
        words += f" {lead} {_joined(f'{date(2000, month, 1):%B}' for month in months)}"
    return f"{words} until {repeat.until}" if repeat.until else words


def _listed(values: Iterable[object]) -> str:
    return ",".join(map(str, values))


def _joined(names: Iterable[str]) -> str:
    *others, last = [*names] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _ordinal(number: int) -> str:
    if number < 0:
        return "last" if number == LAST else f"{_ordinal(-number)} last"
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
