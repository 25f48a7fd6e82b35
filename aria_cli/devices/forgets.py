"""The table `forgets`, and keeping forgotten text from coming back in the files of a device that owes one."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from aria_cli.devices import names, records
from aria_cli.devices.layout import layout_of
from aria_cli.devices.names import Entry
from aria_cli.devices.records import Record, Values
from aria_cli.documents.library import content_origin
from aria_cli.language.concealed import find_concealed
from aria_cli.store import markers
from aria_cli.store.store import Store

Request = dict[str, Any]  # see `tracking.note_forget`


def known(store: Store) -> dict[str, Request | None]:
    """By id, every forget that this device has carried out."""
    return {
        id: text and json.loads(text)
        for id, text in store.run("SELECT id, request FROM forgets ORDER BY rowid")
    }


def add(store: Store, id: str, request: Request | None) -> None:
    store.run("INSERT INTO forgets (id, request) VALUES (?, ?)", (id, request and json.dumps(request)))


def are_unsent(store: Store) -> bool:
    """Whether this device's files may still hold something forgotten."""
    return bool(store.value("SELECT 1 FROM forgets WHERE NOT sent"))


def note_sent(store: Store, ids: Iterable[str]) -> None:
    store.run(
        "UPDATE forgets SET sent = 1 WHERE id IN (SELECT value FROM json_each(?))", [json.dumps(list(ids))]
    )


def drop_requests(store: Store, carried_out: list[list[str]]) -> None:
    """Keep no digest of words that every one of the other devices has forgotten, once it knows any."""
    for id in store.column("SELECT id FROM forgets WHERE sent AND request IS NOT NULL"):
        if carried_out and all(id in ids for ids in carried_out):
            store.run("UPDATE forgets SET request = NULL WHERE id = ?", [id])


def origins_of(owner: str, head: Values) -> list[str]:
    """What is marked once this very item, conversation or document is forgotten."""
    origins = [head.get("origin")]
    if owner == "items":
        origins.append(markers.item_origin(head["kind"], head["time"], head["position"], head["text"]))
    elif owner == "documents":
        origins.append(content_origin(head["digest"]))
    return [origin for origin in origins if origin]


class Screen:
    """Holds back the records that may carry what their sender has yet to forget.

    Nothing is lost by it: once that device has forgotten, it sends all that is left again.
    """

    def __init__(self, store: Store, owed: Collection[Request | None]) -> None:
        self._store = store
        self._words = [request["words"] for request in owed if request and request["words"]]
        self._held: set[str] = set()
        self._as_sent: set[str] = set()  # their words here are those that the sender has

    def __call__(self, record: Record, entry: Entry | None) -> bool:
        if entry is None or set(entry.version.edits) <= set(record.edits):
            self._as_sent.add(record.name)
        if self._is_suspect(record, entry):
            self._held.add(record.name)
        return record.name in self._held

    def _is_suspect(self, record: Record, entry: Entry | None) -> bool:
        store, head = self._store, record.head
        if entry is None and (
            markers.marked(store, origins_of(record.owner, head)) or self._rests_on_loss(record)
        ):
            return True
        if record.owner != "items" or (entry and set(record.edits) <= set(entry.version.edits)):
            return False
        return any(
            markers.is_forgotten(store, text) or any(find_concealed(words, text) for words in self._words)
            for text in (head["label"], head["text"])
            if text
        )

    def _rests_on_loss(self, record: Record) -> bool:
        """Whether it was made from something that is gone here, or cut, or held back."""
        shapes = layout_of(self._store).shapes
        for row, values in (record.rows or {}).items():
            for name in records.referred_to(shapes[records.table_of(row)], values):
                source = names.get(self._store, name)
                is_cut = source and source.version.edits and name not in self._as_sent
                if name in self._held or is_cut or (source and source.key is None):
                    return True
        return False
