"""From the words for times and parts of the day to times on the clock."""

from datetime import time
from typing import NamedTuple

from aria_cli.language.date_patterns import Mention, cue
from aria_cli.language.days import Fields

_NOON = 12
_FIRST_MORNING_HOUR = 7  # "at 6" is in the evening, and "at 7" in the morning
_LAST_NIGHT_HOUR = 4
_NIGHT = time(20)


class TimeOfDay(NamedTuple):
    at: time
    until: time | None = None
    guessed: bool = False  # nothing said whether it is before or after noon
    vague: bool = False  # a part of the day, such as "evening"
    zone: str | None = None  # the name of a zone, if the words give one
    overnight: bool = False  # in the small hours after the night that is named
    span: tuple[int, int] = (0, 0)


def is_a_time(fields: Fields) -> bool:
    hour = int(fields["hour"])
    contradictory = hour > _NOON and fields.get("half") == "am"
    return hour <= 24 and int(fields.get("hour2", 0)) <= 24 and not contradictory


def times_of_day(text: str, clocks: list[Mention], parts: list[Mention]) -> list[TimeOfDay]:
    """A time for each clock time, read by the part of the day nearest to it, and for each other part."""
    times, explained = [], []
    for clock in clocks:
        part = _part_for(text, clock, parts)
        explained.append(part)
        one = _time_of_day(clock.fields, part and time.fromisoformat(part.fields["part"]), text)
        times.append(one._replace(span=(clock.start, clock.stop)))
    times += [
        TimeOfDay(time.fromisoformat(part.fields["part"]), vague=True, span=(part.start, part.stop))
        for part in parts
        if part not in explained
    ]
    return _ascending(text, sorted(times, key=lambda one: one.span))


def are_listed(text: str, first: tuple[int, int], second: tuple[int, int]) -> bool:
    """Whether only a comma or an "and" stands between two spans."""
    return first[1] <= second[0] and bool(cue("list_gap", text[first[1] : second[0]]))


def _part_for(text: str, clock: Mention, parts: list[Mention]) -> Mention | None:
    def gap(part: Mention) -> str:
        return text[min(clock.stop, part.stop) : max(clock.start, part.start)]

    return min((p for p in parts if not cue("and", gap(p))), key=lambda p: len(gap(p)), default=None)


def _ascending(text: str, times: list[TimeOfDay]) -> list[TimeOfDay]:
    """Times in a list go through the day in order, which settles the half of the day."""
    for at in range(1, len(times)):
        earlier, later = times[at - 1 : at + 1]
        if later.at <= earlier.at and are_listed(text, earlier.span, later.span):
            if later.guessed and later.at.hour < _NOON:
                times[at] = later._replace(at=later.at.replace(hour=later.at.hour + _NOON), guessed=False)
            elif earlier.guessed and earlier.at.hour > _NOON:
                times[at - 1] = earlier._replace(at=earlier.at.replace(hour=earlier.at.hour - _NOON))
    return times


def _time_of_day(fields: Fields, part: time | None, text: str) -> TimeOfDay:
    hour, half = int(fields["hour"]), fields.get("half")
    at_night = bool(part and part >= _NIGHT)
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
    elif hour == _NOON and at_night and not half:
        half = "am"
    minutes = int(fields.get("minute", 0)) + int(fields.get("offset", 0))
    minutes += int(fields.get("past", 0)) - int(fields.get("before", 0))
    if hour == 2 * _NOON and minutes > 0:
        hour, at_night = 0, True
    at = _clock(hour, minutes, half)
    if until and until <= at and until.hour < _NOON and "half2" not in fields:
        until = _clock(until.hour, until.minute, "pm")
    overnight = at_night and at.hour <= _LAST_NIGHT_HOUR + 1
    return TimeOfDay(at, until, guessed, zone=fields.get("zone"), overnight=overnight)


def _half_of_day(hour: int, part: time | None, text: str) -> str | None:
    if part:
        small_hours = part >= _NIGHT and hour <= _LAST_NIGHT_HOUR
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
