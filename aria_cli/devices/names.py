"""The table `names`: the name of each record, and which version of it this device has.

A name is a digest of what the record was when it was first seen, so two devices that import the same thing
give it the same name. It ends in a generation, which counts the records that have had that digest before.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple

from aria_cli.store.store import Store

Key = int | bytes | str
_DIGEST_CHARS = 24
_PAGE = 500


@dataclass(slots=True)
class Version:
    """What is known of a record besides its values. What has never been changed has no stamp."""

    sums: dict[str, str] = field(default_factory=dict)  # for each row that exists, a checksum of each value
    stamps: dict[str, str] = field(default_factory=dict)  # when a row came or went, or "row.column" changed
    edits: list[str] = field(default_factory=list)  # the stamp of every change to an item's words
    removed: bool = False  # of a tombstone: see `tracking.note_removal`

    def dumped(self) -> str:
        return json.dumps([self.sums, self.stamps, self.edits, self.removed], separators=(",", ":"))


class Entry(NamedTuple):
    name: str
    owner: str
    key: Any  # None if it is deleted
    version: Version


def digest(*identity: object) -> str:
    return blake2b(ascii(identity).encode(), digest_size=_DIGEST_CHARS // 2).hexdigest()


def unused(store: Store, *identity: object) -> str:
    """The name for a new record."""
    start = digest(*identity)
    taken = set(store.column("SELECT name FROM names WHERE name > ?1 AND name < ?1 || 'g'", [start]))
    return next(name for count in range(len(taken) + 1) if (name := f"{start}{count:x}") not in taken)


def rank(name: str) -> tuple[int, str]:
    """An order that every device agrees on, with later generations last."""
    return int(name[_DIGEST_CHARS:], 16), name


def get(store: Store, name: str) -> Entry | None:
    return next(_select(store, "name = ?", [name]), None)


def of_key(store: Store, owner: str, key: Key) -> Entry | None:
    return next(_select(store, "owner = ? AND key = ?", [owner, key]), None)


def name_of(store: Store, owner: str, key: Key) -> str | None:
    name: str | None = store.value("SELECT name FROM names WHERE owner = ? AND key = ?", (owner, key))
    return name


def key_of(store: Store, name: str) -> Any:
    """None if the record is unknown or deleted."""
    return store.value("SELECT key FROM names WHERE name = ?", [name])


def keys(store: Store, owner: str) -> dict[str, Any]:
    """By name, the key of every record of a table."""
    return dict(store.run("SELECT name, key FROM names WHERE owner = ? AND key IS NOT NULL", [owner]))


def changed_after(store: Store, number: int, owner: str, *, deleted: bool) -> Iterator[list[Entry]]:
    """Pages of a table's records, or its tombstones, that have changed since the file of that number."""
    found = store.column(
        "SELECT rowid FROM names INDEXED BY names_by_change"
        " WHERE changed > ? AND owner = ? AND (key IS NULL) = ? ORDER BY key",
        (number, owner, deleted),
    )
    for start in range(0, len(found), _PAGE):
        rows = store.run(
            "SELECT name, owner, names.key, version"
            " FROM json_each(?) AS page CROSS JOIN names ON names.rowid = value",
            [json.dumps(found[start : start + _PAGE])],
        )
        yield [_entry(*row) for row in rows]


def save(store: Store, entry: Entry, number: int) -> None:
    """Note a change, which the file of that number will carry."""
    store.run(
        "INSERT INTO names VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT (name) DO UPDATE SET key = ?3, changed = ?4, version = ?5",
        (entry.name, entry.owner, entry.key, number, entry.version.dumped()),
    )


def bury(store: Store, name: str, owner: str, number: int, *, removed: bool = False) -> None:
    save(store, Entry(name, owner, None, Version(removed=removed)), number)


def _select(store: Store, where: str, parameters: list[object]) -> Iterator[Entry]:
    return (
        _entry(*row)
        for row in store.run(f"SELECT name, owner, key, version FROM names WHERE {where}", parameters)
    )


def _entry(name: str, owner: str, key: Any, version: str) -> Entry:
    return Entry(name, owner, key, Version(*json.loads(version)))
