"""Brings the table of names up to date: names what is new, and stamps what has changed."""

from collections.abc import Sequence
from itertools import groupby

from aria_cli.devices import names, records
from aria_cli.devices.layout import Shape, layout_of
from aria_cli.devices.names import Entry, Key, Version
from aria_cli.devices.records import SUM_CHARS, Row
from aria_cli.devices.state import State
from aria_cli.documents import elsewhere
from aria_cli.store import items, tracking
from aria_cli.store.ids import make_id
from aria_cli.store.store import Store

WORDS = ("label", "text")
_PAGE = 500
_INSTANT_S = 1e-5


def stamp(store: Store, state: State) -> None:
    """Within `store.write()`, at whose end the state must be saved."""
    if store.value("SELECT 1 FROM changes WHERE owner = 'documents' LIMIT 1"):
        _fold_copies(store)
    layout, now, number = layout_of(store), state.next_stamp(store.now()), state.number + 1
    changed: dict[str, list[Entry]] = {owner: [] for owner in layout.owners}
    new = set()
    for owner in layout.owners:  # all get their names first, since any may refer to any other
        exists = (
            f'EXISTS (SELECT 1 FROM "{owner}" AS held WHERE held."{layout.shapes[owner].by}" = changes.key)'
        )
        sql = f"SELECT key, removed, {exists} FROM changes WHERE owner = ? ORDER BY key"
        for key, removed, is_there in store.run(sql, [owner]):
            entry = names.of_key(store, owner, key)
            if entry and not is_there and layout.is_keyed(owner):
                names.bury(store, entry.name, owner, number, removed=bool(removed))
            elif entry:
                changed[owner].append(entry)
            elif is_there and (name := _new_name(store, owner, key)):
                names.save(store, entry := Entry(name, owner, key, Version()), number)
                changed[owner].append(entry)
                new.add(name)
    for owner, entries in changed.items():
        for start in range(0, len(entries), _PAGE):
            page = entries[start : start + _PAGE]
            keys = [entry.key for entry in page]
            for shape in layout.owners[owner]:
                if shape.is_log and "time" in shape.columns:
                    _make_times_rise(store, shape, keys)
            rows = records.read(store, owner, keys)
            for entry in page:
                if _update(store, entry.version, rows[entry.key], None if entry.name in new else now):
                    names.save(store, entry, number)
    store.run("DELETE FROM changes")


def _update(store: Store, version: Version, rows: dict[str, Row], now: str | None) -> bool:
    """Make the version that of these rows, and tell whether it was not."""
    shapes = layout_of(store).shapes
    sums = {name: records.checksums(shapes[records.table_of(name)], row.shared) for name, row in rows.items()}
    before, version.sums = version.sums, sums
    if now is not None and sums != before:
        version.stamps |= dict.fromkeys(before.keys() ^ sums.keys(), now)
        for name in before.keys() & sums.keys():
            for at, column in enumerate(shapes[records.table_of(name)].columns):
                cell = slice(at * SUM_CHARS, (at + 1) * SUM_CHARS)
                if before[name][cell] not in (sums[name][cell], ""):  # an upgrade's new column is no change
                    version.stamps[f"{name}.{column}"] = now
                    if name == "items" and column in WORDS and now not in version.edits:
                        version.edits.append(now)
    return sums != before


def _new_name(store: Store, owner: str, key: Key) -> str | None:
    """None for what stays on this device."""
    layout = layout_of(store)
    if not (layout.is_keyed(owner) and isinstance(key, int)):
        return f"{names.digest(owner, key)}0"
    identity = (
        _item_identity(store, key) if owner == "items" else _thread_identity(store, layout.shapes[owner], key)
    )
    return None if identity is None else names.unused(store, owner, *identity)


def _item_identity(store: Store, key: int) -> Sequence[object] | None:
    [(kind, time, thread, position, scope, origin, *words)] = store.run(
        "SELECT kind, time, thread, position, scope, origin, label, text FROM items WHERE key = ?", [key]
    )
    if kind == "digest":  # it holds this store's ids, and every dream writes it anew
        return None
    if origin:
        return [origin]
    within = thread and tracking.shared_id(store, thread)
    if kind == "proposal":  # whenever and for whatever reason it was made
        about = store.run("SELECT action, claim, other FROM proposals WHERE item = ?", [key])
        named = [
            (action, *(one and names.name_of(store, "items", one) for one in two)) for action, *two in about
        ]
        return [kind, scope, words[1], named]
    if thread and kind not in ("message", "material"):  # its time and place may be a file's
        return [kind, within, position if kind == "title" else None, *words]
    return [kind, None if _is_telling(time) else within, round(time, 6), scope, *words]


def _thread_identity(store: Store, shape: Shape, key: int) -> Sequence[object]:
    values = records.read(store, shape.name, [key])[key][shape.name].shared
    if unique := [values[column] for column in shape.table.unique if values[column] is not None]:
        return unique
    if shape.name == "documents":  # a file, which has another path on each device
        return [values["digest"]]
    first = items.select(store, "thread = ? ORDER BY position, key LIMIT 1", [make_id("conversation", key)])
    times = [(item.time.timestamp(), item.text) for item in first]
    return [time if _is_telling(time) else (time, text) for time, text in times]


def _is_telling(time: float) -> bool:
    """Whether it is exact enough to know a message by, in a copy of the store that has forgotten a part."""
    return not time.is_integer()


def _make_times_rise(store: Store, shape: Shape, keys: Sequence[Key]) -> None:
    """Let the times in a record's log give its order, which those of earlier formats may not."""
    sql = (
        f'SELECT "{shape.by}", rowid, time FROM "{shape.name}"'
        f' WHERE "{shape.by}" IN ({", ".join("?" * len(keys))}) ORDER BY 1, 2'
    )
    for _, rows in groupby(store.run(sql, keys), key=lambda row: row[0]):
        last = float("-inf")
        for _, rowid, time in rows:
            if time > last:
                last = time
            else:
                last += _INSTANT_S
                store.run(f'UPDATE "{shape.name}" SET time = ? WHERE rowid = ?', (last, rowid))


def _fold_copies(store: Store) -> None:
    """Keep one document for a file that two devices have imported: the one whose name comes first."""
    settled: set[int] = set()
    for own, other in elsewhere.doubles(store):
        ours, theirs = (names.name_of(store, "documents", key) for key in (own, other))
        if settled.isdisjoint((own, other)) and not (
            ours and theirs and names.rank(ours) < names.rank(theirs)
        ):
            elsewhere.take_over(store, own, other)
            settled |= {own, other}
