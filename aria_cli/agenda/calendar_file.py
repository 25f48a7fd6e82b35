"""The agenda as an iCalendar file."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from icalendar import Calendar, Component, Event, Todo, vRecur

from aria_cli.agenda import listing
from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.language.lines import one_line
from aria_cli.language.moments import Moment, day_of
from aria_cli.language.task_orders import without_order
from aria_cli.store.destination import private_file
from aria_cli.store.store import Store

_PRODUCT = "-//aria//agenda//EN"


def calendar(store: Store, path: Path | None = None, *, force: bool = False) -> str:
    """All that is open or still to come: an event for each dated entry, and a to-do for each other task."""
    whole = Calendar()
    whole.add("prodid", _PRODUCT)
    whole.add("version", "2.0")
    for claim in listing.scheduled(store):
        for component in _components(claim, claim.schedule, store.now()) if claim.schedule else []:
            whole.add_component(component)
    data: bytes = whole.to_ical()
    if path:
        with private_file(store, path, replaces=_holds_only_our_entries, force=force) as draft:
            draft.write_bytes(data)
    return data.decode()


def _components(claim: Claim, schedule: Schedule, now: datetime) -> list[Component]:
    if schedule.due is None:
        return [_named(Todo(), claim, now)]
    if not schedule.repeats:
        over = schedule.kind != "task" and day_of(schedule.until or schedule.due) < now.date()
        return [] if over else [_event(claim, now, schedule.due, schedule.until)]
    events = [_event(claim, now, schedule.snoozed, suffix="-snoozed")] if schedule.snoozed else []
    if first := next((one for one in schedule.occurrences() if one != schedule.snoozed), None):
        # A time with no zone follows the calendar's own, as the repeat follows the user's.
        events.append(_event(claim, now, first))
        events[-1].add("rrule", vRecur.from_ical(schedule.repeats))
    return events


def _event(
    claim: Claim, now: datetime, start: Moment, end: Moment | None = None, suffix: str = ""
) -> Component:
    event = _named(Event(), claim, now, suffix)
    if isinstance(end, datetime):
        event.add("dtend", end.astimezone(UTC))
    elif end or not isinstance(start, datetime):  # whole days, of which the end is the first one after
        start = day_of(start)
        event.add("dtend", (end or start) + timedelta(days=1))
    event.add("dtstart", start.astimezone(UTC) if isinstance(start, datetime) and start.tzinfo else start)
    return event


def _named(component: Component, claim: Claim, now: datetime, suffix: str = "") -> Component:
    component.add("uid", f"{claim.id}-{claim.time.timestamp():.0f}{suffix}@aria")
    component.add("dtstamp", now.astimezone(UTC))
    # The format allows no control characters, and the file may go to a terminal.
    summary = re.sub(r"[\x00-\x1f\x7f-\x9f]", "", one_line(without_order(claim.text)))
    component.add("summary", summary)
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
