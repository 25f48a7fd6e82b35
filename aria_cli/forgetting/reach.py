"""From a request to everything that must go."""

from collections.abc import Callable
from datetime import datetime, time

from aria_cli.claims import queries
from aria_cli.conversations import log
from aria_cli.conversations.log import Conversation
from aria_cli.documents import library
from aria_cli.documents.library import Document
from aria_cli.errors import AriaError, NotFoundError
from aria_cli.forgetting.erasure import Erasure, ErasureEntry, Request
from aria_cli.language.repeats import literal_pattern, telling_word
from aria_cli.store import items
from aria_cli.store.carriers import Carriers
from aria_cli.store.ids import parse_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store

# What `before` takes: what the user said. Documents mirror files, and go only with their collection.
_SAID = ("claim", "message", "proposal", "journal", "topic", "trace", "material", "rollup")
_HINTS = 3


class Reach:
    """The documents and conversations that go whole, and the walk over the items."""

    def __init__(self, store: Store, request: Request) -> None:
        self._store = store
        self._request = request
        self.documents: list[Document] = []
        self.conversations: list[Conversation] = []
        self._pinned = set(library.ids_where(store, pinned=True))
        self.carriers = Carriers(store, spared=self._is_spared)
        for named in request.ids:
            self._take_id(named)
        if request.words:
            self.carriers.take_words(request.words, self._scope())
        elif not request.ids:
            self._take_scope()
        for thread in [d.id for d in self.documents] + [c.id for c in self.conversations]:
            for item in items.in_thread(store, thread):
                self.carriers.take(item)
        if said_in := {conversation.id for conversation in self.conversations}:
            claims = [c.key for c in queries.listed(store, status="all") if c.conversation in said_in]
            for item in items.by_keys(store, claims).values():
                self.carriers.take(item)
        self.carriers.follow()
        if self.documents or any(item.kind == "chunk" for item in self.carriers.touched):
            # A digest may quote an earlier version of the document, to which no link leads any more.
            for digest in items.select(store, "kind = 'digest'"):
                self.carriers.take(digest)

    def erasure(self) -> Erasure:
        """What is reached, as the user sees it."""
        entries = [ErasureEntry(d.id, "document", "erase", d.source) for d in self.documents]
        entries += [ErasureEntry(c.id, "conversation", "erase", c.title) for c in self.conversations]
        for item in self.carriers.touched:
            if item.key in self.carriers.whole:
                entries.append(ErasureEntry(item.id, item.kind, "erase", item.text))
            else:
                spans = sorted(self.carriers.parts.get(item.key, (item, set()))[1])
                text = " ".join(item.text[start:stop] for start, stop in spans)
                entries.append(ErasureEntry(item.id, item.kind, "cut", text or item.label))
        return Erasure(tuple(entries), tuple(self._kept()), self._request)

    def _is_spared(self, item: Item) -> bool:
        """Pinned notes stay. So does a claim that is only due to be replaced, since it is still true."""
        if item.kind != "claim":
            return item.thread in self._pinned
        ends = queries.get(self._store, item.id).replaced_on
        return ends is not None and ends > self._store.today()

    def _take_id(self, named: str) -> None:
        kind = (parse_id(named) or ("", 0))[0]
        if kind == "document":
            self.documents.append(library.get(self._store, named))
        elif kind == "conversation":
            self.conversations.append(log.get(self._store, named))
        elif kind == "feed":
            self.documents += library.select(self._store, "feed = ?", [named])
            if not self.documents:
                raise NotFoundError(f"There are no items from a feed {named}.", "See: aria feeds list")
        else:
            item = items.get(self._store, named)
            if item.thread in self._pinned:
                raise AriaError(
                    f"{named} is part of a pinned note, which only its file can change.",
                    f"Edit the file and run `aria sync`, or forget the whole note: aria forget {item.thread}",
                )
            self.carriers.take(item)

    def _take_scope(self) -> None:
        request = self._request
        if request.collection is not None:
            self.documents = [d for d in self._collection() if self._is_early(d.date)]
        elif request.conversation and request.before is None:
            self.conversations = [log.get(self._store, request.conversation)]
        else:
            within = self._scope()
            for item in items.select(
                self._store, f"kind IN {_SAID} AND time < ?", [self._limit().timestamp()]
            ):
                if within(item):
                    self.carriers.take(item)

    def _scope(self) -> Callable[[Item], bool]:
        threads = None
        if self._request.collection is not None:
            threads = {document.id for document in self._collection()}
        elif self._request.conversation:
            threads = {log.get(self._store, self._request.conversation).id}
        return lambda item: (threads is None or item.thread in threads) and self._is_early(item.time)

    def _collection(self) -> list[Document]:
        if documents := library.listed(self._store, collection=self._request.collection):
            return documents
        raise NotFoundError(f"There is no collection {self._request.collection}.", "See: aria documents list")

    def _is_early(self, moment: datetime) -> bool:
        return self._request.before is None or moment < self._limit()

    def _limit(self) -> datetime:
        return datetime.combine(self._request.before or self._store.today(), time()).astimezone()

    def _kept(self) -> list[str]:
        left = [item for key, item in self.carriers.left.items() if key not in self.carriers.whole]
        kept = [f"The claim {i.id} stays, since it says more: {i.text}" for i in left if i.kind == "claim"]
        for note in library.by_ids(self._store, {item.thread for item in left if item.thread}).values():
            kept.append(
                f"The pinned note {note.source} holds the text too, and only its file can change it."
                f" Edit it and run `aria sync`, or run: aria forget {note.id}"
            )
        if self._request.words:
            named = literal_pattern([self._request.words])
            kept += [
                f"The words are in the name of {document.source}. To drop it, run: aria forget {document.id}"
                for document in library.listed(self._store)
                if named.search(document.source)
            ]
            kept += [
                f"The words are in the name {scope}, which stays while anything is tagged with it."
                for scope in items.scopes(self._store)
                if named.search(scope.partition(":")[2])
            ]
        return kept + self._other_mentions()

    def _other_mentions(self) -> list[str]:
        """A fact told in other words is not recognised, so say where its telling word still stands."""
        claims = [item for item in self.carriers.touched if item.kind == "claim"][:_HINTS]
        going = {item.key for item in self.carriers.touched}
        hints = []
        for word in dict.fromkeys(filter(None, (telling_word(claim.text) for claim in claims))):
            others = [
                item for item in self.carriers.holding(literal_pattern([word])) if item.key not in going
            ]
            if any(item.kind in ("claim", "message", "chunk") for item in others):
                hints.append(
                    f"Other texts mention {word} and stay. To see them: aria forget {word} --dry-run"
                )
        return hints
