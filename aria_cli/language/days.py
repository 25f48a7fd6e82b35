"""Calendar arithmetic: from the fields that a date pattern captured to a first and a last day."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

Prefer = Literal["past", "future"]
Fields = dict[str, str]
Days = tuple[date, date]

SATURDAY = 5
WORKING_DAYS = range(SATURDAY)  # holidays are not known
_UNIT_DAYS = {"day": 1, "week": 7, "weekend": 7, "fortnight": 14}
_UNIT_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_LEAP_CYCLE_YEARS = 4


def moved(day: date, count: int, unit: str) -> date:
    """The day `count` units later. The 31st becomes the last day of a shorter month."""
    if unit == "workday":
        step = timedelta(days=1 if count > 0 else -1)
        for _ in range(abs(count)):
            day += step
            while day.weekday() not in WORKING_DAYS:
                day += step
        return day
    if unit in _UNIT_DAYS:
        return day + timedelta(days=count * _UNIT_DAYS[unit])
    first, last = _months(day.year, day.month + count * _UNIT_MONTHS[unit], 1)
    return first.replace(day=min(day.day, last.day))


def resolve(fields: Fields, today: date, prefer: Prefer) -> Days:
    """The days that the fields mean. Raises ValueError if there is no such day."""
    shift = int(fields["shift"]) if "shift" in fields else None
    if "nth" in fields:
        return _nth_of_month(fields, today, prefer, shift)
    if "either" in fields:
        return _day_and_month(fields, today, prefer)
    if "relative" in fields:
        day = moved(today, int(fields["relative"]), "day")
        day = _weeks_on(day, fields)
        return day, day
    if fields.keys() & {"month", "mm", "season", "quarter", "holiday", "year"}:
        return _in_calendar(fields, today, prefer, shift)
    if "weekday" in fields:
        day = _weekday(int(fields["weekday"]), today, prefer, shift, by_week="unit" in fields)
        day = _weeks_on(day, fields)
        return day, day
    if "day" in fields and shift is not None:  # "the 3rd of next month"
        return (moved(today, shift, "month").replace(day=int(fields["day"])),) * 2
    if "day" in fields:
        days = [_months(today.year, today.month + step, 1)[0] for step in range(-2, 3)]
        return _nearest(lambda n: (days[n + 2].replace(day=int(fields["day"])),) * 2, 2, today, prefer)
    return _counted(fields, today, prefer, shift)


def part_of(first: date, last: date, part: str) -> Days:
    """The start, middle, end or one week of a period."""
    third = timedelta(days=(last - first).days // 3)
    if part.isdigit():
        start = min(first + timedelta(weeks=int(part) - 1), last)
        return start, min(start + timedelta(days=6), last)
    return {
        "start": (first, first + third),
        "middle": (first + third, last - third),
        "end": (last - third, last),
        "last_week": (max(first, last - timedelta(days=6)), last),
    }[part]


def _weeks_on(day: date, fields: Fields) -> date:
    if "weeks_on" not in fields:
        return day
    return moved(day, int(fields.get("n", 1)), "fortnight" if fields["weeks_on"] == "fortnight" else "week")


def _nth_of_month(fields: Fields, today: date, prefer: Prefer, shift: int | None) -> Days:
    """Such as the first Monday in April, or the last working day of next month."""
    weekdays = WORKING_DAYS if "workdays" in fields else range(7)
    if "weekday" in fields:
        weekdays = range(int(fields["weekday"]), int(fields["weekday"]) + 1)
    nth = int(fields["nth"])

    def within(year: int, month: int) -> Days:
        first, last = _months(year, month, 1)
        days = [day for n in range(last.day) if (day := first + timedelta(days=n)).weekday() in weekdays]
        if nth > len(days):
            raise ValueError("no such day")
        return (days[nth - 1 if nth > 0 else nth],) * 2

    if "year" in fields:
        return within(int(fields["year"]), int(fields["month"]))
    if "month" in fields:
        return _nearest(lambda step: within(today.year + step, int(fields["month"])), 1, today, prefer)
    if shift is not None:
        return within(today.year, today.month + shift)
    return _nearest(lambda step: within(today.year, today.month + step), 1, today, prefer)


def _day_and_month(fields: Fields, today: date, prefer: Prefer) -> Days:
    """Of the two readings of "5/1", the one that is nearer."""
    rest = {name: value for name, value in fields.items() if name in ("year", "yy")}
    readings = []
    for day, month in (("day", "day2"), ("day2", "day")):
        with suppress(ValueError):
            readings.append(resolve({**rest, "day": fields[day], "mm": fields[month]}, today, prefer))
    return min(readings, key=lambda days: abs(days[0] - today))


def _counted(fields: Fields, today: date, prefer: Prefer, shift: int | None) -> Days:
    """Periods such as last week, two months ago and the next ten days."""
    unit, count = fields["unit"], int(fields.get("n", 1))
    if "back" in fields:
        return moved(today, -count, unit), today
    if "coming" in fields:
        return today, moved(today, count, unit)
    if "rest" in fields:
        return today, _around(today, unit)[1]
    if "ahead" in fields:
        return (moved(moved(today, count, unit), int(fields.get("n2", 0)), "day"),) * 2
    if "ago" in fields:
        day = moved(today, -count, unit)
        return (day - timedelta(days=3), day + timedelta(days=3)) if unit == "week" else _around(day, unit)
    if shift is None and unit == "weekend":
        return _nearest(lambda n: _around(moved(today, n, unit), unit), 1, today, prefer)
    return _around(moved(today, shift or 0, unit), unit)


def _in_calendar(fields: Fields, today: date, prefer: Prefer, shift: int | None) -> Days:
    def in_year(year: int) -> Days:
        if fields.get("holiday", "").startswith("easter"):
            from dateutil.easter import easter

            return (easter(year) + timedelta(days=int(fields["holiday"].removeprefix("easter") or 0)),) * 2
        if "holiday" in fields:
            return (date.fromisoformat(f"{year}-{fields['holiday']}"),) * 2
        if "season" in fields:
            return _months(year, int(fields["season"]), 3)
        if "quarter" in fields:
            return _months(year, 3 * int(fields["quarter"]) - 2, 3)
        if not (month := int(fields.get("month") or fields.get("mm") or 0)):
            if "mm" in fields:
                raise ValueError("month 0")
            return _months(year, 1, 12)
        if not (day := fields.get("day") or fields.get("n")):  # `n` is a day in words
            return _months(year, date(year, month, 1).month, 1)
        days = [date(year, month, int(number)) for number in (day, fields.get("day2", day))]
        return min(days), max(days)

    if "year" in fields or "yy" in fields:
        return in_year(int(fields.get("year") or "20" + fields["yy"]))
    if shift is not None and "unit" in fields:  # "March last year"
        return in_year(today.year + shift)
    if shift == 0:  # "this winter", said in January, began last year
        running = in_year(today.year - 1)
        ended = in_year(today.year)[1] < today and prefer == "future"
        return running if running[1] >= today else in_year(today.year + ended)
    if shift:
        years = [in_year(today.year + step) for step in range(-2, 2)]
        return max(d for d in years if d[1] < today) if shift < 0 else min(d for d in years if d[0] > today)
    return _nearest(lambda step: in_year(today.year + step), _LEAP_CYCLE_YEARS, today, prefer)


def _weekday(weekday: int, today: date, prefer: Prefer, shift: int | None, *, by_week: bool) -> date:
    this_week = today + timedelta(days=weekday - today.weekday())
    if shift is not None and (by_week or shift > 0):
        return moved(this_week, shift, "week")
    if shift is not None and shift < 0:
        return this_week if this_week < today else moved(this_week, -1, "week")
    if shift == 0 and prefer == "past":
        return this_week
    return _nearest(lambda step: (moved(this_week, step, "week"),) * 2, 1, today, prefer)[0]


def _nearest(occurrence: Callable[[int], Days], reach: int, today: date, prefer: Prefer) -> Days:
    """The occurrence that holds today, or else the nearest on the preferred side."""
    steps = range(-reach, reach + 1)
    for step in steps if prefer == "future" else reversed(steps):
        try:
            first, last = occurrence(step)
        except ValueError:  # not in this month or year
            continue
        if last >= today if prefer == "future" else first <= today:
            return first, last
    raise ValueError("no such day")


def _around(day: date, unit: str) -> Days:
    """The whole calendar unit that a day lies in."""
    if unit in _UNIT_MONTHS:
        length = _UNIT_MONTHS[unit]
        return _months(day.year, day.month - (day.month - 1) % length, length)
    if unit in ("day", "workday"):
        return day, day
    monday = day - timedelta(days=day.weekday())
    return monday + timedelta(days=5 * (unit == "weekend")), monday + timedelta(days=_UNIT_DAYS[unit] - 1)


def _months(year: int, month: int, count: int) -> Days:
    first, after = (date(year + (m - 1) // 12, (m - 1) % 12 + 1, 1) for m in (month, month + count))
    return first, after - timedelta(days=1)
