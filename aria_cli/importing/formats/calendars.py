"""Calendars in iCalendar: each event becomes a document, with the times at which it takes place."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cached_property, partial
from itertools import islice
from typing import Any

import icalendar

from aria_cli import limits
from aria_cli.decoding import decode
from aria_cli.documents.content import Content, Passage, UnreadableError
from aria_cli.documents.event_times import EventTimes, zone_of
from aria_cli.importing.formats import tables
from aria_cli.importing.formats.members import Member, check_whole, components, property_in

_REMEDY = "Correct it in the calendar, and export again."
_UNITS = {"HOURLY": "hour", "DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}
_WEEKDAYS = {d[:2].upper(): f"{d}day" for d in ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun")}
_RULE_PARTS = re.compile(
    r"FREQ|INTERVAL|COUNT|WKST|BY(?:DAY|MONTHDAY|YEARDAY|WEEKNO|MONTH|SETPOS|HOUR|MINUTE)"
)
_ZONE_RULES = re.compile(r"^(?:BEGIN|END|DTSTART|RRULE|RDATE|TZOFFSETFROM|TZOFFSETTO)[:;].*", re.MULTILINE)
_TIMES = ("DTSTART", "DTEND", "DUE", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
_MOST_ATTENDEES = 20
_MOST_COUNTED = 5_000  # of a series with more occurrences, the last day is not worked out


def members(data: bytes, encoding: str | None) -> Iterator[Member]:
    """The events, to-dos and journal entries of a file. A changed occurrence is an event of its own."""
    # A folded line may be cut within a character, so lines are joined before they are decoded.
    text = decode(re.sub(rb"\r?\n[ \t]", b"", data), encoding)
    if not re.search(r"(?im)^END:VCALENDAR", text):
        raise UnreadableError("It is cut off, or is not a calendar.", "Export it again, as iCalendar.")
    # Programs stamp each event with the time of the export, which is no change.
    events = list(components(re.sub(r"(?im)^DTSTAMP[:;].*\n", "", text), "VEVENT", "VTODO", "VJOURNAL"))
    limits.check("It", len(events), limits.RECORDS, "events", "Export the calendar in several files.")
    zones = {property_in(zone, "TZID").replace("\\", ""): zone for zone in components(text, "VTIMEZONE")}
    home_zone = property_in(text, "X-WR-TIMEZONE")
    changes: dict[str, list[str]] = defaultdict(list)
    for event in events:
        if changed := property_in(event, "RECURRENCE-ID"):
            changes[property_in(event, "UID")].append(changed)
    for number, event in enumerate(events, 1):
        uid, changed = property_in(event, "UID"), property_in(event, "RECURRENCE-ID")
        moved = [] if changed or not uid else changes.get(uid, [])
        name = property_in(event, "SUMMARY").rpartition(":")[2][:60]
        yield Member(
            f"Event {number:,}" + (f" ({name})" if name else ""),
            f"{uid} {changed}".strip() if uid else "",
            "\n".join([event, home_zone, *moved]).encode(errors="replace"),
            partial(_read, event, moved, zones, home_zone),
        )


def _read(text: str, moved: list[str], zones: dict[str, str], home_zone: str) -> Content:
    check_whole(text)
    # An occurrence that has an event of its own is one that this event skips.
    head, _, rest = text.partition("\n")
    skips = [f"EXDATE{'' if start.startswith(';') else ':'}{start}" for start in moved]
    with warnings.catch_warnings(action="ignore"):
        event = icalendar.Component.from_ical("\n".join([head, *skips, rest]))
    for name, _ in event.errors:
        if name in _TIMES:
            raise UnreadableError(f"Its {name} cannot be read.", _REMEDY)
    is_event = event.name == "VEVENT"
    if is_event and "DTSTART" not in event:
        raise UnreadableError("It has no start.", _REMEDY)
    times = _Times(event, zones, home_zone) if "DTSTART" in event or "DUE" in event else None
    title, status = _text(event, "SUMMARY") or "Untitled event", _text(event, "STATUS").lower()
    about = {
        {"VTODO": "To do", "VJOURNAL": "Journal"}.get(event.name or "", "Event"): title,
        "Status": "" if status == "confirmed" else status,
        "When": times.in_words() if times else "",
        "Repeats": times.rule_in_words() if times else "",
        "Where": _text(event, "LOCATION"),
        "Organiser": _people(event, "ORGANIZER"),
        "With": _people(event, "ATTENDEE"),
        "Link": _text(event, "URL"),
    }
    row = tables.labelled(list(about), list(about.values()))
    return Content(
        [Passage(f"{row}\n\n{_description(event)}".strip(), " ".join(title.split())[:120])],
        title,
        times.start_here() if times else None,
        tags=tuple(str(tag) for given in _all(event, "CATEGORIES") for tag in given.cats if tag),
        kind="event",
        times=times.as_stored() if times and is_event and status != "cancelled" else None,
    )


class _Times:
    """An event's times, as the clock shows them in the zone of its start."""

    def __init__(self, event: Any, zones: dict[str, str], home_zone: str) -> None:
        self._event = event
        self._zones = zones
        given = _all(event, "DUE" if "DUE" in event else "DTSTART")[0]
        self._rule = next(iter(_all(event, "RRULE")), None)
        self._timed = isinstance(given.dt, datetime)
        self._zone = self._zone_named(given) if self._timed else None
        if self._zone == "UTC" and home_zone:  # Google's way to say where a series keeps its hour
            self._zone = home_zone if zone_of(home_zone) else self._zone
        self._start = self._on_clock(given.dt, given)

    def start_here(self) -> datetime:
        return self._here(self._start)

    def as_stored(self) -> EventTimes:
        stored = EventTimes(
            start=self._start if self._timed else self._start.date(),
            zone=self._zone,
            length=max(self._end - self._start, timedelta()),
            rule=self._rule_text(),
            added=self._listed("RDATE"),
            skipped=self._listed("EXDATE"),
        )
        if stored.rule and "COUNT=" not in stored.rule and "UNTIL=" not in stored.rule:
            return stored if any(islice(stored.by_rule(), 1)) else stored._replace(rule=None)
        starts = list(islice(stored.by_rule(), _MOST_COUNTED + 1))
        if len(starts) > _MOST_COUNTED:
            return stored
        ends = max([self._start, *starts, *stored.added]) + stored.length
        last_day = (ends + timedelta(days=2)).date()  # in whichever zone the user is
        return stored._replace(rule=stored.rule if starts else None, last_day=last_day)

    def in_words(self) -> str:
        """In the user's zone: "Monday 2 March 2026, 10:00 to 11:00"."""
        start, end = self._here(self._start), self._here(self._end)
        if not self._timed:
            last = end - timedelta(days=1)
            return _day(start) + (f" to {_day(last)}" if last > start else "")
        until = f" to {end:%H:%M}" if end.date() == start.date() else f" to {_day(end)}, {end:%H:%M}"
        return f"{_day(start)}, {start:%H:%M}" + (until if end > start else "")

    def rule_in_words(self) -> str:
        words = []
        if rule := self._rule:
            every, unit = int(rule.get("INTERVAL", [1])[0]), self._unit
            words.append(f"every {unit}" if every == 1 else f"every {every} {unit}s")
            if days := [_weekday(str(day)) for day in rule.get("BYDAY", ())]:
                words.append(f"on {', '.join(days)}")
            words += [f"until {_day(self._on_clock(until))}" for until in rule.get("UNTIL", ())]
            words += [f"{count} times" for count in rule.get("COUNT", ())]
        for lead, name in (("also on", "RDATE"), ("except on", "EXDATE")):
            if days := [_day(self._here(moment)) for moment in self._listed(name)[-10:]]:
                words.append(f"{lead} {', '.join(days)}")
        return " ".join(words)

    @property
    def _unit(self) -> str:
        assert self._rule
        if unit := _UNITS.get(str(self._rule.get("FREQ", [""])[0])):
            return unit
        raise UnreadableError("It repeats more often than hourly, or does not say how often.", _REMEDY)

    @cached_property
    def _end(self) -> datetime:
        for given in _all(self._event, "DTEND"):
            return self._on_clock(given.dt, given)
        length = next((given.dt for given in _all(self._event, "DURATION")), timedelta())
        return self._start + length if "DUE" not in self._event else self._start

    def _rule_text(self) -> str | None:
        if not self._rule:
            return None
        if int(self._rule.get("INTERVAL", [1])[0]) < 1:
            raise UnreadableError("Its RRULE cannot be read.", _REMEDY)
        written = self._rule.to_ical().decode().split(";")
        parts = [part for part in written if _RULE_PARTS.fullmatch(part.partition("=")[0])]
        for until in self._rule.get("UNTIL", ()) if "COUNT" not in self._rule else ():
            end = self._on_clock(until) if isinstance(until, datetime) else datetime.combine(until, time.max)
            parts.append(f"UNTIL={end:%Y%m%dT%H%M%S}")
        return ";".join(parts)

    def _listed(self, name: str) -> tuple[datetime, ...]:
        """The starts that a property lists. A bare day means the event's usual time on it."""
        found = set()
        for given in _all(self._event, name):
            for each in given.dts:
                moment = each.dt[0] if isinstance(each.dt, tuple) else each.dt
                if isinstance(moment, datetime) and self._timed:
                    found.add(self._on_clock(moment, given))
                else:
                    found.add(datetime.combine(moment, self._start.time()))
        return tuple(sorted(found))

    def _zone_named(self, given: Any) -> str | None:
        if known := getattr(given.dt.tzinfo, "key", None):
            return str(known)
        name = given.params.get("TZID")
        if name is None:
            return "UTC" if given.dt.tzinfo else None
        if name not in self._zones:
            raise UnreadableError(f"Its time zone, {name}, is neither known nor defined.", _REMEDY)
        return _nameless(self._zones[name])

    def _on_clock(self, moment: date, given: Any = None) -> datetime:
        if not isinstance(moment, datetime):
            return datetime.combine(moment, time())
        its_zone: tzinfo | None = moment.tzinfo
        if its_zone is None and given is not None and given.params.get("TZID") in self._zones:
            its_zone = zone_of(_nameless(self._zones[given.params["TZID"]]))
        if its_zone is None or not self._timed:
            return moment.replace(tzinfo=None)
        return moment.replace(tzinfo=its_zone).astimezone(zone_of(self._zone)).replace(tzinfo=None)

    def _here(self, on_clock: datetime) -> datetime:
        return on_clock.replace(tzinfo=zone_of(self._zone)).astimezone()


