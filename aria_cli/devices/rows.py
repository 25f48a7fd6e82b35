"""Merges the rows of one record: each value by its stamp, and each row's existence by its own."""

from typing import Any

from aria_cli.devices import names, records, wording
from aria_cli.devices.layout import Shape, layout_of
from aria_cli.devices.names import Entry
from aria_cli.devices.records import SUM_CHARS, Record, Row, Values
from aria_cli.devices.stamping import WORDS
from aria_cli.devices.wording import Wording
from aria_cli.documents import elsewhere
from aria_cli.language import units
from aria_cli.store import cutting, exported, items
from aria_cli.store.store import Store

# Where two devices follow a copy of one file, each keeps its own.
_OF_THE_FOLLOWER = ("origin", "source", "collection", "pinned", "catalogue", "encoding")

LogRow = tuple[Shape, Values]


class RowMerge:
    """Changes the entry's version as it changes the store. New rows of a log are left in `logged`."""

    def __init__(self, store: Store, entry: Entry, theirs: Record) -> None:
        self._store, self._entry, self._theirs = store, entry, theirs
        self._version = entry.version
        self._held: dict[str, Row] | None = None
        self.logged: list[LogRow] = []
        self.waits = False  # a row refers to a record that is not here yet
        self.is_spent = False  # two cuts have left the item no words

    def run(self, *, patient: bool) -> None:
        """If `patient`, a row is put off for as long as it refers to a record that may yet come."""
        shapes, rows = layout_of(self._store).shapes, self._theirs.rows or {}
        for name in [name for name in self._theirs.stamps if "." not in name and name not in rows]:
            if self._theirs.stamps[name] > self._version.stamps.get(name, ""):
                self._delete(shapes[records.table_of(name)], name)
                self._take_stamps(name)
        for name, values in rows.items():
            shape = shapes[records.table_of(name)]
            if patient and not all(names.get(self._store, one) for one in records.referred_to(shape, values)):
                self.waits = True
            elif self._merge(shape, name, values):
                self._take_stamps(name)

    def _merge(self, shape: Shape, name: str, values: Values) -> bool:
        """False if the row cannot be had here."""
        sums, version = records.checksums(shape, values), self._version
        if name == "items" and version.sums[name] == sums:
            version.edits = sorted({*version.edits, *self._theirs.edits})
        if version.sums.get(name) == sums:
            return True
        if (
            name not in version.sums
            and name in version.stamps
            and version.stamps[name] >= self._theirs.stamps.get(name, "")
        ):
            return False  # deleted since
        if (local := records.localised(self._store, shape, values)) is None:
            return False
        if name not in version.sums:
            self._insert(shape, {shape.by: self._entry.key, **local})
            version.sums[name] = sums
        elif ours := self._rows().get(name):
            self._update(shape, name, ours, values, local)
        return True

    def _insert(self, shape: Shape, local: Values) -> None:
        if shape.is_log:
            self.logged.append((shape, local))
        else:
            exported.insert(self._store, shape.table, local)

    def _update(self, shape: Shape, name: str, ours: Row, theirs: Values, local: Values) -> None:
        taken = {
            column: theirs[column]
            for column in shape.columns
            if column in theirs and self._is_later(name, column, theirs[column], ours.shared[column])
        }
        if name == "documents" and elsewhere.is_followed(self._store, self._entry.key):
            taken = self._for_follower(taken, ours.shared, theirs)
        elif name == "items":
            taken = {column: value for column, value in taken.items() if column not in WORDS}
        if written := {
            column: local[column] for column in (*taken, *shape.carried) if taken and column in local
        }:
            settings = ", ".join(f'"{column}" = ?' for column in written)
            where, which = _where(shape, ours)
            self._store.run(
                f'UPDATE "{shape.name}" SET {settings} WHERE {where}', [*written.values(), *which]
            )
        if name == "items":
            taken |= self._merge_words(ours.shared, theirs)
        old, new = self._version.sums[name], records.checksums(shape, taken)
        self._version.sums[name] = "".join(
            (new if column in taken else old)[at * SUM_CHARS : (at + 1) * SUM_CHARS]
            for at, column in enumerate(shape.columns)
        )

    def _is_later(self, name: str, column: str, theirs: Any, ours: Any) -> bool:
        """Of two values that neither device has changed, the greater wins: done over open, set over unset."""
        their_stamp, our_stamp = (
            max(stamps.get(name, ""), stamps.get(f"{name}.{column}", ""))
            for stamps in (self._theirs.stamps, self._version.stamps)
        )
        return bool(theirs != ours and (their_stamp, order_of(theirs)) > (our_stamp, order_of(ours)))

    def _for_follower(self, taken: Values, ours: Values, theirs: Values) -> Values:
        is_news = self._theirs.stamps.get("documents.digest") and theirs["digest"] != ours["digest"]
        if is_news and "digest" not in taken:  # both have read an edit, and the chunks of both are here now
            elsewhere.read_again(self._store, self._entry.key)
        return {column: value for column, value in taken.items() if column not in _OF_THE_FOLLOWER}

    def _merge_words(self, ours: Values, theirs: Values) -> Values:
        item = items.by_keys(self._store, [self._entry.key])[self._entry.key]
        label, text, edits = wording.merged(
            Wording(ours["label"], ours["text"], frozenset(self._version.edits)),
            Wording(theirs["label"], theirs["text"], frozenset(self._theirs.edits)),
            only_shrinks=item.kind != "claim" and not (item.kind == "rollup" and item.origin),
        )
        self._version.edits = sorted(edits)
        if (label, text) != (item.label, item.text):
            cutting.rewrite(self._store, item, text, label)
            self.is_spent = text != theirs["text"] and not units.has_words(text)
        return {"label": label, "text": text}

    def _delete(self, shape: Shape, name: str) -> None:
        if self._version.sums.pop(name, None) is not None and (ours := self._rows().get(name)):
            where, which = _where(shape, ours)
            self._store.run(f'DELETE FROM "{shape.name}" WHERE {where}', which)

    def _take_stamps(self, name: str) -> None:
        stamps = self._version.stamps
        for cell, stamp in self._theirs.stamps.items():
            if cell.partition(".")[0] == name and stamp > stamps.get(cell, ""):
                stamps[cell] = stamp

    def _rows(self) -> dict[str, Row]:
        if self._held is None:
            self._held = records.read(self._store, self._entry.owner, [self._entry.key])[self._entry.key]
        return self._held


