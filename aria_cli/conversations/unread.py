"""The queue of messages and claims that the judge has yet to read."""

import json
from collections.abc import Iterable

from aria_cli.store.store import Store


def add(store: Store, key: int) -> None:
    store.run("INSERT OR IGNORE INTO unjudged VALUES (?)", (key,))


def remove(store: Store, keys: Iterable[int]) -> None:
    store.run(
        "DELETE FROM unjudged WHERE item IN (SELECT value FROM json_each(?))", (json.dumps(list(keys)),)
    )


def waiting(store: Store, kind: str) -> list[int]:
    """The keys of the visible ones of a kind, in the order they were stored."""
    sql = (
        "SELECT item FROM unjudged CROSS JOIN items ON key = item WHERE kind = ? AND NOT hidden ORDER BY item"
    )
    return store.column(sql, (kind,))
