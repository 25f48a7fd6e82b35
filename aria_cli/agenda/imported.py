"""The events of imported calendars, as entries. Only their files can change them."""

from datetime import date

from aria_cli.agenda.entry import Entry
from aria_cli.documents import events
from aria_cli.store.store import Store


def entries(store: Store, first: date, last: date) -> list[Entry]:
    """An entry for each occurrence on these days. An event that is in several files is given once."""
    distinct = {(one.title, one.start, one.end): one for one in events.between(store, first, last)}
    return [
        Entry(one.document_id, one.title, one.start, one.rule, until=one.end) for one in distinct.values()
    ]