def _nameless(zone: str) -> str:
    """A VTIMEZONE with only its rules, since no free text may be stored beside the items."""
    first, *rules = _ZONE_RULES.findall(zone)
    return "\n".join([first, "TZID:own", *rules])


def _all(event: Any, name: str) -> list[Any]:
    """The values of a property, which may be given any number of times."""
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]


def _text(event: Any, name: str) -> str:
    return next((str(value).strip() for value in _all(event, name)), "")


def _description(event: Any) -> str:
    text = _text(event, "DESCRIPTION")
    if re.search(r"<(?:br|p|a href|b|ul|html)\b[^<>]*>", text):  # as Google writes it
        from aria_cli.importing.formats import html

        return html.read(text.replace("\n", "<br>")).text
    return text


def _people(event: Any, name: str) -> str:
    people = _all(event, name)[:_MOST_ATTENDEES]
    return ", ".join(str(one.params.get("CN") or re.sub("(?i)^mailto:", "", one)) for one in people)


def _day(moment: datetime) -> str:
    return f"{moment:%A} {moment.day} {moment:%B %Y}"


def _weekday(code: str) -> str:
    """A code such as 2TU in words: the 2nd Tuesday."""
    number, name = code[:-2].lstrip("+"), _WEEKDAYS[code[-2:].upper()]
    ordinal = {"1": "1st", "2": "2nd", "3": "3rd", "-1": "last"}.get(number, f"{number}th")
    return f"the {ordinal} {name}" if number else name
