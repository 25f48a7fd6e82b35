"""Merges the records of one file into the store, within `store.write()`. Vectors are left to fill."""

from collections.abc import Callable, Iterable
from itertools import groupby

from aria_cli.devices import deleting, names, records, rows
from aria_cli.devices.layout import Shape, layout_of
from aria_cli.devices.names import Entry, Version
from aria_cli.devices.records import Record, Values
from aria_cli.documents import elsewhere
from aria_cli.store import exported, items
from aria_cli.store.store import Store

Screen = Callable[[Record, Entry | None], bool]


class Merge:
    def __init__(self, store: Store, number: int, holds_back: Screen | None) -> None:
        """`number` is that of this device's next file, which passes on whatever changes."""
        self._store, self._number, self._holds_back = store, number, holds_back
        self._logged: list[rows.LogRow] = []
        self.changed = 0
        self.new_items: list[int] = []

    def run(self, incoming: Iterable[Record]) -> None:
        store, waiting = self._store, []
        store.run("PRAGMA defer_foreign_keys = ON")
        for are_deleted, group in groupby(incoming, key=lambda record: record.rows is None):
            if are_deleted:
                self.changed += deleting.follow(store, group, self._number)
            else:
                waiting += [record for record in group if not self._take(record, patient=True)]
        for record in waiting:
            self._take(record, patient=False)
        rows.append_logs(store, self._logged)

    def _take(self, record: Record, *, patient: bool) -> bool:
        """False if a part of it waits for a later record."""
        store, entry = self._store, names.get(self._store, record.name)
        if entry and entry.key is None:
            return True
        if patient and self._holds_back and self._holds_back(record, entry):
            return True
        if not self._has_room(record, entry):
            return True
        before = entry and entry.version.dumped()
        if not (entry := entry or self._add(record)):
            return True
        merge = rows.RowMerge(store, entry, record)
        merge.run(patient=patient)
        self._logged += merge.logged
        if entry.version.dumped() != before:
            names.save(store, entry, self._number)
            self.changed += patient
        if merge.is_spent:
            items.delete(store, [entry.key])
        elif before is None:  # nothing has changed here that would need a stamp
            store.run("DELETE FROM changes WHERE owner = ? AND key = ?", (entry.owner, entry.key))
        return not merge.waits

    def _add(self, record: Record) -> Entry | None:
        """Add the row that the others belong to. None if its thread is not here."""
        store, shape = self._store, layout_of(self._store).shapes[record.owner]
        if not shape.table.is_keyed:
            return Entry(record.name, record.owner, record.key, Version())
        if (values := records.localised(store, shape, record.head)) is None:
            return None
        if record.owner == "documents" and values["origin"] is None:
            values["origin"] = elsewhere.origin_of(record.name)
        key = exported.insert(store, shape.table, values)
        if record.owner == "items":
            self.new_items.append(key)
        return Entry(
            record.name, record.owner, key, Version({record.owner: records.checksums(shape, record.head)})
        )

    def _has_room(self, record: Record, entry: Entry | None) -> bool:
        """Of two records that claim one origin or address, the one whose name comes last stays."""
        shape = layout_of(self._store).shapes[record.owner]
        for key in self._rivals(shape, record.head, entry):
            name = names.name_of(self._store, shape.name, key)
            if name and names.rank(name) > names.rank(record.name):
                return False
            deleting.delete(self._store, shape.name, key)
            if name:
                names.bury(self._store, name, shape.name, self._number)
        return True

    def _rivals(self, shape: Shape, head: Values, entry: Entry | None) -> list[int]:
        return [
            key
            for column in (shape.table.unique if shape.table.is_keyed else ())
            if head.get(column) is not None
            for key in self._store.column(
                f'SELECT key FROM "{shape.name}" WHERE "{column}" = ?', [head[column]]
            )
            # An old version of a record may still claim what the record has given up since.
            if entry is None or (key != entry.key and f"{shape.name}.{column}" not in entry.version.stamps)
        ]
