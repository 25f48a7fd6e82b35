"""Works out whether a statement belongs on the agenda, and when it is due."""

from datetime import date, datetime, time, timedelta

from aria_cli.claims.schedule import EntryKind, Schedule
from aria_cli.language import recurrence
from aria_cli.language.date_patterns import cue
from aria_cli.language.dates import Period, find_periods, lower
from aria_cli.language.days import moved
from aria_cli.language.moments import Moment, has_passed, wall_clock, zoned
from aria_cli.language.recurrence import Repeat
from aria_cli.language.times import TimeOfDay, Timing, find_timing

_CONTEXT_CHARS = 32
_LONGEST_VAGUE_DAYS = 31  # "next year" is too vague for a day on the agenda
_HALF_A_DAY = timedelta(hours=12)


def schedule_of(text: str, now: datetime, kind: EntryKind, timing: Timing | None = None) -> Schedule | None:
    """The schedule of a task or an appointment. An appointment that names no day or time has none."""
    timing = timing or find_timing(text, now.date())
    lowered = lower(text)
    if repeat := timing.repeat or _implied_repeat(lowered, timing, kind):
        return _repeating(lowered, now, kind, timing, repeat) or (Schedule(kind) if kind == "task" else None)
    if timing.delay is not None:
        return Schedule(kind, zoned(now.replace(microsecond=0) + timing.delay))
    period = _main_period(lowered, timing.periods, now.date())
    day, last = _days(lowered, period, now.date(), kind) if period else (None, None)
    clock = timing.times[0] if timing.times and (day or not period) else None
    if clock and (due := _at(day, clock, now)):
        return Schedule(kind, due, last or _end(due, clock))
    day = day or (now.date() if clock else None)
    return Schedule(kind, day, last) if day or kind == "task" else None


def _before(text: str, period: Period) -> str:
    return text[max(0, period.start - _CONTEXT_CHARS) : period.start]


def _main_period(text: str, periods: list[Period], today: date) -> Period | None:
    """Of several days, the one that the entry is for: "rang today, need to pay by Friday" is for Friday."""

    def rank(period: Period) -> tuple[bool, ...]:
        before = _before(text, period)
        return (
            period.last < today,
            not cue("reminder_before", before),
            not cue("deadline_before", before),
            period.last == today,
            period.first != period.last and not period.ranged,
            bool(cue("purpose_before", before)),
        )

    if cue("reminder_time", text):  # "remind me at 5 to book a table for Friday" is for today
        periods = [period for period in periods if not cue("purpose_before", _before(text, period))]
    return min(periods, key=rank, default=None)


def _days(text: str, period: Period, today: date, kind: EntryKind) -> tuple[date | None, date | None]:
    """The day that the entry is due, and the last day of one that takes several."""
    first, last = period.first, period.last
    if (period.form, last) == ("weekday", today):  # whoever means today says so
        return moved(today, 1, "week"), None
    if first == last:
        return first, None
    before = _before(text, period)
    if kind == "task" or (cue("deadline_before", before) and cue("end", text[period.start : period.stop])):
        if first <= today or cue("end", text[period.start : period.stop]):
            return last, None
        if cue("before", before):
            return first - timedelta(days=1), None
        return last if cue("deadline_before", before) else first, None
    if period.ranged or (last - first).days < _LONGEST_VAGUE_DAYS:
        return first if period.ranged else max(first, min(today, last)), last
    return None, None


def _at(day: date | None, clock: TimeOfDay, now: datetime) -> datetime | None:
    """The time on that day, or with no day the next time it comes. None if that part of today has begun."""
    wall = datetime.combine(day or now.date(), clock.at)
    if clock.zone:
        from zoneinfo import ZoneInfo

        wall = wall.replace(tzinfo=ZoneInfo(clock.zone))
    if has_passed(wall, now) and day in (None, now.date()):
        if clock.guessed and wall.hour < 12 and not has_passed(wall + _HALF_A_DAY, now):
            wall += _HALF_A_DAY
        elif clock.vague and (day or wall.hour >= 12):
            return None
        elif day is None or wall.hour < 5 < 17 < now.hour:  # "tonight at 1" is tomorrow
            wall += timedelta(days=1)
    return datetime.fromtimestamp(wall.timestamp()).astimezone()


def _end(due: datetime, clock: TimeOfDay) -> Moment | None:
    if not clock.until:
        return None
    length = datetime.combine(date.min, clock.until) - datetime.combine(date.min, clock.at)
    return zoned(due + length % timedelta(days=1))


def _implied_repeat(text: str, timing: Timing, kind: EntryKind) -> Repeat | None:
    """A birthday comes every year, and the rent "on the 1st" every month."""
    for period in timing.periods:
        if period.first == period.last:
            words = text[period.start : period.stop]
            if kind != "task" and period.form != "weekday" and cue("yearly", text):
                return Repeat("year")
            if cue("day_alone", words) and cue("monthly", text):
                return Repeat("month")
            if period.form == "weekday" and cue("weekly", text):
                return Repeat("week")
    return None


def _repeating(text: str, now: datetime, kind: EntryKind, timing: Timing, repeat: Repeat) -> Schedule | None:
    """The schedule of a repeat, which starts with its first occurrence from now on."""
    first, last = _bounds(text, timing.periods, now.date())
    if repeat.unit == "year" and not first and kind != "task":
        return None
    first = first or now.date()
    start: Moment = first
    hours: list[int] = []
    if timing.times:
        start = datetime.combine(first, timing.times[0].at)
        hours = sorted({clock.at.hour for clock in timing.times if clock.at.minute == start.minute})
    if repeat.unit in ("hour", "minute"):
        hours = []
        if not timing.times:
            start = wall_clock(now).replace(second=0, microsecond=0) + timedelta(
                **{f"{repeat.unit}s": repeat.interval}
            )
    until = datetime.combine(last, time(23, 59, 59)) if last and isinstance(start, datetime) else last
    # "Every other Tuesday" begins with the next Tuesday, whichever week that is in.
    finder = repeat._replace(interval=1) if repeat.weekdays or repeat.month_days else repeat
    ahead = recurrence.occurrences(finder.rule(first, hours, until), start, now.date())
    due = next((one for one in ahead if not has_passed(one, now)), None)
    return Schedule(kind, due, None, repeat.rule(first, hours, until)) if due else None


def _bounds(text: str, periods: list[Period], today: date) -> tuple[date | None, date | None]:
    """The first and last day of a repeat, where the words name them."""
    first = last = None
    for period in periods:
        if period.ranged or (period.first == today < period.last):
            first, last = first or period.first, period.last
        elif cue("until_before", _before(text, period)):
            last = period.last
        else:
            first = first or period.first
    if not last and (length := cue("length", text)):
        for period in find_periods(f"in {length[0].split(maxsplit=1)[1]}", first or today):
            last = period.last - timedelta(days=1)
    return first, last
