"""The events of imported calendars."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from aria_cli.documents import library, records
from aria_cli.documents.event_times import EventTimes, occurrence_name
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store

_ZONE_MARGIN = timedelta(days=2)


class Occurrence(NamedTuple):
    document_id: str
    title: str
    start: date  # a datetime in the user's zone, unless it lasts all day
    end: date | None  # likewise; of whole days, the last one
    rule: str | None


def save(store: Store, key: int, times: EventTimes | None) -> None:
    """Set when a document's event takes place, within `store.write()`. None takes it off the agenda."""
    store.run("DELETE FROM events WHERE document = ?", [key])
    if times:
        added, skipped = (" ".join(map(datetime.isoformat, each)) for each in (times.added, times.skipped))
        row = (times.start.isoformat(), times.zone, int(times.length.total_seconds()), times.rule)
        last_day = times.last_day and times.last_day.isoformat()
        store.run("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (key, *row, added, skipped, last_day))


def between(store: Store, first: date, last: date, *, only: str | None = None) -> Iterator[Occurrence]:
    """Each occurrence that touches these days. An event whose title was forgotten or is hidden has none."""
    rows = store.run(
        "SELECT thread, text, start, zone, seconds, rule, iif(occurrence = '', record, NULL),"
        " added, skipped FROM events"
        " CROSS JOIN documents ON documents.key = document CROSS JOIN items"
        f" ON thread = {library.THREAD} AND position = {library.TITLE} AND +items.kind = 'title'"
        " WHERE NOT hidden AND (start < ? OR added != '') AND (last_day IS NULL OR last_day >= ?)"
        + (f" AND document = {key_of(only, 'document')}" if only else ""),
        (str(min(last, date.max - _ZONE_MARGIN) + _ZONE_MARGIN), str(first)),
    )
    changed = records.changed_occurrences(store)  # which may be in another file than their series
    for document_id, title, start, zone, seconds, rule, series, *listed in rows:
        added, skipped = (tuple(map(datetime.fromisoformat, each.split())) for each in listed)
        begins = datetime.fromisoformat(start) if "T" in start else date.fromisoformat(start)
        times = EventTimes(begins, zone, timedelta(seconds=seconds), rule, added, skipped)
        for span in times.between(first, last):
            if series not in changed or changed[series].isdisjoint(_names(span[0])):
                yield Occurrence(document_id, title, *span, rule)


def _names(start: date) -> list[str]:
    on_the_clock = start.replace(tzinfo=None) if isinstance(start, datetime) else start
    return [occurrence_name(start), occurrence_name(on_the_clock)]
