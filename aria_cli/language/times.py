"""Finds all that a text says about when: its days, times of day, delay, repeat, exceptions and offset."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from aria_cli.language import repeats
from aria_cli.language.date_patterns import Mention, cue, mentions
from aria_cli.language.dates import Period, find_periods, lower
from aria_cli.language.days import Fields
from aria_cli.language.offsets import Offset, find_offsets
from aria_cli.language.recurrence import Repeat
from aria_cli.language.times_of_day import TimeOfDay, are_listed, is_a_time, times_of_day

Span = tuple[int, int]

_READ_CHARS = 1_000  # an entry is short, and the time for longer texts grows with the square
_TIMESTAMP = r"\b\d{4}-\d\d-\d\dt\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:\d\d)?"
_BLANK = "\0"  # stands where words have been read already


class Timing(NamedTuple):
    periods: list[Period]
    times: list[TimeOfDay]
    delay: timedelta | None  # "in 20 minutes"
    repeat: Repeat | None
    spans: list[Span]  # where the words for all of this stand
    clock_spans: list[Span]  # those of them that give the times of day
    skipped: list[Period]  # the days on which the repeat is left out
    offset: Offset | None
    length: tuple[int, str] | None  # how long it goes on: a number of minutes, times, days or other units
    unread: list[Span]  # words about the time that were not understood

    @property
    def is_a_length(self) -> bool:
        """Whether it says how long from now, and names no day."""
        return self.delay is not None or any(period.counted for period in self.periods)


def find_timing(text: str, today: date, *, terse: bool = True) -> Timing:
    """What the text says about when, looking ahead. `terse` is as for `find_periods`."""
    lowered = _plain(text[:_READ_CHARS])
    offsets = find_offsets(lowered)
    rest = _without(lowered, _spans(offsets))
    delays = list(mentions(rest, "delays"))
    rest = _without(rest, _spans(delays))
    clocks = [clock for clock in mentions(rest, "times") if is_a_time(clock.fields)]
    rest = _without(rest, _spans(clocks))
    exceptions = repeats.find_exceptions(rest, today)
    excepted = [(exceptions.start, exceptions.stop)] if exceptions else []
    rest = _without(rest, excepted)
    recurring = list(mentions(rest, "repeats"))
    rest = _without(rest, _spans(recurring))
    lengths = [one for one in mentions(rest, "lengths") if recurring or (clocks and "span" in one.fields)]
    periods = find_periods(_without(rest, _spans(lengths)), today, prefer="future", terse=terse)
    days = [*_spans(periods), *_spans(recurring), *excepted, *_spans(lengths)]
    rest = _without(rest, days)
    if terse or recurring:
        clocks = _with_bare_times(lowered, rest, clocks, days)
    spans = [*days, *_spans(clocks), *_spans(delays)]
    parts = _parts_of_day(lowered, spans, offsets, several=bool(recurring))
    spans += [*_spans(parts), *_spans(offsets)]
    times = times_of_day(_without(lowered, [*excepted, *_spans(recurring)]), clocks, parts)

    unread = _spans(mentions(_without(lowered, spans), "unread")) + _spans(offsets[1:])
    repeat = repeats.repeat_of(recurring) if recurring else None
    if repeat and exceptions:
        repeat = repeats.less(repeat, exceptions)
    if recurring and not (
        repeat and _as_often_as_said(recurring, repeat, times) and _share_times(recurring, times)
    ):
        unread += _spans(recurring) + excepted
    elif exceptions and not recurring and not (periods or times):
        unread += excepted
    return Timing(
        periods,
        times,
        _delay(delays[0].fields) if delays else None,
        repeat,
        spans,
        _spans([*clocks, *parts]),
        exceptions.periods if exceptions else [],
        offsets[0] if offsets else None,
        _length(lengths[0].fields) if lengths else None,
        sorted(unread),
    )


def only_a_time(text: str, today: date) -> Timing | None:
    """What the words say about when, if they say that and nothing else."""
    timing = find_timing(text, today)
    is_all = timing.spans and not timing.unread and cue("only_joining_words", other_words(text, timing))
    return timing if is_all else None


def other_words(text: str, timing: Timing) -> str:
    """The text in lower case, with spaces where it speaks of when."""
    return _without(_plain(text), timing.spans).replace(_BLANK, " ")


def _plain(text: str) -> str:
    return re.sub(_TIMESTAMP, _on_the_users_clock, lower(text).replace(_BLANK, " "))


def _on_the_users_clock(stamp: re.Match[str]) -> str:
    """An ISO 8601 time as a day and a time of day, in as many characters."""
    try:
        return f"{datetime.fromisoformat(stamp[0].upper()).astimezone():%Y-%m-%d %H:%M}".ljust(len(stamp[0]))
    except (ValueError, OverflowError):
        return stamp[0]


def _spans(found: Iterable[Mention | Period | Offset]) -> list[Span]:
    return [(one.start, one.stop) for one in found]


def _without(text: str, spans: Iterable[Span]) -> str:
    for start, stop in spans:
        text = text[:start] + _BLANK * (stop - start) + text[stop:]
    return text


def _follows(text: str, found: Mention, spans: list[Span]) -> bool:
    """Whether the mention is within one of the spans or follows it directly."""
    return any(start <= found.start and not text[stop : found.start].strip(" ,.") for start, stop in spans)


def _with_bare_times(text: str, rest: str, clocks: list[Mention], days: list[Span]) -> list[Mention]:
    """A bare number is a time only straight beside a day, or in a list of times."""
    if not clocks:
        bare = mentions(rest.replace(_BLANK, " "), "bare_times")
        clocks = [one for one in bare if is_a_time(one.fields) and _follows(text, one, days)]
    if not clocks:
        leading = (one for one in mentions(rest, "leading_times") if is_a_time(one.fields))
        clocks = [one for one in leading if not cue("numbered_before", text[: one.start])]
    for one in mentions(_without(rest, _spans(clocks)), "listed_times") if clocks else ():
        if is_a_time(one.fields) and any(are_listed(text, span, one[:2]) for span in _spans(clocks)):
            clocks = [*clocks, one]
    return sorted(clocks, key=lambda one: one.start)


def _parts_of_day(text: str, spans: list[Span], offsets: list[Offset], *, several: bool) -> list[Mention]:
    """Words such as "in the evening" or "Friday evening", though not "parents evening"."""
    parts: list[Mention] = []
    for found in mentions(text, "parts_of_day"):
        if any(offset.start <= found.start and found.stop <= offset.stop for offset in offsets):
            continue
        is_a_part = "alone" in found.fields or _follows(text, found, spans)
        if not parts:
            parts += [found] if is_a_part else []
        elif several and (
            are_listed(text, parts[-1][:2], found[:2])
            or (is_a_part and cue("and", text[parts[-1].stop : found.start]))
        ):
            parts.append(found)
    return parts


def _as_often_as_said(recurring: list[Mention], repeat: Repeat, times: list[TimeOfDay]) -> bool:
    """Whether "twice a day" comes with two times, and "three times a week" with three days."""
    named = {"day": times, "week": repeat.weekdays, "month": repeat.month_days or repeat.nth}
    counts = (one.fields["times"] for one in recurring if "times" in one.fields)
    return all(int(count) == len(named.get(repeat.unit, ())) for count in counts)


def _share_times(recurring: list[Mention], times: list[TimeOfDay]) -> bool:
    """False of "Mondays at 9 and Fridays at 4", where the days have different times."""
    starts = [one.start for one in recurring if one.fields.keys() & {"days", "workdays", "weekends"}]
    between = any(starts[0] < clock.span[0] < starts[-1] for clock in times) if starts else False
    return not between or len({clock.at for clock in times}) == 1


def _delay(fields: Fields) -> timedelta:
    count = float(fields.get("n") or fields.get("decimal", "1").replace(",", "."))
    minutes = (count + 0.5 if "and_a_half" in fields else count) * float(fields.get("span", 1))
    return timedelta(minutes=minutes + int(fields.get("n2", 0)))


def _length(fields: Fields) -> tuple[int, str]:
    count = int(fields.get("n", 1))
    return (
        (count * int(fields["span"]), "minute") if "span" in fields else (count, fields.get("unit", "time"))
    )
