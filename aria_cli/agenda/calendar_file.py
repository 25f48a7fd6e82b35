"""The agenda as an iCalendar file."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from icalendar import Calendar, Component, Event, Todo, vRecur, vText

from aria_cli.agenda import listing
from aria_cli.agenda.entry import entry_of
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.language import recurrence
from aria_cli.language.lines import one_line, without_controls
from aria_cli.language.moments import Moment, day_of
from aria_cli.store.destination import private_file
from aria_cli.store.store import Store

_PRODUCT = "-//aria//agenda//EN"


def calendar(store: Store, path: Path | None = None, *, force: bool = False) -> str:
    """All that is open or still to come: an event for each dated entry, and a to-do for each other task."""
    whole = Calendar()
    whole.add("prodid", _PRODUCT)
    whole.add("version", "2.0")
    for claim in listing.scheduled(store):
        if claim.schedule and claim.schedule.kind != "reminder":
            for component, suffix in _components(claim.schedule, store.now()):
                whole.add_component(_named(store, component, claim, suffix))
    data: bytes = whole.to_ical()
    if path:
        with private_file(store, path, replaces=_holds_only_our_entries, force=force) as draft:
            draft.write_bytes(data)
    return data.decode()


class _Text(vText):
    """Text that is escaped exactly. The library would take a backslash before N for a line break."""

    def to_ical(self) -> bytes:
        return re.sub(r"[\\;,]", r"\\\g<0>", str(self)).encode()


def _components(schedule: Schedule, now: datetime) -> list[tuple[Component, str]]:
    """Each with what sets its UID apart."""
    if schedule.due is None:
        return [(Todo(), "")] if schedule.kind == "task" else []
    if not schedule.repeats:
        over = schedule.kind != "task" and day_of(schedule.until or schedule.due) < now.date()
        return [] if over else [(_event(schedule.due, schedule.until), "")]
    events = [(_event(schedule.snoozed), "-snoozed")] if schedule.snoozed else []
    if first := next(replace(schedule, snoozed=None).occurrences(), None):
        # A time with no zone follows the calendar's own, as the repeat follows the user's.
        series = _event(first)
        series.add("rrule", vRecur.from_ical(schedule.repeats))
        for skipped in schedule.skipped:
            for one in recurrence.occurrences(schedule.repeats, first, skipped):
                if skipped not in (one, day_of(one)):
                    break
                series.add("exdate", one, parameters={} if isinstance(one, datetime) else {"VALUE": "DATE"})
        events.append((series, ""))
    return events


def _event(start: Moment, end: Moment | None = None) -> Component:
    event = Event()
    if isinstance(end, datetime):
        event.add("dtend", end.astimezone(UTC))
    elif end or not isinstance(start, datetime):  # whole days, of which the end is the first one after
        start = day_of(start)
        event.add("dtend", (end or start) + timedelta(days=1))
    event.add("dtstart", start.astimezone(UTC) if isinstance(start, datetime) and start.tzinfo else start)
    return event


def _named(store: Store, component: Component, claim: Claim, suffix: str) -> Component:
    """All versions of an entry have one UID, and each step in its history raises the sequence."""
    first = queries.first_version(store, claim)
    component.add("uid", f"{first.id}-{first.time.timestamp():.0f}{suffix}@aria")
    versions = [claim.id, claim.schedule.follows] if claim.schedule and claim.schedule.follows else [claim.id]
    component.add("sequence", sum(len(queries.history(store, one)[1:]) for one in versions))
    component.add("dtstamp", store.now().astimezone(UTC))
    # The format allows no control characters, and the file may go to a terminal.
    component["summary"] = _Text(without_controls(one_line(entry_of(claim, store.now()).title)))
    return component


def _holds_only_our_entries(path: Path) -> bool:
    """Whether aria wrote this calendar, and no other program has added to it since."""
    with path.open("rb") as file:
        if f"PRODID:{_PRODUCT}".encode() not in file.read(200):
            return False
    try:
        entries = Calendar.from_ical(path.read_bytes()).subcomponents
    except ValueError:
        return False
    return all(entry.name == "VTIMEZONE" or str(entry.get("uid")).endswith("@aria") for entry in entries)
