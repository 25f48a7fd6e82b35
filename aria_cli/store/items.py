"""Items: the one table that holds text, whatever its kind."""

import json
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from aria_cli.store import index
from aria_cli.store.ids import key_of, make_id, unknown
from aria_cli.store.store import Store

GLOBAL = "global"
COLUMNS = ", ".join(
    f"items.{name}"
    for name in (
        "key",
        "kind",
        "time",
        "hidden",
        "thread",
        "position",
        "role",
        "scope",
        "origin",
        "label",
        "text",
    )
)


class Item(NamedTuple):
    key: int
    kind: str
    time: datetime
    hidden: bool
    thread: str | None
    position: int
    role: str | None
    scope: str
    origin: str | None
    label: str
    text: str

    @property
    def id(self) -> str:
        return make_id(self.kind, self.key)


def local_time(seconds: float) -> datetime:
    """A stored instant in the user's zone."""
    return datetime.fromtimestamp(seconds).astimezone()


def storable(text: str) -> str:
    """The text without what SQLite cannot hold: NUL and lone surrogates."""
    return text.encode(errors="replace").decode().replace("\0", "")


def from_row(row: Any) -> Item:
    """The item in a row that starts with `COLUMNS`."""
    return Item(row[0], row[1], local_time(row[2]), bool(row[3]), *row[4:11])


def add(
    store: Store,
    kind: str,
    text: str,
    *,
    time: datetime | None = None,
    thread: str | None = None,
    position: int = 0,
    role: str | None = None,
    scope: str = GLOBAL,
    origin: str | None = None,
    label: str = "",
) -> Item:
    """Store text and index its words, within `store.write()`. Vectors follow with `vectors.fill()`."""
    seconds = (time or store.now()).timestamp()
    row = (kind, seconds, False, thread, position, role, scope, origin, storable(label), storable(text))
    store.run("INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    item = from_row((store.db.last_insert_rowid(), *row))
    index.add(store, item.key, kind, item.text, item.label)
    return item


def rewrite(store: Store, item: Item, text: str, label: str | None = None, terms: str | None = None) -> None:
    """Change an item's text, and its place in the index with it. `terms` is as for `index.add`."""
    text, label = storable(text), item.label if label is None else storable(label)
    index.remove(store, item.key)
    store.run("UPDATE items SET text = ?, label = ? WHERE key = ?", (text, label, item.key))
    index.add(store, item.key, item.kind, text, label, terms)


def reposition(store: Store, key: int, position: int) -> None:
    store.run("UPDATE items SET position = ? WHERE key = ?", (position, key))


def delete(store: Store, keys: Iterable[int]) -> None:
    """Remove items, with their index entries, links and rows in other tables."""
    store.run("DELETE FROM items WHERE key IN (SELECT value FROM json_each(?))", (json.dumps(list(keys)),))


def delete_by_table(store: Store, keys: list[int]) -> None:
    """As `delete`, within `store.without_cascades()`. For thousands of items that is twice as quick."""
    _delete_rows(store, "items", "key", json.dumps(keys))


def hide_for_good(store: Store, keys: list[int]) -> None:
    """Hide items that are about to be deleted."""
    store.run("UPDATE items SET hidden = 1 WHERE key IN (SELECT value FROM json_each(?))", [json.dumps(keys)])


def _delete_rows(store: Store, table: str, column: str, keys: str) -> None:
    """Do what the schema's foreign keys would. Each of them leads, in the end, to an item's key."""
    among = "IN (SELECT value FROM json_each(?))"
    referring = store.run(
        'SELECT tables.name, keys."from", keys.on_delete FROM sqlite_schema AS tables,'
        ' pragma_foreign_key_list(tables.name) AS keys WHERE keys."table" = ?',
        [table],
    )
    for child, reference, action in referring:
        if action == "SET NULL":
            store.run(f'UPDATE "{child}" SET "{reference}" = NULL WHERE "{reference}" {among}', [keys])
        elif store.value(f'SELECT 1 FROM "{child}" LIMIT 1'):
            _delete_rows(store, child, reference, keys)
    store.run(f'DELETE FROM "{table}" WHERE "{column}" {among}', [keys])


def select(store: Store, where: str, parameters: Iterable[object] = ()) -> list[Item]:
    """The items for an SQL condition, which may end in ORDER BY and LIMIT."""
    return [
        from_row(row) for row in store.run(f"SELECT {COLUMNS} FROM items WHERE {where}", tuple(parameters))
    ]


def by_keys(store: Store, keys: Iterable[int]) -> dict[int, Item]:
    """Those of the items that exist, in the order asked for."""
    wanted = list(keys)
    found = {i.key: i for i in select(store, "key IN (SELECT value FROM json_each(?))", [json.dumps(wanted)])}
    return {key: found[key] for key in wanted if key in found}


def get(store: Store, item_id: str, kind: str | None = None) -> Item:
    """The item with this id, which must be of `kind` if that is given."""
    key = key_of(item_id, kind)
    item = by_keys(store, [key]).get(key)
    if item is None or item.id != item_id.strip().lower():
        raise unknown(item_id, kind)
    return item


def in_thread(store: Store, thread: str, kind: str | None = None) -> list[Item]:
    """The items of a conversation or document, in order, hidden ones included."""
    return select(store, "thread = ? AND +kind = coalesce(?, kind) ORDER BY position, key", (thread, kind))


def last_key(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(key), 0) FROM items"))


def fingerprint(store: Store, keys: Iterable[int]) -> int:
    """A number that changes when one of these items is changed or deleted. It holds within one process."""
    among = "key IN (SELECT value FROM json_each(?))"
    sql = f"SELECT group_concat(key || label || text) FROM items WHERE {among}"
    return hash(store.value(sql, [json.dumps(list(keys))]))


def count_by_kind(store: Store) -> Counter[str]:
    return Counter(dict(store.run("SELECT kind, count(*) FROM items GROUP BY kind")))


def scopes(store: Store) -> list[str]:
    return store.column("SELECT DISTINCT scope FROM items")
