"""Works out when a task or an appointment is due, and which of its words about that were not used."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from aria_cli.claims.schedule import EntryKind, Schedule
from aria_cli.language import recurrence
from aria_cli.language.date_patterns import cue
from aria_cli.language.dates import Period, lower
from aria_cli.language.days import moved
from aria_cli.language.moments import Moment, day_of, has_passed, wall_clock, zoned
from aria_cli.language.offsets import Offset
from aria_cli.language.recurrence import Repeat
from aria_cli.language.times import Span, Timing, find_timing
from aria_cli.language.times_of_day import TimeOfDay, are_listed

_CONTEXT_CHARS = 32
_LONGEST_VAGUE_DAYS = 31  # "next year" is too vague for a day on the agenda
_MOST_SKIPPED_DAYS = 366
_HALF_A_DAY = timedelta(hours=12)
_DAY = timedelta(days=1)


class Placement(NamedTuple):
    schedule: Schedule | None
    unread: list[Span]  # not understood, so the entry has no time
    unused: list[Span]  # further days or times, which the entry might as well be for


def schedule_of(text: str, now: datetime, kind: EntryKind, timing: Timing | None = None) -> Schedule | None:
    """The schedule of a task or an appointment. An appointment that names no day or time has none."""
    return placement(text, now, kind, timing).schedule


def placement(text: str, now: datetime, kind: EntryKind, timing: Timing | None = None) -> Placement:
    """The schedule, with the words that it does not account for. What is not understood is not guessed."""
    timing = timing or find_timing(text, now.date())
    if timing.unread:
        return Placement(Schedule(kind), timing.unread, [])
    try:
        schedule, unused = _schedule(lower(text), now, kind, timing)
    except (ValueError, OverflowError):  # the words do not fit together
        return Placement(Schedule(kind), sorted(timing.spans), [])
    return Placement(schedule if schedule.due or kind == "task" else None, [], unused)


def _schedule(text: str, now: datetime, kind: EntryKind, timing: Timing) -> tuple[Schedule, list[Span]]:
    unused: list[Span] = []
    said = text
    if offset := timing.offset:  # its "before" or "after" is not the day's own
        text = text[: offset.start] + " " * (offset.stop - offset.start) + text[offset.stop :]
    timing = timing._replace(periods=_narrowed(text, timing.periods))
    if repeat := timing.repeat or _implied_repeat(text, timing, kind):
        schedule = _repeating(text, now, kind, timing, repeat)
        if timing.repeat and (repeat.weekdays or repeat.month_days or repeat[:2] == ("day", 1)):
            unused = [
                one[:2] for one in timing.periods if one.first == one.last and not _is_a_bound(text, one)
            ]
    elif timing.delay is not None:
        schedule = Schedule(kind, zoned(now.replace(microsecond=0) + timing.delay))
        unused = [period[:2] for period in timing.periods if period.first > day_of(schedule.due or now)]
    else:
        periods = _main_periods(text, timing.periods, now.date())
        if schedule_of_list := _listed(text, now, kind, timing, periods):
            schedule = schedule_of_list
        else:
            schedule = _once(text, now, kind, timing, periods[0] if periods else None)
            unused = [period[:2] for period in periods if period.first != periods[0].first]
            unused += [clock.span for clock in timing.times if clock.at != timing.times[0].at]
    return _offset(said, now, schedule, timing, offset) if offset else schedule, unused


def _narrowed(text: str, periods: list[Period]) -> list[Period]:
    """The periods, with "next month" and "on the 5th" beside it as the one day that they name."""
    for at, pair in enumerate(pairwise(periods)):
        for wide, narrow in (pair, pair[::-1]):
            words = text[narrow.start : narrow.stop]
            is_wide = wide.counted or (wide.first != wide.last and not wide.ranged)
            is_narrow = not narrow.ranged and (narrow.form == "weekday" or cue("day_alone", words))
            if is_wide and is_narrow and cue("within_gap", text[pair[0].stop : pair[1].start]):
                first = wide.first
                if wide.counted:
                    first -= timedelta(days=first.weekday() if narrow.form == "weekday" else first.day - 1)
                named = narrow.first.weekday() if narrow.form == "weekday" else narrow.first.day
                days = (first + n * _DAY for n in range(2 * _LONGEST_VAGUE_DAYS))
                day = next(d for d in days if named == (d.weekday() if narrow.form == "weekday" else d.day))
                return [
                    *periods[:at],
                    Period(pair[0].start, pair[1].stop, day, day, "relative"),
                    *periods[at + 2 :],
                ]
    return periods


def _is_a_bound(text: str, period: Period) -> bool:
    return bool(cue("until_before", _before(text, period)) or cue("start_before", _before(text, period)))


def _once(text: str, now: datetime, kind: EntryKind, timing: Timing, period: Period | None) -> Schedule:
    day, last = _days(text, period, now.date(), kind) if period else (None, None)
    clock = timing.times[0] if timing.times and (day or not period) else None
    if clock and (due := _at(day, clock, now)):
        return Schedule(kind, due, last or _end(due, clock, timing))
    return Schedule(kind, day or (now.date() if clock else None), last)


def _listed(
    text: str, now: datetime, kind: EntryKind, timing: Timing, periods: list[Period]
) -> Schedule | None:
    """A list of days, or of times on one day, as a repeat that ends with the last of them."""
    lists = ([period[:2] for period in periods], [clock.span for clock in timing.times])
    if len(periods) == 1 and (both := periods[0]).ranged and cue("two_days", text[: both.stop]):
        periods = [both._replace(first=day, last=day, ranged=False) for day in (both.first, both.last)]
    if max(len(periods), len(timing.times)) < 2 or any(period.first != period.last for period in periods):
        return None
    if not all(are_listed(text, *pair) for spans in lists for pair in pairwise(spans)):
        return None
    days = [_days(text, period, now.date(), kind)[0] or period.first for period in periods] or [now.date()]
    if all(period.form == "weekday" for period in periods):  # "Tuesday and Thursday" are in that order
        for at in range(1, len(days)):
            days[at] = days[at] if days[at] > days[at - 1] else moved(days[at], 1, "week")
    first, last = min(days), max(days)
    if not timing.times and (last - first).days == len(days) - 1 and kind != "task":
        return Schedule(kind, first, last)
    times = tuple(sorted({clock.at for clock in timing.times}))
    if not periods and has_passed(datetime.combine(first, times[0]), now):
        raise ValueError("today, tomorrow or every day")
    repeat = Repeat(
        "week", weekdays=tuple(sorted({day.weekday() for day in days})), times=times, until=max(days)
    )
    schedule = _from(first, now, kind, repeat._replace(unit="day", weekdays=()) if len(days) == 1 else repeat)
    return replace(schedule, skipped=tuple(sorted({*map(day_of, schedule.occurrences())} - {*days})))


def _offset(text: str, now: datetime, schedule: Schedule, timing: Timing, offset: Offset) -> Schedule:
    """The schedule after "two days before", which may also say when to be reminded of the time named."""
    spans = [span for span in timing.spans if span != offset[:2]]
    named_first = not any(stop > offset.stop for _, stop in spans)
    if schedule.due is None or (named_first and not cue("no_object_after", text[offset.stop :])):
        raise ValueError("it counts from something else")
    due = offset.applied_to(schedule.due)
    if due is None:
        raise ValueError("it needs a time of day")
    if named_first and cue("own_lead_before", text[: offset.start]) and offset.amount < 0 and not offset.part:
        lead = (wall_clock(schedule.due) - wall_clock(due)) // timedelta(minutes=1)
        return replace(schedule, lead_minutes=lead)
    if not schedule.repeats:
        return Schedule(schedule.kind, zoned(due))
    evenly = offset.unit in ("minute", "day", "week", "fortnight") or "YEARLY" in schedule.repeats
    if not (evenly and (shifted := schedule.shifted(due, now))):
        raise ValueError("no rule says that")
    repeat = recurrence.repeat_in(shifted.repeats or "", shifted.due or due)
    if offset.amount > 0 and repeat.interval == 1 and repeat.unit != "year" and not timing.periods:
        return replace(shifted, due=_from(now.date(), now, shifted.kind, repeat).due)  # after one just gone
    return shifted


def _before(text: str, period: Period) -> str:
    return text[max(0, period.start - _CONTEXT_CHARS) : period.start]


def _main_periods(text: str, periods: list[Period], today: date) -> list[Period]:
    """Of several days, those that the entry is for: "rang today, need to pay by Friday" is for Friday."""

    def rank(period: Period) -> tuple[bool, ...]:
        before = _before(text, period)
        return (
            period.last < today,
            not cue("reminder_before", before),
            not cue("deadline_before", before),
            period.last == today,
            period.first != period.last and not period.ranged,
            bool(cue("purpose_before", before) or cue("possessive_after", text[period.stop :])),
        )

    if cue("reminder_time", text):  # "remind me at 5 to book a table for Friday" is for today
        periods = [period for period in periods if not cue("purpose_before", _before(text, period))]
    ranks = [rank(period) for period in periods]
    for at in range(1, len(periods)):  # the days of a list stand or fall together
        if are_listed(text, periods[at - 1][:2], periods[at][:2]) and ranks[at][-2] == ranks[at - 1][-2]:
            ranks[at] = ranks[at - 1] if periods[at - 1].last >= today else ranks[at]
    return [period for period, one in zip(periods, ranks, strict=True) if one == min(ranks)]


def _days(text: str, period: Period, today: date, kind: EntryKind) -> tuple[date | None, date | None]:
    """The day that the entry is due, and the last day of one that takes several."""
    first, last = period.first, period.last
    before = _before(text, period)
    if cue("after_before", before):
        return last + _DAY, None
    if (period.form, last) == ("weekday", today):  # whoever means today says so
        return moved(today, 1, "week"), None
    if first == last:
        return first, None
    if kind == "task" or (cue("deadline_before", before) and cue("end", text[period.start : period.stop])):
        if first <= today or cue("end", text[period.start : period.stop]):
            return last, None
        if cue("before", before):
            return first - _DAY, None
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
    is_today = day in (None, now.date())
    if clock.overnight and (has_passed(wall, now) or not is_today):
        wall += _DAY
    elif has_passed(wall, now) and is_today:
        if clock.guessed and wall.hour < 12 and not has_passed(wall + _HALF_A_DAY, now):
            wall += _HALF_A_DAY
        elif clock.vague and (day or wall.hour >= 12):
            return None
        elif day is None:
            wall += _DAY
    return datetime.fromtimestamp(wall.timestamp()).astimezone()


def _end(due: datetime, clock: TimeOfDay, timing: Timing) -> Moment | None:
    if clock.until:
        length = datetime.combine(date.min, clock.until) - datetime.combine(date.min, clock.at)
        return zoned(due + length % _DAY)
    minutes, unit = timing.length or (0, "")
    return zoned(due + timedelta(minutes=minutes)) if unit == "minute" else None


def _implied_repeat(text: str, timing: Timing, kind: EntryKind) -> Repeat | None:
    """A birthday comes every year, and the rent "on the 1st" every month."""
    for period in timing.periods:
        if kind == "task" and period.ranged and period.form == "weekday" and timing.times:
            days = range(
                period.first.weekday(), period.first.weekday() + (period.last - period.first).days + 1
            )
            return Repeat("week", weekdays=tuple(sorted({day % 7 for day in days})))
        if period.first == period.last:
            words = text[period.start : period.stop]
            if kind != "task" and period.form != "weekday" and cue("yearly", text):
                return Repeat("year")
            if cue("day_alone", words) and cue("monthly", text):
                return Repeat("month")
            if period.form == "weekday" and cue("weekly", text):
                weekdays = {one.first.weekday() for one in timing.periods if one.form == "weekday"}
                return Repeat("week", weekdays=tuple(sorted(weekdays)))
    return None


def _repeating(text: str, now: datetime, kind: EntryKind, timing: Timing, repeat: Repeat) -> Schedule:
    """The schedule of a repeat, which starts with its first occurrence from now on."""
    periods = [one for one in timing.periods if timing.repeat or not repeat.weekdays or one.form != "weekday"]
    first, last = _bounds(text, periods, now.date(), repeat)
    if repeat.unit == "year" and not first and kind != "task":
        return Schedule(kind)
    first = first or now.date()
    count, unit = timing.length or (0, "")
    if unit not in ("", "minute", "time"):
        last = last or moved(first, count, unit) - _DAY
    if repeat.unit in ("hour", "minute"):
        one_day = next(
            (one.first for one in periods if one.first == one.last and not _is_a_bound(text, one)), None
        )
        repeat = _by_the_hour(text, repeat._replace(until=last or one_day), timing, now)
    else:
        repeat = repeat._replace(times=tuple(sorted({clock.at for clock in timing.times})), until=last)
    if timing.times and timing.times[0].overnight and len(repeat.times) == 1 and not repeat.nth:
        repeat = repeat._replace(weekdays=tuple(sorted((day + 1) % 7 for day in repeat.weekdays)))
    if timing.times and timing.times[0].zone:
        raise ValueError("a repeat follows the user's clock")
    schedule = _from(first, now, kind, repeat)
    skipped = {
        period.first + timedelta(days=n)
        for period in timing.skipped
        for n in range(min((period.last - period.first).days + 1, _MOST_SKIPPED_DAYS))
    }
    if skipped:
        coming = takewhile(lambda day: day <= max(skipped), map(day_of, schedule.occurrences()))
        schedule = replace(schedule, skipped=tuple(sorted(skipped.intersection(coming))))
    if unit == "time" and count and schedule.due:
        until = day_of([*islice(schedule.occurrences(), count)][-1])
        schedule = replace(schedule, repeats=repeat._replace(until=until).rule(first))
    if not (due := next(schedule.occurrences(), None)):
        raise ValueError("nothing is left")
    return replace(schedule, due=due)


def _by_the_hour(text: str, repeat: Repeat, timing: Timing, now: datetime) -> Repeat:
    """A repeat within the day. Between two times it is daily, at each of its steps; up to one, today's."""
    step = timedelta(**{f"{repeat.unit}s": repeat.interval})
    clocks, (minutes, unit) = timing.times, timing.length or (0, "")
    minute = wall_clock(now).replace(second=0, microsecond=0)
    begin, end = (clocks[0].at, clocks[0].until) if clocks else ((minute + step).time(), None)
    if len(clocks) > 1:
        end = clocks[1].at
    elif clocks and cue("until_before", text[: clocks[0].span[0]]):
        begin, end, repeat = (minute + step).time(), begin, repeat._replace(until=repeat.until or now.date())
    elif unit == "minute":
        end = ((datetime.combine(minute, begin) if clocks else minute) + timedelta(minutes=minutes)).time()
        repeat = repeat._replace(until=repeat.until or now.date())
    if end is None:
        return repeat._replace(times=(begin,))
    start, stop = (datetime.combine(date.min, one) for one in (begin, end))
    if stop <= start:
        raise ValueError("it ends before it starts")
    times = tuple((start + n * step).time() for n in range((stop - start) // step + 1))
    return repeat._replace(unit="week" if repeat.weekdays else "day", interval=1, times=times)


def _from(first: date, now: datetime, kind: EntryKind, repeat: Repeat) -> Schedule:
    start: Moment = datetime.combine(first, repeat.times[0]) if repeat.times else first
    # "Every other Tuesday" begins with the next Tuesday, whichever week that is in.
    names_days = (repeat.weekdays or repeat.month_days) and repeat.unit in ("week", "month")
    finder = repeat._replace(interval=1) if names_days else repeat
    ahead = recurrence.occurrences(finder.rule(first), start, now.date())
    due = next((one for one in ahead if not has_passed(one, now)), None)
    if due is None:
        raise ValueError("it is over")
    return Schedule(kind, due, None, repeat.rule(first))


def _bounds(text: str, periods: list[Period], today: date, repeat: Repeat) -> tuple[date | None, date | None]:
    """The first and last day of a repeat, where the words name them."""
    first = last = None
    for period in periods:
        before = _before(text, period)
        if cue("until_before", before):
            last = period.last
        elif period.first == period.last or (cue("start_before", before) and not period.ranged):
            first = first or (period.last + _DAY if cue("after_before", before) else period.first)
        else:
            first, last = first or max(period.first, today), None if repeat.unit == "year" else period.last
    return first, last
