"""The two steps of forgetting: `plan` changes nothing, and `erase` carries a plan out."""

from contextlib import nullcontext
from dataclasses import asdict, replace
from datetime import date
from itertools import count

from aria_cli import limits
from aria_cli.errors import UsageError
from aria_cli.forgetting.erasing import Changes
from aria_cli.forgetting.erasure import Erasure
from aria_cli.forgetting.reach import Reach
from aria_cli.forgetting.request import Request
from aria_cli.forgetting.staying import explained
from aria_cli.store import scrubbing, tracking
from aria_cli.store.ids import make_id, parse_id
from aria_cli.store.store import Store

_TASK = "Forgetting"
_TRIES_WITHOUT_THE_LOCK = 3
_ROLLUPS_REBUILT = 8  # more are left to the next dream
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
    from aria_cli.search.search import search

    similar = search(store, words, limit=1, kinds=["claim"])
    return _preview(store, Request(tuple(hit.id for hit in similar), words)) if similar else erasure


def erase(store: Store, erasure: Erasure, *, travels: bool = True) -> Erasure:
    """Carry out a plan and return what went, which takes in whatever came to carry the text meanwhile.

    Words that no item holds are still scrubbed from the file, where a deleted item may have left them.
    If it `travels`, the user's other devices will do the same.
    """
    if not (erasure or erasure._request.words):
        return erasure
    try:
        with scrubbing.alone(store):
            store.listener.progress(_TASK, 0, 2)
            if erasure:
                erasure = _write(store, erasure, travels)
            else:
                scrubbing.schedule(store)
                tracking.note_forget(store)  # with no request, since the user has seen no preview
            store.listener.progress(_TASK, 1, 2)
            scrubbing.scrub(store, wait_s=_READER_WAIT_S)
    finally:
        store.listener.progress(_TASK, 2, 2)
    if erasure and erasure._reach:
        _make_anew(erasure._reach)
    return replace(erasure, _reach=None)


def _write(store: Store, erasure: Erasure, travels: bool) -> Erasure:
    """Erase in one transaction. If the plan is out of date, plan again, in the end under the lock."""
    for tries in count():
        with store.write() if tries == _TRIES_WITHOUT_THE_LOCK else nullcontext():
            if tries or erasure._reach is None or erasure._reach.store is not store:
                erasure = _preview(store, erasure._request)
            reach = erasure._reach
            assert reach is not None
            changes = Changes(reach)
            with store.write():
                if reach.is_current():
                    changes.write()
                    if travels:
                        tracking.note_forget(store, **asdict(erasure._request))
                    break
    return erasure


def _make_anew(reach: Reach) -> None:
    """Rebuild rollups, digests and vectors from what is left, as far as that is quick."""
    store = reach.store
    gone = [
        i for i in reach.carriers.whole.values() if i.kind in ("rollup", "digest") and i not in reach.named
    ]
    stale = [item for item in gone if item.kind == "rollup" and item.origin]
    if len(stale) > _ROLLUPS_REBUILT:
        store.listener.notice("The next `aria dream` writes the rollups anew from what is left.")
    elif stale:
        from aria_cli.dream import rollups

        rollups.rebuild(store, stale)
    if any(item.kind == "digest" for item in gone):
        from aria_cli.dream import newest

        newest.refresh(store)
    if waiting := store.vectors.fill_if_few():
        store.listener.notice(
            f"{waiting:,} shortened texts are found by their words only, until `aria sync` embeds them again."
        )


def _preview(store: Store, request: Request) -> Erasure:
    with store.read():
        reach = Reach(store, request)
        return Erasure(reach.entries(), explained(reach), request, reach)
