"""The times of one event of an iCalendar file: as they are stored, and in words."""

import calendar
import re
from collections import deque
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import islice
from typing import Any, NamedTuple

from aria_cli.documents.content import UnreadableError
from aria_cli.documents.event_times import EventTimes, local, occurrence_name, zone_of

REMEDY = "Correct it in the calendar, and export again."

_UNITS = {"HOURLY": "hour", "DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}
_WEEKDAYS = {d[:2].upper(): f"{d}day" for d in ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun")}
_RULE_PARTS = re.compile(r"FREQ|INTERVAL|WKST|BY(?:DAY|MONTHDAY|YEARDAY|WEEKNO|MONTH|SETPOS|HOUR|MINUTE)")
_ZONE_RULES = re.compile(r"^(?:BEGIN|END|DTSTART|RRULE|RDATE|TZOFFSETFROM|TZOFFSETTO)[:;].*", re.MULTILINE)
_NEVER = 9000  # programs write a year such as 9999 for a series with no end
_UNKNOWN_YEAR = 1604  # Apple's, for a birthday
_FEW_TIMES = 100  # a series of more is stored with its last day, so that nothing has to count from its first
_MOST_COUNTED = 100_000
_MOST_LISTED = 1_000


class Zones(NamedTuple):
    defined: dict[str, str]  # each VTIMEZONE of the file, by its name
    home: str  # the calendar's own


class Times:
    """An event's times, as the clock shows them in the zone of its start."""

    def __init__(self, event: Any, zones: Zones) -> None:
        self._zones = zones.defined
        given = values(event, "DUE" if "DUE" in event else "DTSTART")[0]
        self._timed = isinstance(given.dt, datetime)
        self._zone = self._zone_named(given) if self._timed else None
        if self._zone == "UTC" and zone_of(zones.home):  # Google's way to say where a series keeps its hour
            self._zone = zones.home
        self._start = self._on_clock(given.dt, given)
        ends = [self._on_clock(end.dt, end) - self._start for end in values(event, "DTEND")]
        lengths = [] if "DUE" in event else [length.dt for length in values(event, "DURATION")]
        self._length: timedelta = max(next(iter(ends + lengths), timedelta()), timedelta())
        self._added, self._skipped = (self._listed(values(event, name)) for name in ("RDATE", "EXDATE"))
        self._rule: dict[str, list[str]] = {}
        self._count: int | None = None
        self._until: datetime | None = None
        for rule in values(event, "RRULE")[:1]:
            self._read_rule(rule)

    def start_here(self) -> datetime:
        return self._here(self._start)

    def name_of(self, recurrence_id: Any) -> str:
        """The name of the occurrence that a RECURRENCE-ID means."""
        if not isinstance(recurrence_id.dt, datetime):
            return occurrence_name(recurrence_id.dt)
        return occurrence_name(self._occurrence(recurrence_id).replace(tzinfo=zone_of(self._zone)))

    def skip(self, recurrence_ids: list[Any]) -> None:
        self._skipped |= set(map(self._occurrence, recurrence_ids))

    def end_before(self, recurrence_ids: list[Any], after: Any = None) -> None:
        """End the series before the first of these occurrences that comes `after` another."""
        since = self._occurrence(after) if after else datetime.min  # noqa: DTZ901
        if later := [one for one in map(self._occurrence, recurrence_ids) if after is None or one > since]:
            self._count_out()
            self._until = min(filter(None, [self._until, min(later) - timedelta(seconds=1)]))
            self._added = {one for one in self._added if one <= self._until}
            self._skipped = {one for one in self._skipped if one <= min(later)}

    def go_on_from(self, series: "Times", recurrence_id: Any) -> None:
        """Take over a series from one of its occurrences on, each moved by as much as that one was."""
        first = series._occurrence(recurrence_id)
        if self._timed and series._timed:
            self._start = series._on_clock(self._start.replace(tzinfo=zone_of(self._zone)))
            self._zone = series._zone
        shift = self._start - first
        series._count_out()
        self._added = {one + shift for one in series._added if one > first}
        self._skipped = {one + shift for one in series._skipped if one > first}
        self._until = series._until and series._until + shift
        self._rule = _moved(series._rule, (self._start.date() - first.date()).days)
        if series._rule and not self._rule:
            later = (one for one in series.as_stored().by_rule(first) if one > first)
            self._added |= {one + shift for one in islice(later, _MOST_LISTED)}

    def as_stored(self) -> EventTimes:
        ends = [f"COUNT={self._count}"] if self._count else []
        if self._count and self._count > _FEW_TIMES:
            self._count_out()
            ends = []
        ends += [f"UNTIL={self._until.year:04}{self._until:%m%dT%H%M%S}"] if self._until else []
        stored = EventTimes(
            start=self._start if self._timed else self._start.date(),
            zone=self._zone,
            length=self._length,
            rule=";".join([self._pattern, *ends]) if self._rule else None,
            added=tuple(sorted(self._added)),
            skipped=tuple(sorted(self._skipped)),
        )
        if self._rule and not ends:
            return stored
        starts = [self._until] if self._until else stored.by_rule()
        last = max([self._start, *starts, *self._added]) + self._length
        return stored._replace(last_day=(last + timedelta(days=2)).date())  # in whichever zone the user is

    def in_words(self) -> str:
        """In the user's zone: "Monday 2 March 2026, 10:00 to 11:00"."""
        start, end = self._here(self._start), self._here(self._start + self._length)
        if not self._timed:
            last = end - timedelta(days=1)
            return _day(start) + (f" to {_day(last)}" if last.date() > start.date() else "")
        until = f" to {end:%H:%M}" if end.date() == start.date() else f" to {_day(end)}, {end:%H:%M}"
        return f"{_day(start)}, {start:%H:%M}" + (until if end > start else "")

    def rule_in_words(self) -> str:
        words = []
        if rule := self._rule:
            every, unit = int(rule.get("INTERVAL", [1])[0]), _UNITS[rule["FREQ"][0]]
            words.append(f"every {unit}" if every == 1 else f"every {every} {unit}s")
            if days := list(map(_weekday, rule.get("BYDAY", ()))):
                words.append(f"on {', '.join(days)}")
            words += [f"until {_day(self._until)}"] if self._until else []
            words += [f"{self._count} times"] if self._count else []
        for lead, listed in (
            ("also on", sorted(self._added)[:10]),
            ("except on", sorted(self._skipped)[-10:]),
        ):
            if listed:
                words.append(f"{lead} {', '.join(_day(self._here(moment)) for moment in listed)}")
        return " ".join(words)

    @property
    def _pattern(self) -> str:
        return ";".join(f"{name}={','.join(given)}" for name, given in self._rule.items())

    def _read_rule(self, rule: Any) -> None:
        parts = (part.partition("=") for part in rule.to_ical().decode().upper().split(";"))
        self._rule = {name: given.split(",") for name, _, given in parts if _RULE_PARTS.fullmatch(name)}
        _check(self._rule)
        if not _ever_occurs(self._pattern, self._start):
            self._rule = {}
        elif "COUNT" in rule:
            self._count = max(int(rule["COUNT"][0]), 1)
        elif "UNTIL" in rule and (until := rule["UNTIL"][0]).year < _NEVER:
            is_timed = isinstance(until, datetime)
            self._until = self._on_clock(until) if is_timed else datetime.combine(until, time(23, 59, 59))

    def _count_out(self) -> None:
        """Say when the series ends rather than how often it occurs."""
        count, self._count = self._count, None
        if count and count <= _MOST_COUNTED:
            starts = EventTimes(self._start, None, self._length, self._pattern, (), ()).by_rule()
            last = deque(islice(starts, count), maxlen=1)
            self._until = last[0] if last and last[0].year < _NEVER else None

    def _listed(self, properties: list[Any]) -> set[datetime]:
        return {self._occurrence(given, each.dt) for given in properties for each in given.dts}

    def _occurrence(self, given: Any, moment: Any = None) -> datetime:
        """The start that a property names. A bare day means the event's usual time on it."""
        moment = moment or given.dt
        moment = moment[0] if isinstance(moment, tuple) else moment
        if isinstance(moment, datetime) and self._timed:
            return self._on_clock(moment, given)
        return datetime.combine(moment, self._start.time())

    def _zone_named(self, given: Any) -> str | None:
        if known := getattr(given.dt.tzinfo, "key", None):
            return str(known)
        name = given.params.get("TZID")
        if name is None:
            return "UTC" if given.dt.tzinfo else None
        if name not in self._zones:
            raise UnreadableError(f"Its time zone, {name}, is neither known nor defined.", REMEDY)
        return _nameless(self._zones[name])

    def _on_clock(self, moment: date, given: Any = None) -> datetime:
        if not isinstance(moment, datetime):
            return datetime.combine(moment, time())
        its_zone: tzinfo | None = moment.tzinfo
        if its_zone is None and given is not None and given.params.get("TZID") in self._zones:
            its_zone = zone_of(_nameless(self._zones[given.params["TZID"]]))
        if its_zone is None or not self._timed:
            return moment.replace(tzinfo=None)
        moment, own_zone = moment.replace(tzinfo=its_zone), zone_of(self._zone)
        return (moment.astimezone(own_zone) if own_zone else local(moment)).replace(tzinfo=None)

    def _here(self, on_clock: datetime) -> datetime:
        return local(on_clock.replace(tzinfo=zone_of(self._zone)))


def values(event: Any, name: str) -> list[Any]:
    """The values of a property, which may be given any number of times."""
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]


def _check(rule: dict[str, list[str]]) -> None:
    frequency = rule.get("FREQ", [""])[0]
    minutes = len(set(rule.get("BYMINUTE", [""])))
    each_time = minutes if frequency == "HOURLY" else minutes * len(set(rule.get("BYHOUR", [""])))
    if frequency not in _UNITS or each_time > (1 if frequency == "HOURLY" else 24):
        raise UnreadableError("It repeats more often than hourly, or does not say how often.", REMEDY)
    position = min(abs(int(given)) for given in rule.get("BYSETPOS", ["1"]))
    picks_none = frequency in ("HOURLY", "DAILY") and position > each_time
    if picks_none or int(rule.get("INTERVAL", [1])[0]) < 1:
        raise UnreadableError("Its RRULE cannot be followed.", REMEDY)


def _ever_occurs(pattern: str, start: datetime) -> bool:
    """A rule with no occurrence is searched up to the year 9999, so try it in a like year shortly before."""
    if "BY" not in pattern:
        return True
    like = (calendar.isleap(start.year), calendar.weekday(start.year, 1, 1))
    year = next(y for y in range(9970, 9900, -1) if (calendar.isleap(y), calendar.weekday(y, 1, 1)) == like)
    starts = EventTimes(start.replace(year=year), None, timedelta(), pattern, (), ()).by_rule()
    try:
        return next(starts, None) is not None
    except (ValueError, OverflowError):
        return False


def _moved(rule: dict[str, list[str]], days: int) -> dict[str, list[str]]:
    """The rule of a series whose start has moved by some days. Empty if no rule says that."""
    picks = {name for name in rule if name.startswith("BY")}
    if not picks or (days == 0 and picks.isdisjoint(("BYHOUR", "BYMINUTE"))):
        return rule
    if picks != {"BYDAY"} or rule["FREQ"][0] not in ("DAILY", "WEEKLY"):
        return {}
    week = list(_WEEKDAYS)
    named = {"BYDAY": rule["BYDAY"], "WKST": rule.get("WKST", ["MO"])}
    return rule | {
        name: [week[(week.index(d[-2:]) + days) % 7] for d in given] for name, given in named.items()
    }


def _nameless(zone: str) -> str:
    """A VTIMEZONE with only its rules, since no free text may be stored beside the items."""
    first, *rules = _ZONE_RULES.findall(zone)
    return "\n".join([first, "TZID:own", *rules])


def _day(moment: datetime) -> str:
    if moment.year == _UNKNOWN_YEAR:
        return f"{moment.day} {moment:%B}"
    return f"{moment:%A} {moment.day} {moment:%B %Y}"


def _weekday(code: str) -> str:
    """A code such as 2TU in words: the 2nd Tuesday."""
    number, name = code[:-2].lstrip("+"), _WEEKDAYS[code[-2:]]
    ordinal = {"1": "1st", "2": "2nd", "3": "3rd", "-1": "last"}.get(number, f"{number}th")
    return f"the {ordinal} {name}" if number else name
