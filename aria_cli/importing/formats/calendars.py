"""Calendars in iCalendar: each event becomes a document, with the times at which it takes place."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

import icalendar

from aria_cli import limits
from aria_cli.decoding import decode
from aria_cli.documents.content import Content, Passage, Record, UnreadableError
from aria_cli.documents.event_times import FIRST_LOCAL_YEAR
from aria_cli.importing.formats import tables
from aria_cli.importing.formats.calendar_times import REMEDY, Times, Zones, values
from aria_cli.importing.formats.members import Member, check_whole, components, property_in

_TIMES = ("DTSTART", "DTEND", "DUE", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
_REPEATING = re.compile(r"^(?:RRULE|RDATE|EXDATE)[;:].*\n", re.IGNORECASE | re.MULTILINE)
_PERSON = re.compile(r"^(?:ATTENDEE|ORGANIZER)([;:].*)mailto:(\S+)", re.IGNORECASE | re.MULTILINE)
_MOST_ATTENDEES = 20
_MEETINGS_THAT_SHOW_THE_OWNER = 3
_SECONDS_BITS = 34  # a revision is the SEQUENCE, and below that the time of the last change


class _Event(NamedTuple):
    """An event's text, and all else in its file that its reading depends on."""

    text: str
    series: str  # of a changed occurrence, the event that it changes
    changes: list[str]  # the RECURRENCE-IDs of that series' changed occurrences, or of its own
    status: str  # where the calendar says more than the event's STATUS
    is_identified: bool


def members(data: bytes, encoding: str | None) -> Iterator[Member]:
    """The events, to-dos and journal entries of a file. A changed occurrence is an event of its own."""
    # A folded line may be cut within a character, so lines are joined before they are decoded.
    text = decode(re.sub(rb"\r?\n[ \t]", b"", data), encoding)
    if not re.search(r"(?im)^END:VCALENDAR", text):
        raise UnreadableError("It is cut off, or is not a calendar.", "Export it again, as iCalendar.")
    found = list(components(text, "VEVENT", "VTODO", "VJOURNAL"))
    limits.check("It", len(found), limits.RECORDS, "events", "Export the calendar in several files.")
    defined = {property_in(zone, "TZID").replace("\\", ""): zone for zone in components(text, "VTIMEZONE")}
    zones = Zones(defined, property_in(text, "X-WR-TIMEZONE"))
    owner, is_cancellation = _owner(text, found), property_in(text, "METHOD").upper() == "CANCEL"
    newest = _newest(found)
    changes: dict[str, list[str]] = defaultdict(list)
    for uid, changed in newest:
        changes[uid] += [changed] if changed else []
    for number, written in enumerate(found, 1):
        uid, changed = _identity(written)
        versions = newest[uid, changed] if uid else [written]
        if written not in versions:
            continue
        series = next(iter(newest.get((uid, ""), [])), "") if changed else ""
        goes_on = not changed or _is_range(changed)
        event = _Event(
            _unstamped(written),
            _unstamped(series),
            changes[uid] if goes_on else [],
            "cancelled" if is_cancellation else "declined" if _has_declined(written, owner) else "",
            is_identified=bool(uid) and len(versions) == 1,  # some programs give all their events one UID
        )
        name = property_in(written, "SUMMARY").rpartition(":")[2][:60]
        yield Member(
            f"Event {number:,}" + (f" ({name})" if name else ""),
            f"{uid} {changed}".strip() if uid else "",
            repr((*event, zones.home)).encode(errors="replace"),
            partial(_read, event, zones),
        )


def _identity(event: str) -> tuple[str, str]:
    own = re.sub(r"(?ims)^BEGIN:VALARM.*?^END:VALARM", "", event)  # an alarm may have a UID too
    return property_in(own, "UID"), property_in(own, "RECURRENCE-ID")


def _newest(events: list[str]) -> dict[tuple[str, str], list[str]]:
    """For each UID and RECURRENCE-ID, its highest revision. Several, if nothing tells them apart."""
    versions: dict[tuple[str, str], dict[tuple[int, str], list[str]]] = defaultdict(lambda: defaultdict(list))
    for event in events:
        if (identity := _identity(event))[0]:
            versions[identity][_revision(event), property_in(event, "DTSTAMP")].append(event)
    newest = {}
    for identity, by_age in versions.items():
        highest = max(by_age)
        rivals = [one for age, some in by_age.items() if age[0] == highest[0] for one in some]
        is_one_event = len({property_in(one, "SUMMARY") for one in rivals}) == 1
        newest[identity] = list(dict.fromkeys(by_age[highest] if is_one_event else rivals))
    return newest


def _revision(event: str) -> int:
    sequence = re.fullmatch(r"\d{1,12}", property_in(event, "SEQUENCE"))
    try:
        changed = datetime.fromisoformat(property_in(event, "LAST-MODIFIED")).replace(tzinfo=UTC).timestamp()
    except ValueError:
        changed = 0
    seconds = min(max(int(changed), 0), 2**_SECONDS_BITS - 1)
    return min(int(sequence[0]) if sequence else 0, 2**28) << _SECONDS_BITS | seconds


