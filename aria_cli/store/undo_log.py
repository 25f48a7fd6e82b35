"""The records of what the last few messages and actions changed."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from aria_cli.store import reverting
from aria_cli.store.reverting import RowChange
from aria_cli.store.store import Store

_KEPT = 100


class Record(NamedTuple):
    number: int
    message: int | None
    changes: list[RowChange]
    items: list[int]
    events: dict[int, int]  # for each claim, how long its history was afterwards


def add(
    store: Store,
    changes: Sequence[RowChange],
    events: Mapping[int, int],
    conversation: str | None,
    message: int | None,
) -> int:
    """Keep a record in place of the oldest, within `store.write()`, and return its number."""
    rows = [change._asdict() for change in reverting.without_words(store, changes)]
    keys = store.column(
        "SELECT key FROM items WHERE key IN (SELECT value FROM json_each(?))",
        (json.dumps(list(reverting.items_in(store, changes))),),
    )
    number: int = store.value(
        "INSERT INTO undo_log VALUES (NULL, ?, ?, ?, ?, ?) RETURNING number",
        (conversation, message, json.dumps(rows), json.dumps(keys), json.dumps(list(events.items()))),
    )
    store.run("DELETE FROM undo_log WHERE number <= ?", (number - _KEPT,))
    return number


def numbered(store: Store, number: int) -> list[Record]:
    return _select(store, "number = ?", number)


def of_message(store: Store, message: int) -> list[Record]:
    """The newest first. A message that was answered again may have several."""
    return _select(store, "message = ?", message)


def in_conversations(store: Store, conversations: Collection[str]) -> list[Record]:
    """The newest first."""
    return _select(store, "conversation IN (SELECT value FROM json_each(?))", json.dumps(list(conversations)))


def remove(store: Store, number: int) -> None:
    store.run("DELETE FROM undo_log WHERE number = ?", (number,))


def drop_orphans(store: Store) -> None:
    """Drop the records about items that are gone, so that nothing of what was forgotten stays in them."""
    store.run(
        "DELETE FROM undo_log WHERE EXISTS"
        " (SELECT 1 FROM json_each(undo_log.items) WHERE value NOT IN (SELECT key FROM items))"
    )


def _select(store: Store, where: str, value: object) -> list[Record]:
    sql = f"SELECT number, message, changes, items, events FROM undo_log WHERE {where} ORDER BY number DESC"
    return [
        Record(
            number,
            message,
            [RowChange(**row) for row in json.loads(changes)],
            json.loads(keys),
            dict(json.loads(events)),
        )
        for number, message, changes, keys, events in store.run(sql, (value,))
    ]
