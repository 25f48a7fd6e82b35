"""Decides what becomes of each row of an export: the store has it, lacks it, or has forgotten it."""

import hashlib
from collections import defaultdict
from typing import Any

from aria_cli.claims import queries
from aria_cli.conversations import log
from aria_cli.documents.copies import record_origin
from aria_cli.documents.library import content_origin
from aria_cli.importing.exports.lines import Row
from aria_cli.language.sameness import canonical
from aria_cli.store import exported, markers
from aria_cli.store.exported import TABLE_OF_ID
from aria_cli.store.ids import make_id, parse_id
from aria_cli.store.store import Store

Name = tuple[str, int]  # a table, and a key in the export

_SAID = ("claim", "message")
_DIVISIBLE = ("message", "chunk", "material")


class Matching:
    """Shown every row in order, it then knows the key that each gets in the store."""

    def __init__(self, store: Store, again: bool) -> None:
        """With `again`, the store's markers keep nothing out."""
        self._store = store
        # New keys lie above all that the store has given out, so an empty store keeps the export's ids.
        self.offsets = defaultdict(int, exported.last_keys(store))
        self.present: dict[Name, int] = {}
        self.new: set[Name] = set()
        self.left_out: set[Name] = set()
        self.shortened: dict[int, tuple[str, str]] = {}  # label and text without what was forgotten
        self._forgotten: set[Name] = set()  # the claims, messages, documents and chunks that are left out
        self._heeds_markers = bool(markers.salts(store)) and not again
        self._suspended = {canonical(c.text) for c in queries.listed(store, status="suspended")}
        self._own_chats = {make_id("conversation", key): key for key in log.own_keys(store)}
        self._threads: dict[int, Name] = {}
        self._derived: dict[int, list[int]] = defaultdict(list)
        self._unnamed: dict[bytes, list[tuple[int, str | None]]] = defaultdict(list)
        for key, thread, *identity in store.db.execute(
            "SELECT key, thread, kind, time, position, label, text FROM items WHERE origin IS NULL"
        ):
            self._unnamed[_digest(*identity)].append((key, thread))

    def consider(self, row: Row) -> None:
        table, values = row.table, row.values
        if table.name == "links" and values["relation"] == "derived":
            self._derived[values["source"]].append(values["item"])
        if not table.is_keyed:
            return
        name = (table.name, values["key"])
        if name in self.new or name in self.present:
            raise ValueError("its key is used twice")
        for column in table.unique:
            sql = f'SELECT key FROM "{table.name}" WHERE "{column}" = ?'
            if key := self._store.value(sql, (values.get(column),)):
                self.present[name] = key
                return
        if self._is_marked(table.name, values) or (
            table.name == "items" and not self._take_item(name, values)
        ):
            self.left_out.add(name)
            kind = values["kind"] if table.name == "items" else None
            if (
                table.name == "documents"
                or kind in _SAID
                or (kind == "chunk" and _thread(values) in self.new)
            ):
                self._forgotten.add(name)
        elif name not in self.present:
            self.new.add(name)

    def conclude(self) -> None:
        """Leave out what was derived from something forgotten, and conversations that lost everything."""
        changed = [key for table, key in self.left_out if table == "items"] + list(self.shortened)
        while changed:
            for key in self._derived.pop(changed.pop(), []):
                self._leave_out(("items", key))
                changed.append(key)
        kept = {thread for key, thread in self._threads.items() if ("items", key) not in self.left_out}
        for thread in set(self._threads.values()) - kept:
            self._leave_out(thread)

    def withheld(self) -> int:
        """How many claims, messages, documents and chunks are left out or shortened."""
        return len(self._forgotten | {("items", key) for key in self.shortened})

    def key(self, table: str, key: int) -> int | None:
        """The row's key in the store. None if it is left out."""
        name = (table, key)
        return key + self.offsets[table] if name in self.new else self.present.get(name)

    def id(self, exported: str) -> str:
        """The id in the store for an id in the export. One that names nothing there names nothing here."""
        if (parsed := parse_id(exported)) is None:
            return exported
        kind, key = parsed
        table = TABLE_OF_ID.get(kind, "items")
        return make_id(kind, self.present.get((table, key), key + self.offsets[table]))

    def _take_item(self, name: Name, values: dict[str, Any]) -> bool:
        kind, label, text = values["kind"], values["label"], values["text"]
        thread = _thread(values)
        if thread:
            self._threads[name[1]] = thread
        if self._match(name, values, thread, label, text):
            return True
        if kind == "claim" and canonical(text) in self._suspended:
            return False
        # A document that the store has stays as its own file made it.
        if thread in self.left_out or (thread in self.present and thread[0] == "documents"):
            return False
        if not self._heeds_markers:
            return True
        kept = markers.without_forgotten(self._store, label), markers.without_forgotten(self._store, text)
        if kept != (label, text) and self._match(name, values, thread, *kept):
            self.shortened[name[1]] = kept
            return True
        origins = [markers.item_origin(kind, values["time"], values["position"], t) for t in (text, kept[1])]
        if markers.marked(self._store, origins):
            return False
        if kept == (label, text):
            return True
        if kind in _DIVISIBLE and kept[1]:
            self.shortened[name[1]] = kept
        return name[1] in self.shortened

    def _match(self, name: Name, values: dict[str, Any], thread: Name | None, label: str, text: str) -> bool:
        """Pair the item with an equal one in the store, and its chat with the chat that holds that one."""
        equals = self._unnamed.get(
            _digest(values["kind"], values["time"], values["position"], label, text), []
        )
        for key, held_by in equals:
            if thread in self.new and thread[0] == "conversations" and held_by in self._own_chats:
                self.new.remove(thread)
                self.present[thread] = self._own_chats.pop(held_by)
            if (thread is None and held_by is None) or (thread and held_by == self.id(values["thread"])):
                equals.remove((key, held_by))
                self.present[name] = key
                return True
        return False

    def _is_marked(self, table: str, values: dict[str, Any]) -> bool:
        origins = [values.get("origin"), content_origin(values["digest"]) if table == "documents" else None]
        if table == "documents" and values.get("record"):
            origins += [record_origin(values["record"], one) for one in ("", values.get("occurrence", ""))]
        return self._heeds_markers and bool(markers.marked(self._store, filter(None, origins)))

    def _leave_out(self, name: Name) -> None:
        if name in self.new:
            self.new.remove(name)
            self.left_out.add(name)


def _thread(values: dict[str, Any]) -> Name | None:
    parsed = parse_id(values["thread"] or "")
    return parsed and (TABLE_OF_ID.get(parsed[0], "items"), parsed[1])


def _digest(kind: str, time: float, position: int, label: str, text: str) -> bytes:
    identity = f"{label}\0{markers.item_origin(kind, time, position, text)}"
    return hashlib.blake2b(identity.encode(errors="replace"), digest_size=16).digest()
