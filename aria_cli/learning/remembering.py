"""Stores what the user asks aria to remember, and their corrections."""

from dataclasses import replace
from datetime import date

from aria_cli import limits
from aria_cli.claims import lifecycle, queries, writing
from aria_cli.claims.claim import IMPORTANCES, TYPES, checked_scope, one_of
from aria_cli.errors import AriaError, Remedy, UsageError
from aria_cli.learning import proposals, saving
from aria_cli.learning.outcomes import Saved
from aria_cli.learning.validity import Kind
from aria_cli.store import items
from aria_cli.store.items import GLOBAL, Item
from aria_cli.store.store import Store


def remember(
    store: Store,
    text: str,
    *,
    type: str | None = None,
    importance: str | None = None,
    scope: str | None = None,
    valid_from: date | None = None,
    valid_until: date | None = None,
    message: Item | None = None,
    conversation: str | None = None,
    kind: Kind | None = None,
) -> Saved:
    """Store the user's words as an explicit claim. What is not given is worked out from them."""
    scope = checked_scope(scope or GLOBAL)
    conversation = conversation or (message.thread if message else None)
    if scope == "conversation" and not conversation:
        raise UsageError("There is no conversation to keep this for.", "Start one with: aria chat")
    if valid_from and valid_until and valid_from > valid_until:
        cause = f"The claim would end ({valid_until}) before it starts ({valid_from})."
        raise UsageError(cause, "Swap the two days.")
    draft = saving.draft_of(
        _checked(text), "explicit", store.now(), scope, conversation, valid_from, valid_until, kind
    )
    type = type and one_of("type", type, TYPES)
    importance = importance and one_of("importance", importance, IMPORTANCES)
    by_type = "critical" if type == "instruction" else draft.importance
    draft = replace(draft, type=type or draft.type, importance=importance or by_type)
    with store.write():
        outcome = saving.save(store, draft, message)
        if outcome.known and (type or importance):
            writing.amend(store, outcome.claim.key, "amended", type=type, importance=importance)
        saved = _conclude(store, draft.text, outcome)
    store.vectors.fill()
    return saved


def correct(store: Store, claim_id: str, text: str) -> Saved:
    """Replace a claim with new words at once, and check them against the others as `remember` does.

    It keeps its scope, and its dates unless the words give others. Its own words again change nothing.
    """
    text = _checked(text)
    with store.write():
        old = queries.get(store, claim_id)
        if not old.correctable:
            remedy = (
                f"Correct {old.replaced_by}, which replaced it."
                if old.replaced_by
                else "Reactivate it first."
            )
            raise AriaError(f"Cannot correct {old.id}: it is {old.status}.", remedy)
        if text == old.text:  # exactly: mending a capital or a full stop is a correction
            return saving.Outcome(old, True, [], []).report([])
        draft = saving.draft_of(text, "correction", store.now(), old.scope, old.conversation)
        if not (draft.valid_from or draft.valid_until or old.status == "lapsed"):
            draft = replace(draft, valid_from=old.valid_from, valid_until=old.valid_until)
        importance = min(old.importance, draft.importance, key=IMPORTANCES.index)
        draft = replace(
            draft, type=old.type, importance=importance if importance == "critical" else old.importance
        )
        outcome = saving.save(store, draft, ignoring=old.key)
        if not outcome.known and old.status in ("paused", "completed"):
            writing.record(store, outcome.claim.key, old.status)
        writing.replace(store, old, outcome.claim, at_once=True)
        replaced = [queries.get(store, old.id), *outcome.replaced]
        saved = _conclude(store, text, outcome._replace(known=False, replaced=replaced))
    store.vectors.fill()
    return saved


def _conclude(store: Store, text: str, outcome: saving.Outcome) -> Saved:
    """What follows when the user states something outright: it is in use, and doubts become proposals."""
    claim = outcome.claim
    reactivated = claim.status == "suspended"
    if reactivated:
        lifecycle.take(store, claim.id, "reactivate")
    proposals.withdraw(store, text, claim.key)
    offers = proposals.offer_replacing(store, outcome.doubtful, claim)
    return outcome._replace(claim=queries.get(store, claim.id)).report(offers, reactivated=reactivated)


def _checked(text: str) -> str:
    limits.check("The text", len(text), limits.CLAIM_CHARS, "characters", "Put it in a file and import that.")
    if not (stripped := items.storable(text).strip()):
        raise UsageError("There is nothing to remember.", Remedy.GIVE_WORDS)
    return stripped
