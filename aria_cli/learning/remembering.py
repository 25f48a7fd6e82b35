"""Stores what the user asks aria to remember, and their corrections."""

from dataclasses import replace
from datetime import date

from aria_cli import limits
from aria_cli.claims import lifecycle, queries, reminders, writing
from aria_cli.claims.claim import IMPORTANCES, TYPES, Claim, checked_scope, one_of
from aria_cli.conversations import unread
from aria_cli.errors import AriaError, Remedy, UsageError
from aria_cli.learning import anchoring, comparing, drafting, proposals, rewording, saving
from aria_cli.learning.outcomes import Saved
from aria_cli.privacy import marking
from aria_cli.store import items
from aria_cli.store.items import GLOBAL, Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reader import read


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
    kind: str | None = None,
    context: str = "",
    later: bool = False,
) -> Saved:
    """Store the user's words as an explicit claim. What is not given is worked out from them.

    `kind` stands in for the judge's label. `context` has the words that a fragment may lean on. With
    `later`, the judge is left to the next dream.
    """
    scope = checked_scope(scope or GLOBAL)
    conversation = conversation or (message.thread if message else None)
    if scope == "conversation" and not conversation:
        raise UsageError("There is no conversation to keep this for.", "Start one with: aria chat")
    if valid_from and valid_until and valid_from > valid_until:
        cause = f"The claim would end ({valid_until}) before it starts ({valid_from})."
        raise UsageError(cause, "Swap the two days.")
    text = _checked(text)
    type = type and one_of("type", type, TYPES)
    importance = importance and one_of("importance", importance, IMPORTANCES)
    reading = None if later else read(store, text, context)
    if reading and reading.parts and reading.parts[0].carried:
        reading = stored.with_borrowed_words(reading)
        text = reading.text
    label = kind or (drafting.label_of(reading) if reading else None)
    said = ("explicit", store.now(), scope, conversation, valid_from, valid_until)
    draft = drafting.draft_of(
        text, label, *said, may_lapse=not reading or drafting.may_lapse(reading, store.today())
    )
    draft = anchoring.anchored(store, draft)
    by_type = "critical" if type == "instruction" else draft.importance
    draft = replace(draft, type=type or draft.type, importance=importance or by_type)
    compared = [] if later else comparing.compare(store, draft)
    proposed = None if later else proposals.worded_otherwise(store, draft)
    with store.write():
        outcome = saving.save(store, draft, compared, message)
        if reading and not outcome.known:
            stored.keep_for(store, outcome.claim.key, reading)
        if not (outcome.known or label or type or importance):
            unread.add(store, outcome.claim.key)
        if outcome.known and (type or importance):
            writing.amend(store, outcome.claim.key, "amended", type=type, importance=importance)
        saved = _conclude(store, proposed or draft.text, outcome)
    store.vectors.fill()
    if not later:
        marking.read_new(store)
    return saved


def correct(store: Store, claim_id: str, text: str) -> Saved:
    """Replace a claim with new words at once, and check them against the others as `remember` does.

    It keeps its scope, and its dates unless its time words change. Its own words again change nothing.
    """
    text = _checked(text)
    old = _correctable(store, claim_id)
    if text == old.text:  # exactly: mending a capital or a full stop is a correction
        return saving.Outcome(old, True).report()
    kind = old.schedule and {"state": None, "reminder": "task"}.get(old.schedule.kind, old.schedule.kind)
    label = kind or drafting.label_of(read(store, text))
    draft = drafting.draft_of(text, label, "correction", store.now(), old.scope, old.conversation)
    draft = rewording.corrected(old, anchoring.anchored(store, draft))
    draft = replace(
        draft, type=old.type, importance="critical" if draft.importance == "critical" else old.importance
    )
    compared = [] if kind else comparing.compare(store, draft)  # a reworded entry is no news
    with store.write():
        old = _correctable(store, claim_id)
        outcome = saving.save(store, draft, compared, ignoring=old.key)
        if not outcome.known and old.status in ("paused", "completed"):
            writing.record(store, outcome.claim.key, old.status)
        if not outcome.known and outcome.claim.schedule == old.schedule:
            reminders.carry_over(store, old.key, outcome.claim.key)
        writing.replace(store, old, outcome.claim, at_once=True)
        replaced = [queries.get(store, old.id), *outcome.replaced]
        saved = _conclude(store, text, outcome._replace(known=False, replaced=replaced))
    store.vectors.fill()
    marking.read_new(store)
    return saved


def _correctable(store: Store, claim_id: str) -> Claim:
    old = queries.get(store, claim_id)
    if not old.correctable:
        remedy = (
            f"Correct {old.replaced_by}, which replaced it." if old.replaced_by else "Reactivate it first."
        )
        raise AriaError(f"Cannot correct {old.id}: it is {old.status}.", remedy)
    return old


def _conclude(store: Store, text: str, outcome: saving.Outcome) -> Saved:
    """What follows when the user states something outright: it is in use, and doubts become proposals."""
    claim = outcome.claim
    reactivated = claim.status == "suspended"
    if reactivated:
        lifecycle.take(store, claim.id, "reactivate")
    proposals.withdraw(store, text, claim.key)
    proposals.withdraw_doubts(store, claim.key)
    offers = proposals.offer_changes(store, outcome.doubtful, claim)
    return outcome._replace(claim=queries.get(store, claim.id)).report(offers, reactivated=reactivated)


def _checked(text: str) -> str:
    limits.check("The text", len(text), limits.CLAIM_CHARS, "characters", "Put it in a file and import that.")
    if not (stripped := items.storable(text).strip()):
        raise UsageError("There is nothing to remember.", Remedy.GIVE_WORDS)
    return stripped