def _unstamped(event: str) -> str:
    """Programs stamp each event with the time of the export, which is no change."""
    return re.sub(r"(?im)^DTSTAMP[:;].*\n", "", event)


def _is_range(recurrence_id: str) -> bool:
    return "RANGE=THISANDFUTURE" in recurrence_id.upper()


def _owner(calendar: str, events: list[str]) -> str:
    """The address that the calendar is named for, or else the only one that is in all its meetings."""
    named = f"{property_in(calendar, 'X-OWNER')} {property_in(calendar, 'X-WR-CALNAME')}"
    if address := re.search(r"[\w.+-]+@[\w.-]+", named[:1_000]):
        return address[0].lower()
    meetings = [{address.lower() for _, address in _PERSON.findall(event)} for event in events]
    meetings = [people for people in meetings if people]
    always = set.intersection(*meetings) if len(meetings) >= _MEETINGS_THAT_SHOW_THE_OWNER else set()
    return always.pop() if len(always) == 1 else ""


def _has_declined(event: str, owner: str) -> bool:
    people = _PERSON.findall(event) if owner else []
    return any(address.lower() == owner and "PARTSTAT=DECLINED" in about.upper() for about, address in people)


def _read(given: _Event, zones: Zones) -> Content:
    check_whole(given.text)
    uid, changed = _identity(given.text)
    text = _REPEATING.sub("", given.text) if changed else given.text  # some programs copy the series' rule
    event = _parsed(text)
    if changed and "DTSTART" not in event:
        event["DTSTART"] = event["RECURRENCE-ID"]
    is_event = event.name == "VEVENT"
    if is_event and "DTSTART" not in event:
        raise UnreadableError("It has no start.", REMEDY)
    times = _times(event, given, zones) if "DTSTART" in event or "DUE" in event else None
    title = _text(event, "SUMMARY") or (given.series and _text(_parsed(given.series), "SUMMARY"))
    title, status = title or "Untitled event", given.status or _text(event, "STATUS").lower()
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
    start = times.start_here() if times else None
    occurrence = times.name_of(values(event, "RECURRENCE-ID")[0]) if times and changed else ""
    return Content(
        [Passage(f"{row}\n\n{_description(event)}".strip(), " ".join(title.split())[:120])],
        title,
        start if start and start.year >= FIRST_LOCAL_YEAR else None,
        tags=tuple(str(tag) for listed in values(event, "CATEGORIES") for tag in listed.cats if tag),
        kind="event",
        record=Record(uid, occurrence, _revision(given.text)) if given.is_identified else None,
        times=times.as_stored() if times and is_event and status not in ("cancelled", "declined") else None,
    )


def _times(event: Any, given: _Event, zones: Zones) -> Times:
    """An occurrence that has an event of its own is one that its series skips."""
    times = Times(event, zones)
    own = next(iter(values(event, "RECURRENCE-ID")), None)
    if given.changes and (own is None or given.series):
        series = Times(_parsed(given.series), zones) if own else times
        changes = {one: _recurrence_id(one) for one in given.changes}
        series.skip([change for change in changes.values() if change])
        series.end_before([change for one, change in changes.items() if change and _is_range(one)], after=own)
        if own:
            times.go_on_from(series, own)
    return times


def _recurrence_id(written: str) -> Any:
    """None if it cannot be read. The event that has it fails, and its series need not."""
    try:
        line = f"RECURRENCE-ID{'' if written.startswith(';') else ':'}{written}"
        return _parsed(f"BEGIN:VEVENT\n{line}\nEND:VEVENT\n")["RECURRENCE-ID"]
    except UnreadableError:
        return None


def _parsed(text: str) -> Any:
    tidy = re.sub(r"(?im)^RRULE:.*", lambda rule: "".join(rule[0].split()).rstrip(";,"), text)
    with warnings.catch_warnings(action="ignore"):
        event = icalendar.Component.from_ical(tidy)
    for name, _ in event.errors:
        if name in _TIMES:
            raise UnreadableError(f"Its {name} cannot be read.", REMEDY)
    return event


def _text(event: Any, name: str) -> str:
    return next((str(value).strip() for value in values(event, name)), "")


def _description(event: Any) -> str:
    text = _text(event, "DESCRIPTION")
    if re.search(r"<(?:br|p|a href|b|ul|html)\b[^<>]*>", text):  # as Google writes it
        from aria_cli.importing.formats import html

        return html.read(text.replace("\n", "<br>")).text
    return text


def _people(event: Any, name: str) -> str:
    return ", ".join(map(_person, values(event, name)[:_MOST_ATTENDEES]))


def _person(given: Any) -> str:
    name = str(given.params.get("CN") or re.sub("(?i)^mailto:", "", given))
    return f"{name} (declined)" if str(given.params.get("PARTSTAT")).upper() == "DECLINED" else name
