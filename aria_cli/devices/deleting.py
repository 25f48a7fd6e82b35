"""Deletes what another device has deleted, within `store.write()`."""

from collections.abc import Iterable

from aria_cli.devices import names
from aria_cli.devices.records import Record
from aria_cli.documents import elsewhere, feed_items, removing
from aria_cli.store import items
from aria_cli.store.exported import TABLE_OF_ID
from aria_cli.store.ids import make_id
from aria_cli.store.store import Store

_KINDS = {table: kind for kind, table in TABLE_OF_ID.items()}


def follow(store: Store, tombstones: Iterable[Record], number: int) -> int:
    """Keep the tombstones, which the file of that number passes on, and count what they delete here."""
    going: list[tuple[Record, int]] = []
    for dead in sorted(tombstones, key=lambda one: one.owner == "items"):
        entry = names.get(store, dead.name)
        if entry is None or entry.key is not None:
            names.bury(store, dead.name, dead.owner, number, removed=dead.removed)
        if entry is None or entry.key is None:
            continue
        if dead.owner == "documents" and not dead.removed and elsewhere.is_followed(store, entry.key):
            _keep(
                store, dead.owner, entry.key, number
            )  # the other device has only lost its own copy of the file
        else:
            going.append((dead, entry.key))
    items.delete(store, [key for dead, key in going if dead.owner == "items"])
    for dead, key in going:
        if dead.owner == "conversations" and items.in_thread(store, make_id("conversation", key), "message"):
            _keep(store, dead.owner, key, number)  # it was emptied there while it went on here
        elif dead.owner == "documents" and elsewhere.is_followed(store, key):
            removing.remove(store, make_id("document", key))
        elif dead.owner != "items":
            delete(store, dead.owner, key)
    return len(going)


def delete(store: Store, owner: str, key: int) -> None:
    """Delete a record, with the items of its thread."""
    if owner == "documents":
        removing.withdraw(store, key)
        return
    if owner in _KINDS:
        thread = make_id(_KINDS[owner], key)
        items.delete(store, [item.key for item in items.in_thread(store, thread)])
        feed_items.detach(store, thread)
    store.run(f'DELETE FROM "{owner}" WHERE key = ?', [key])


def _keep(store: Store, owner: str, key: int, number: int) -> None:
    """Let a thread whose name is buried live on, with its items, under new names."""
    held = [item.key for item in items.in_thread(store, make_id(_KINDS[owner], key))]
    for item in held:
        if name := names.name_of(store, "items", item):
            names.bury(store, name, "items", number)
    for changed in [(owner, key), *(("items", item) for item in held)]:
        store.run("INSERT OR IGNORE INTO changes (owner, key) VALUES (?, ?)", changed)
