"""The two steps of forgetting."""

from datetime import date

from aria_cli import limits
from aria_cli.conversations import log
from aria_cli.documents import library
from aria_cli.errors import UsageError
from aria_cli.forgetting.erasure import Erasure, Request
from aria_cli.forgetting.reach import Reach
from aria_cli.store import erasing, markers
from aria_cli.store.ids import make_id, parse_id
from aria_cli.store.store import Store

_READER_WAIT_S = 20.0


def plan(
    store: Store,
    target: str | None = None,
    *,
    conversation: str | None = None,
    collection: str | None = None,
    before: date | None = None,
) -> Erasure:
    """What forgetting would take. `target` is ids, or words to match literally and whole."""
    scoped = conversation is not None or collection is not None or before is not None
    if conversation is not None and collection is not None:
        raise UsageError("Nothing is in both a conversation and a collection.", "Give one of the two.")
    if (not scoped and target is None) or any(
        text is not None and not text.strip() for text in (target, conversation)
    ):
        raise UsageError(
            "There is nothing to forget by.",
            "Give an id, some words, --conversation, --collection or --before.",
        )
    limits.check(
        "The text to forget", len(target or ""), limits.CLAIM_CHARS, "characters", "Give fewer words."
    )
    named = [parse_id(word) for word in (target or "").split()]
    if named and all(named):
        if scoped:
            raise UsageError("An id already says what to forget.", "Leave out the scope.")
        return _preview(store, Request(tuple(dict.fromkeys(make_id(*parsed) for parsed in named if parsed))))
    return _preview(store, Request((), target, conversation, collection, before))


def plan_request(store: Store, words: str) -> Erasure:
    """What "forget that I…" would take: the words, and else the claim most like them. Always ask first."""
    erasure = plan(store, words)
    if erasure._request.ids or any(entry.kind == "claim" for entry in erasure.entries):
        return erasure
    from aria_cli.recall.search import search

    similar = search(store, words, limit=1, kinds=["claim"])
    return _preview(store, Request(tuple(hit.id for hit in similar), words)) if similar else erasure


def erase(store: Store, erasure: Erasure) -> Erasure:
    """Carry out a plan and return what went, which takes in whatever came to carry the text meanwhile."""
    if not erasure:
        return erasure
    with store.write():
        reach = Reach(store, erasure._request)
        erased = reach.erasure()
        markers.mark(store, [origin for d in reach.documents for origin in library.origins_of(store, d.id)])
        markers.mark(store, filter(None, (log.origin_of(store, c.id) for c in reach.conversations)))
        erasing.remove(store, reach.carriers)
        gone = reach.carriers.whole.values()
        for document in reach.documents:
            library.remove(store, document.id)
        for thread in {item.thread for item in gone if item.kind == "message" and item.thread}:
            log.drop_if_empty(store, thread)
        if stale := [item for item in gone if item.kind == "rollup" and item.id not in erasure._request.ids]:
            from aria_cli.dream import rollups

            rollups.rebuild(store, stale)
        if any(item.kind == "digest" and item.id not in erasure._request.ids for item in gone):
            from aria_cli.dream import newest

            newest.refresh(store)
    erasing.scrub(store, wait_s=_READER_WAIT_S)
    store.vectors.fill()
    return erased


def _preview(store: Store, request: Request) -> Erasure:
    with store.read():
        return Reach(store, request).erasure()
