"""From a request to everything that must go."""

from aria_cli.claims import queries
from aria_cli.claims.claim import EVENT, Claim
from aria_cli.conversations import log
from aria_cli.conversations.log import Conversation
from aria_cli.documents import feed_items, gaps, library, records
from aria_cli.documents.library import Document
from aria_cli.errors import AriaError, NotFoundError, Remedy
from aria_cli.forgetting.request import ErasureEntry, Request
from aria_cli.forgetting.scope import Scope
from aria_cli.language.disclosure import facts_in, restates
from aria_cli.language.literal import Phrase
from aria_cli.store import items, links, scanning
from aria_cli.store.carriers import Carriers
from aria_cli.store.ids import parse_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store

# What `before` takes: what the user said. Documents mirror files, and go only with their collection.
_SAID = ("claim", "message", "proposal", "journal", "topic", "trace", "material", "rollup")


class Reach:
    """All that a request takes, as one moment of the store has it. Make it within `store.read()`."""

    def __init__(self, store: Store, request: Request) -> None:
        self.store = store
        self.request = request
        self.scope = Scope(store, request)
        self.phrase = Phrase(request.words) if request.words else None
        self.pinned = set(library.ids_where(store, pinned=True))
        self.carriers = Carriers(
            store,
            spared=self._is_spared,
            stays_without=self._stays_without,
            is_occasion=self._is_occasion,
            has_fields=self._has_fields,
        )
        self._record_kinds: dict[str, str] = {}
        self.documents: list[Document] = []  # these two go whole
        self.conversations: list[Conversation] = []
        self.named: list[Item] = []  # by their ids
        self.candidates: list[Item] = []  # they hold the words, or something spelt much like them
        self.source_ids: dict[int, tuple[Item, str]] = {}  # messages whose id in their log holds the words

        for named in request.ids:
            self._take_id(named)
        if self.phrase:
            self._take_words(self.phrase)
        elif not request.ids:
            self._take_scope()
        self._take_threads()
        # Without words, all that is inside a scope goes anyway, and no copy outside it may.
        copies = bool(self.phrase) or not self.scope
        self.carriers.follow(copies=copies)
        if self._take_records():
            self.carriers.follow(copies=copies)
        self.emptied = self._take_leftovers()
        self._threads = {item.thread for item in self.carriers.touched}
        self._last_key = items.last_key(store)
        self._fingerprint = self._take_fingerprint()

    def entries(self) -> tuple[ErasureEntry, ...]:
        """What is reached, as the user sees it."""
        entries = [ErasureEntry(d.id, "document", "erase", d.source) for d in self.documents]
        entries += [ErasureEntry(c.id, "conversation", "erase", c.title) for c in self.conversations]
        whole, cuts = self.carriers.whole, self.carriers.cuts
        for item in self.carriers.touched:
            if item.key in whole:
                entries.append(ErasureEntry(item.id, item.kind, "erase", item.text))
            else:
                lost = " ".join(text.strip() for text in cuts[item.key].lost)
                entries.append(ErasureEntry(item.id, item.kind, "cut", lost or item.label))
        for key, (item, source_id) in self.source_ids.items():
            if key not in whole and key not in cuts:
                entries.append(ErasureEntry(item.id, item.kind, "cut", source_id))
        return tuple(entries)

    def is_current(self) -> bool:
        """Whether nothing that bears on it has been written since. Quick enough for the write lock."""
        if self._take_fingerprint() != self._fingerprint:
            return False
        return not any(map(self._may_carry, items.select(self.store, "key > ?", [self._last_key])))

    def _take_fingerprint(self) -> object:
        keys = [*self.carriers.whole, *self.carriers.cuts]
        pinned = set(library.ids_where(self.store, pinned=True))
        threads = Scope(self.store, self.request).threads
        return items.fingerprint(self.store, keys), links.count_around(self.store, keys), pinned, threads

    def _may_carry(self, new: Item) -> bool:
        if self.phrase and self.phrase.spans(f"{new.label}\n{new.text}"):
            return True
        if self.scope and not self.phrase and self.scope.contains(new):
            return True
        if new.thread and new.thread in self._threads:
            return True
        claims = self.carriers.claims_looked_for
        return any(
            scanning.statement(claim.text).spans(new.text)
            or any(restates(new.text, fact) for fact in facts_in(claim.text))
            for claim in claims
        )

    def _is_spared(self, item: Item) -> bool:
        return item.thread in self.pinned or not self.scope.contains(item)

    def _stays_without(self, earlier: Item, going: Item) -> bool:
        """Whether a claim is only due to be replaced, or was ended by something that happened."""
        claim, later = (queries.get(self.store, one.id) for one in (earlier, going))
        if claim.replaced_on is not None and claim.replaced_on > self.store.today():
            return True
        return _is_occasion(later) and not _is_occasion(claim) and later.authority != "correction"

    def _is_occasion(self, claim: Item) -> bool:
        return _is_occasion(queries.get(self.store, claim.id))

    def _has_fields(self, item: Item) -> bool:
        return gaps.has_fields(self._kind_of_document(item), item)

    def _kind_of_document(self, item: Item) -> str:
        thread = item.thread or ""
        if thread not in self._record_kinds:
            self._record_kinds[thread] = records.kind_of(self.store, thread)
        return self._record_kinds[thread]

    def _take_records(self) -> bool:
        """Add the records that cannot stand without what they lose, and every record's other copies."""
        whole, cuts, gone = self.carriers.whole, self.carriers.cuts, {one.id for one in self.documents}
        found = set()
        for item in self.carriers.touched:
            if item.thread and item.thread not in gone and self._kind_of_document(item) != "document":
                is_name = item.kind == "title" and item.position == library.TITLE
                if is_name and self._kind_of_document(item) == "contact":
                    if item.key in whole or cuts[item.key].spans:
                        found.add(item.thread)
                elif item.key in whole and item.kind == "chunk":
                    chunks = items.in_thread(self.store, item.thread, "chunk")
                    if all(chunk.key in whole for chunk in chunks):
                        found.add(item.thread)
        if not self.scope:
            found |= {other for one in found | gone for other in records.same_as(self.store, one)}
        added = list(library.by_ids(self.store, sorted(found - gone)).values()) if found else []
        self.documents += added
        for document in added:
            for item in items.in_thread(self.store, document.id):
                self.carriers.take(item)
        return bool(added)

    def _take_id(self, named: str) -> None:
        kind = (parse_id(named) or ("", 0))[0]
        if kind == "document":
            self.documents.append(library.get(self.store, named))
        elif kind == "conversation":
            self.conversations.append(log.get(self.store, named))
        elif kind == "feed":
            posts = feed_items.of_feed(self.store, named)
            if not posts:
                raise NotFoundError(f"There are no items from a feed {named}.", "See: aria feeds list")
            self.documents += posts
        else:
            item = items.get(self.store, named)
            if item.thread in self.pinned:
                raise AriaError(
                    f"{named} is part of a pinned note, {item.thread}, which only its file can change.",
                    Remedy.EDIT_PINNED_NOTE,
                )
            self.named.append(item)
            self.carriers.take(item)

    def _take_words(self, phrase: Phrase) -> None:
        self.candidates = [item for item, _ in scanning.candidates(self.store, [phrase.pieces])]
        self.carriers.take_words(phrase, self.candidates)
        source_ids = log.source_ids_like(self.store, phrase.pieces[0])
        held = [key for key, source_id in source_ids.items() if phrase.spans(source_id)]
        for key, message in items.by_keys(self.store, held).items():
            if self.scope.contains(message):
                self.source_ids[key] = message, source_ids[key]

    def _take_scope(self) -> None:
        request, scope = self.request, self.scope
        if request.collection is not None:
            collection = library.listed(self.store, collection=request.collection)
            self.documents = [document for document in collection if scope.is_early(document.date)]
        elif scope.before is None:
            self.conversations = [log.get(self.store, str(request.conversation))]
        else:
            for item in items.select(self.store, f"kind IN {_SAID} AND time < ?", [scope.before.timestamp()]):
                if item.kind == "claim" and not scope.threads:
                    self.carriers.reach(item)
                elif scope.contains(item):
                    self.carriers.take(item)

    def _take_threads(self) -> None:
        for thread in [d.id for d in self.documents] + [c.id for c in self.conversations]:
            for item in items.in_thread(self.store, thread):
                self.carriers.take(item)
        if self.conversations:
            said_in = Scope(self.store, Request(tuple(c.id for c in self.conversations)))
            for claim in items.by_keys(self.store, said_in.claims_first_said_in_it()).values():
                if said_in.contains(claim):
                    self.carriers.take(claim)
                else:
                    self.carriers.staying[claim.key] = claim

    def _take_leftovers(self) -> set[str]:
        """Add what cannot stand without what goes, and return the conversations that lose every message."""
        whole = self.carriers.whole
        threads = {item.thread for item in whole.values() if item.kind == "message" and item.thread}
        messages = log.message_keys(self.store, threads)
        emptied = {thread for thread, keys in messages.items() if all(key in whole for key in keys)}
        leftovers = log.titles_and_material(self.store, emptied)
        if self.documents or any(item.kind == "chunk" for item in self.carriers.touched):
            # A digest may quote an earlier version of the document, to which no link leads any more.
            leftovers += items.select(self.store, "kind = 'digest'")
        whole.update({item.key: item for item in leftovers})
        return emptied | {conversation.id for conversation in self.conversations}


def _is_occasion(claim: Claim) -> bool:
    """Whether it is a task, or happens once. An appointment that repeats, as a birthday does, is a fact."""
    schedule = claim.schedule
    if schedule is None or schedule.kind == "state":
        return claim.type == EVENT
    return schedule.kind != "appointment" or not schedule.repeats
