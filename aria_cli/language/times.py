"""Finds all that a text says about when: its days, times of day, delay and repeat."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from aria_cli.language.date_patterns import Mention, cue, meaning, mentions
from aria_cli.language.dates import Period, find_periods, lower
from aria_cli.language.days import Fields
from aria_cli.language.recurrence import LAST, Repeat

_READ_CHARS = 1_000  # an entry is short, and the time for longer texts grows with the square
_NOON = 12
_FIRST_MORNING_HOUR = 7  # "at 6" is in the evening, and "at 7" in the morning
_LAST_NIGHT_HOUR = 4
_LONGER_UNITS = {"fortnight": ("week", 2), "quarter": ("month", 3), "halfyear": ("month", 6)}
_WORKING_DAYS, _WEEKEND = (0, 1, 2, 3, 4), (5, 6)
_TIMESTAMP = r"\b\d{4}-\d\d-\d\dt\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:\d\d)?"
_BLANK = "\0"  # stands where words have been read already


class TimeOfDay(NamedTuple):
    at: time
    until: time | None = None
    guessed: bool = False  # nothing said whether it is before or after noon
    vague: bool = False  # a part of the day, such as "evening"
    zone: str | None = None  # the name of a zone, if the words give one


class Timing(NamedTuple):
    periods: list[Period]
    times: list[TimeOfDay]
    delay: timedelta | None  # "in 20 minutes"
    repeat: Repeat | None
    spans: list[tuple[int, int]]  # where the words for all of these stand

    @property
    def is_a_length(self) -> bool:
        """Whether it says how long from now, and names no day."""
        return self.delay is not None or any(period.counted for period in self.periods)


def only_a_time(text: str, today: date) -> Timing | None:
    """What the words say about when, if they say that and nothing else."""
    timing = find_timing(text, today)
    rest = lower(text)
    for start, stop in timing.spans:
        rest = rest[:start] + " " * (stop - start) + rest[stop:]
    return timing if timing.spans and cue("only_joining_words", rest) else None


def find_timing(text: str, today: date, *, terse: bool = True) -> Timing:
    """What the text says about when, looking ahead. `terse` is as for `find_periods`."""
    lowered = re.sub(_TIMESTAMP, _on_the_users_clock, lower(text[:_READ_CHARS]))
    delays = list(mentions(lowered, "delays"))
    rest = _without(lowered, delays)
    clocks = [clock for clock in mentions(rest, "times") if _is_a_time(clock.fields)]
    rest = _without(rest, clocks)
    repeats = list(mentions(rest, "repeats"))
    periods = find_periods(_without(rest, repeats), today, prefer="future", terse=terse)
    days = [(day.start, day.stop) for day in periods] + [(day.start, day.stop) for day in repeats]
    if (terse or repeats) and not clocks:  # a bare number is a time only straight after a day
        rest = _without(rest, [*periods, *repeats]).replace(_BLANK, " ")
        bare = [clock for clock in mentions(rest, "bare_times") if _is_a_time(clock.fields)]
        clocks = [clock for clock in bare if _beside(lowered, clock, days)]
    spans = days + [(found.start, found.stop) for found in (*clocks, *delays)]
    part = None
    if words := _part_of_day(lowered, spans):
        part = time.fromisoformat(words.fields["part"])
        spans.append((words.start, words.stop))
    times = [_time_of_day(clock.fields, part, lowered) for clock in clocks]
    if part and not times:
        times = [TimeOfDay(part, vague=True)]
    return Timing(periods, times, _delay(delays[0].fields) if delays else None, _repeat(repeats), spans)


def _on_the_users_clock(stamp: re.Match[str]) -> str:
    """An ISO 8601 time as a day and a time of day, in as many characters."""
    try:
        return f"{datetime.fromisoformat(stamp[0].upper()).astimezone():%Y-%m-%d %H:%M}".ljust(len(stamp[0]))
    except (ValueError, OverflowError):
        return stamp[0]


def _without(text: str, found: Sequence[Mention | Period]) -> str:
    for one in found:
        text = text[: one.start] + _BLANK * (one.stop - one.start) + text[one.stop :]
    return text


def _beside(text: str, found: Mention, spans: list[tuple[int, int]]) -> bool:
    """Whether the mention is within one of the spans or follows it directly."""
    return any(start <= found.start and not text[stop : found.start].strip(" ,.") for start, stop in spans)


def _part_of_day(text: str, spans: list[tuple[int, int]]) -> Mention | None:
    """Words such as "in the evening" or "Friday evening", though not "parents evening"."""
    for found in mentions(text, "parts_of_day"):
        if "alone" in found.fields or _beside(text, found, spans):
            return found
    return None


def _is_a_time(fields: Fields) -> bool:
    return int(fields["hour"]) <= 24 and int(fields.get("hour2", 0)) <= 24


def _time_of_day(fields: Fields, part: time | None, text: str) -> TimeOfDay:
    hour, half = int(fields["hour"]), fields.get("half")
    until = None
    if "hour2" in fields:
        until = _clock(int(fields["hour2"]), int(fields.get("minute2", 0)), fields.get("half2"))
        if not half and "half2" in fields:  # "2-4pm" is all after noon, but "11-1pm" is not
            half = "pm" if hour % _NOON + _NOON <= until.hour else "am"
    unclear = not half and 0 < hour < _NOON and not fields["hour"].startswith("0")
    guessed = False
    if unclear:
        half = _half_of_day(hour, part, text)
        guessed = half is None
        half = half or ("pm" if hour < _FIRST_MORNING_HOUR else "am")
    minutes = int(fields.get("minute", 0)) + int(fields.get("offset", 0))
    minutes += int(fields.get("past", 0)) - int(fields.get("before", 0))
    at = _clock(hour, minutes, half)
    if until and until <= at and until.hour < _NOON and "half2" not in fields:
        until = _clock(until.hour, until.minute, "pm")
    return TimeOfDay(at, until, guessed, zone=fields.get("zone"))


def _half_of_day(hour: int, part: time | None, text: str) -> str | None:
    if part:
        small_hours = part.hour >= 20 and hour <= _LAST_NIGHT_HOUR
        before_lunch = part.hour == _NOON and hour >= _FIRST_MORNING_HOUR
        return "am" if part.hour < _NOON or small_hours or before_lunch else "pm"
    if cue("late", text):
        return "pm"
    return "am" if cue("early", text) and hour >= _LAST_NIGHT_HOUR else None


def _clock(hour: int, minutes: int, half: str | None) -> time:
    if half and hour <= _NOON:
        hour = hour % _NOON + (_NOON if half.startswith("p") else 0)
    # Midnight is the end of the day that is named.
    total = min(hour * 60 + minutes, 24 * 60 - 1) % (24 * 60)
    return time(*divmod(total, 60))


def _delay(fields: Fields) -> timedelta:
    count = float(fields.get("n") or fields.get("decimal", "1").replace(",", "."))
    minutes = (count + 0.5 if "and_a_half" in fields else count) * float(fields.get("span", 1))
    return timedelta(minutes=minutes + int(fields.get("n2", 0)))


def _repeat(found: list[Mention]) -> Repeat | None:
    """The one repeat that all the mentions describe, as in "every other week, on Tuesdays"."""
    if not found:
        return None
    fields = {name: value for mention in reversed(found) for name, value in mention.fields.items()}
    weekdays = sorted({day for mention in found for day in _weekdays(mention)})
    unit = fields.get("unit") or fields.get("often") or ("week" if weekdays else "day")
    interval = 2 if "other" in fields else int(fields.get("n", 1))
    if "span" in fields:
        minutes = round(interval * float(fields["span"]))
        unit, interval = ("minute", minutes) if minutes % 60 else ("hour", minutes // 60)
    month_days = [int(fields[name]) for name in ("day", "day2") if name in fields]
    if fields.keys() & {"first_day", "last_day"}:
        month_days = [LAST if "last_day" in fields else 1]
    if "annual" in fields:
        unit = "year"
    if unit == "weekend":
        unit, weekdays = "week", weekdays or [_WEEKEND[0]]
    unit, factor = _LONGER_UNITS.get(unit, (unit, 1))
    nth = int(fields["nth"]) if "nth" in fields else None
    if nth or month_days:
        unit = "month"
    elif weekdays and unit in ("day", "month", "year"):
        unit = "week"
    if interval < 1 or not all(day == LAST or 1 <= day <= 31 for day in month_days):
        return None
    return Repeat(unit, interval * factor, tuple(weekdays), nth, tuple(month_days))


def _weekdays(found: Mention) -> list[int]:
    """The days of a list such as "mon, wed and fri", or of a range such as "mon-fri"."""
    if "workdays" in found.fields:
        return list(_WORKING_DAYS)
    words = found.fields.get("days", "")
    names = re.findall("[一二三四五六日天]" if found.language == "zh" else r"\w+", words)
    plain = (
        name if meaning(found.language, "dow", name).isdigit() else name.removesuffix("s") for name in names
    )
    meanings = (meaning(found.language, "dow", name) for name in plain)
    days = list(dict.fromkeys(int(day) for day in meanings if day.isdigit()))
    if len(days) == 2 and cue("through", words):
        return [(days[0] + step) % 7 for step in range((days[1] - days[0]) % 7 + 1)]
    return days