def append_logs(store: Store, logged: list[LogRow]) -> None:
    """Add rows to their logs, so that those of one record stand in the same order on every device."""
    waiting = list(logged)
    firsts: dict[tuple[Shape, Any], tuple[Any, ...]] = {}
    for shape, values in logged:
        place = _place(shape, values)
        firsts[shape, values[shape.by]] = min(place, firsts.get((shape, values[shape.by]), place))
    for (shape, key), first in firsts.items():
        for name, row in records.read(store, shape.owner, [key])[key].items():
            if records.table_of(name) == shape.name and _place(shape, row.local) > first:
                store.run(f'DELETE FROM "{shape.name}" WHERE rowid = ?', [row.local.pop("rowid")])
                waiting.append((shape, row.local))
    for shape, values in sorted(waiting, key=lambda row: _place(*row)):
        exported.insert(store, shape.table, values)


def order_of(value: Any) -> tuple[int, Any]:
    """A key by which any two values of a column compare."""
    return (
        (0, 0)
        if value is None
        else (2 if isinstance(value, str) else 3 if isinstance(value, bytes) else 1, value)
    )


def _place(shape: Shape, values: Values) -> tuple[Any, ...]:
    local = {reference.column for reference in shape.table.references}
    return tuple(order_of(values.get(column)) for column in ("time", *shape.columns) if column not in local)


def _where(shape: Shape, row: Row) -> tuple[str, list[Any]]:
    columns = shape.table.primary or ("rowid",)
    return " AND ".join(f'"{column}" = ?' for column in columns), [row.local[column] for column in columns]
