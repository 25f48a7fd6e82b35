"""The levels that are stored with a claim. `privacy` works out the one that holds."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from aria_cli.claims import writing
from aria_cli.store.store import Store


class StoredLevels(NamedTuple):
    chosen: str | None  # by the user
    inherited: str | None


def by_keys(store: Store, keys: Iterable[int]) -> dict[int, StoredLevels]:
    rows = store.run(
        "SELECT item, level, inherited_level FROM claims WHERE item IN (SELECT value FROM json_each(?))",
        (json.dumps(list(keys)),),
    )
    return {key: StoredLevels(chosen, inherited) for key, chosen, inherited in rows}


def chosen_keys(store: Store) -> list[int]:
    return store.column("SELECT item FROM claims WHERE level IS NOT NULL")


def secret_keys(store: Store) -> list[int]:
    return store.column("SELECT item FROM claims WHERE coalesce(level, inherited_level) = 'secret'")


def choose(store: Store, key: int, level: str | None) -> None:
    """Set the user's level, or with None take it back, within `store.write()`."""
    store.run("UPDATE claims SET level = ? WHERE item = ?", (level, key))
    writing.record(store, key, f"marked {level}" if level else "unmarked")


def inherit(store: Store, key: int, level: str) -> None:
    store.run("UPDATE claims SET inherited_level = ? WHERE item = ?", (level, key))


def copy(store: Store, source: int, key: int) -> None:
    """Give a part of a claim the levels of the whole."""
    store.run(
        "UPDATE claims SET (level, inherited_level) ="
        " (SELECT level, inherited_level FROM claims WHERE item = ?) WHERE item = ?",
        (source, key),
    )


def replacing_keys(store: Store) -> list[int]:
    """The keys of the claims that have replaced others, in the order in which they did."""
    return store.column(
        "SELECT other FROM claim_events WHERE other IS NOT NULL AND event = 'replaced' ORDER BY rowid"
    )
