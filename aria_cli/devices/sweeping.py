"""Carries out here what another device has forgotten.

Its tombstones and cuts reach only what it knew of. So its request is also run here, as if it had been typed
here, and its markers are held against whatever it lacks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

from aria_cli import forgetting
from aria_cli.devices import forgets, names, records, wording
from aria_cli.devices.forgets import Request
from aria_cli.devices.records import Record
from aria_cli.documents import elsewhere, library
from aria_cli.errors import AriaError, NotFoundError, StoreError
from aria_cli.language import units
from aria_cli.language.concealed import find_concealed
from aria_cli.store import cutting, items, links, markers, scrubbing, tracking
from aria_cli.store.ids import PREFIXES, make_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_PAGE = 500
_IDS_AT_ONCE = 100
_DIVISIBLE = ("message", "chunk", "material", "title")
_THREADS = {"conversations": "conversation", "documents": "document"}


class _TrialOverError(Exception):
    pass


class Sweep:
    """Made from all the records of the device that has forgotten, while every record here has its name."""

    def __init__(self, store: Store, theirs: Iterable[Record], salts: bytes) -> None:
        self._store, self._salts = store, salts
        self._alive: set[str] = set()
        self._dead: set[str] = set()
        self._edited: set[str] = set()
        self._markers: list[bytes] = []
        self.went_further = False  # than they did, and what went may have reached a third device
        followed = {
            (names.name_of(store, "documents", key), digest): key
            for key, digest in elsewhere.followed(store).items()
        }
        same_files: dict[str, int] = {}  # the documents followed here that they have from the same bytes
        self._chunks: dict[int, dict[int, str]] = defaultdict(dict)  # theirs, of those documents
        for record in theirs:
            head = record.head
            if key := followed.get((record.name, head.get("digest", ""))):
                same_files[f"{PREFIXES['document']}_{record.name}"] = key
            elif head.get("kind") == "chunk" and head["thread"] in same_files:
                self._chunks[same_files[head["thread"]]][head["position"]] = head["text"]
            (self._dead if record.rows is None else self._alive).add(record.name)
            if record.edits:
                self._edited.add(record.name)
            if record.owner == "markers" and record.rows and isinstance(record.key, bytes):
                self._markers.append(record.key)
        self._names = {key: name for name, key in names.keys(store, "items").items()}
        self._lacking = [key for key, name in self._names.items() if name not in self._alive]

    def run(self, requests: Iterable[Request]) -> None:
        """Erase what the requests and the markers reach. Call it outside a transaction."""
        store = self._store
        threads, marked = self._newly_marked()
        for request in requests:
            self._repeat(request)
        for kind in _THREADS.values():  # conversations by themselves are a scope, which is not exceeded
            self._forget_ids([thread for thread in threads if thread.startswith(PREFIXES[kind])])
        # A claim whose words are marked was forgotten outright, so all that carries it goes with it.
        self._forget_ids([item.id for item, left in marked if item.kind == "claim" and left == ""])
        with store.write():
            for key, chunks in self._chunks.items():
                for chunk, kept in elsewhere.note_cuts(store, key, chunks).items():
                    self._cut(chunk, kept)
            held = items.by_keys(store, [item.key for item, _ in marked])
            pinned = set(library.ids_where(store, pinned=True))
            for item, left in marked:
                if held.get(item.key) == item and item.thread not in pinned:
                    self._cut(item, left)

    def finish(self) -> None:
        """After their records are merged, in the same transaction."""
        store = self._store
        for item in self._items(self._lacking):
            if item.kind in ("message", "chunk") and any(
                self._is_cut_copy(one, item) for one in self._beside(item)
            ):
                self._cut(item, "")
        items.delete(store, [item.key for item in items.select(store, "kind = 'digest'")])
        if self.went_further:
            tracking.note_forget(store)
        scrubbing.schedule(store)

    def _newly_marked(self) -> tuple[list[str], list[tuple[Item, str | None]]]:
        """The threads and items that their markers keep out, and ours did not. See `_left_of`."""
        store = self._store
        with suppress(_TrialOverError), store.write():
            markers.adopt(store, self._salts)
            markers.save(store, self._markers)
            threads = self._marked_threads()
            marked = [
                (item, left)
                for item in self._items(self._lacking)
                if (left := self._left_of(item)) != item.text
            ]
            raise _TrialOverError
        kept = set(self._marked_threads())
        return [one for one in threads if one not in kept], [
            one for one in marked if self._left_of(one[0]) != one[1]
        ]

    def _marked_threads(self) -> list[str]:
        return [
            make_id(kind, key)
            for owner, kind in _THREADS.items()
            for name, key in names.keys(self._store, owner).items()
            if name not in self._alive
            for head in [records.read(self._store, owner, [key])[key][owner].shared]
            if markers.marked(self._store, forgets.origins_of(owner, head))
        ]

    def _left_of(self, item: Item) -> str | None:
        """Its text without the forgotten units. None if only the item itself is marked."""
        left = markers.without_forgotten(self._store, item.text)
        if left != item.text and (item.kind != "claim" or not units.has_words(left)):
            return left if item.kind in _DIVISIBLE and units.has_words(left) else ""
        head = item._asdict() | {"time": item.time.timestamp()}
        return None if markers.marked(self._store, forgets.origins_of("items", head)) else item.text

    def _repeat(self, request: Request) -> None:
        store = self._store
        conversation = request["conversation"] and records.local_id(store, request["conversation"])
        if request["ids"]:
            self._forget_ids([found for one in request["ids"] if (found := records.local_id(store, one))])
        words = request["words"] and self._recovered(request["words"])
        if (request["words"] and not words) or (request["conversation"] and not conversation):
            return
        if words or conversation or request["collection"] or request["before"]:
            before = request["before"] and date.fromisoformat(request["before"])
            with suppress(NotFoundError):
                self._erase(
                    forgetting.plan(
                        store,
                        words,
                        conversation=conversation,
                        collection=request["collection"],
                        before=before,
                    )
                )

    def _recovered(self, concealed: str) -> str | None:
        edited = [key for key, name in self._names.items() if name in self._edited]
        found = (
            find_concealed(concealed, f"{one.label}\n{one.text}")
            for one in self._items(self._lacking + edited)
        )
        return next(filter(None, found), None)

    def _forget_ids(self, ids: list[str]) -> None:
        """Pass over an id that names nothing any more, or a part of a pinned note."""
        for start in range(0, len(ids), _IDS_AT_ONCE):
            some = ids[start : start + _IDS_AT_ONCE]
            try:
                plan = forgetting.plan(self._store, " ".join(some))
            except StoreError:
                raise
            except AriaError:
                for one in some if len(some) > 1 else ():
                    self._forget_ids([one])
            else:
                self._erase(plan)

    def _erase(self, plan: forgetting.Erasure) -> None:
        for entry in forgetting.erase(self._store, plan, travels=False).entries if plan else ():
            name = (tracking.shared_id(self._store, entry.id) or "").partition("_")[2]
            self.went_further |= bool(name) and name not in self._dead and name not in self._edited

    def _cut(self, item: Item, left: str | None) -> None:
        store = self._store
        derived = items.by_keys(store, [link.item for link in links.made_from(store, item.key, "derived")])
        items.delete(store, [key for key, one in derived.items() if one.kind not in _DIVISIBLE])
        if left:
            cutting.rewrite(store, item, left, item.label)
        else:
            items.delete(store, [item.key])
        self.went_further |= self._names.get(item.key) not in self._dead

    def _beside(self, item: Item) -> list[Item]:
        where = "thread = ? AND position = ? AND +kind = ? AND key != ?"
        return items.select(self._store, where, (item.thread, item.position, item.kind, item.key))

    def _is_cut_copy(self, theirs: Item, ours: Item) -> bool:
        """Whether they had the same item and cut it before it had a name."""
        is_theirs = names.name_of(self._store, "items", theirs.key) in self._alive
        is_same = ours.kind == "chunk" or theirs.time == ours.time
        return is_theirs and is_same and wording.is_cut_from(theirs.text, ours.text)

    def _items(self, keys: list[int]) -> Iterator[Item]:
        for start in range(0, len(keys), _PAGE):
            yield from items.by_keys(self._store, keys[start : start + _PAGE]).values()
