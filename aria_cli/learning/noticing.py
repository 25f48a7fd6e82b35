"""Learns from what the user says in passing: saves what is sure, offers what is not."""

from dataclasses import replace

from aria_cli.claims import lifecycle, queries, rejections
from aria_cli.claims.claim import EVENT, Claim
from aria_cli.claims.writing import Draft
from aria_cli.conversations import unread
from aria_cli.language import speech
from aria_cli.language.tokens import terms
from aria_cli.learning import anchoring, comparing, extraction, proposals, saving, splitting
from aria_cli.learning.comparing import Comparison
from aria_cli.learning.drafting import draft_of
from aria_cli.learning.outcomes import Learned, Proposal, quoted
from aria_cli.models.judge.labels import LASTING, WORTH_KEEPING
from aria_cli.privacy import marking
from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reading import Part, Reading

_FROM_OLD_CHATS = [
    kind for kind in LASTING if kind != "event"
]  # their errands and news would flood the review
_HABITUAL_DAYS = 3
_SURE_CHANGES = ("replaces", "ends", "completes")


def learn(store: Store, message: Item, reading: Reading, *, propose_only: bool = False) -> list[Learned]:
    """Learn from one of the user's messages. One that the judge could not read waits for it."""
    if not reading.judged or message.role != "user":
        return []
    learned = []
    if store.settings.learning.mode != "off":
        kinds = _FROM_OLD_CHATS if message.origin else WORTH_KEEPING
        harmless = extraction.without_credentials(reading)
        for part in extraction.own_statements(reading):
            # A credential is kept only in place of one that the user chose to have remembered.
            if part.kind in kinds:
                confidence = part.chance(kinds) if part in harmless else 0
                part = anchoring.with_subject(part, reading)
                learned += consider(store, message, part, confidence, propose_only=propose_only)
            elif part in harmless and part.kind == "passing" and _is_about_user(part.text):
                learned += _offer_if_habitual(store, message, part.text)
    with store.write():
        unread.remove(store, [message.key])
    return learned


def consider(
    store: Store,
    message: Item,
    part: Part,
    confidence: float,
    *,
    propose_only: bool = False,
    important: bool = False,
) -> list[Learned]:
    """Save, offer or just note a part of a message, by the confidence and the learning settings."""
    if rejections.is_declined(store, part.text):
        return []
    label = part.label
    draft = draft_of(part.text, label, "inferred", message.time, message.scope, message.thread)
    draft = anchoring.anchored(store, draft)
    if important and draft.importance != "critical":
        draft = replace(draft, importance="high")
    compared = comparing.compare(store, draft)
    said_with = {link.item for link in links.made_from(store, message.key, "quotes")}
    # Within one message, only a correction changes what went before.
    compared = [c for c in compared if c.claim.key not in said_with or c.verdict not in ("unsure", "ends")]
    changes = saving.changes_of(draft, compared)
    sure = confidence >= store.settings.learning.threshold or any(c.verdict in _SURE_CHANGES for c in changes)
    if not (sure or confidence):
        return []
    only_offers = not sure or propose_only or store.settings.learning.mode == "offer"
    proposed = proposals.worded_otherwise(store, draft)
    with store.write():
        current = items.by_keys(store, [message.key]).get(message.key)
        if current is None or part.words not in current.text:  # forgotten meanwhile
            return []
        if twin := saving.known(store, draft, compared):
            if propose_only:
                proposals.cite(store, twin, draft.text, [current])
            else:
                saving.save(store, draft, compared, current)
                proposals.withdraw_doubts(store, twin.key)
            return []
        if current.hidden or saving.outdated(store, draft, compared):
            return []
        if only_offers and proposed:
            proposals.support(store, proposed, draft.text, current)
            return []
        if only_offers:
            learned = _offer(store, current, draft, sure)
        elif label == "progress" and (ticked_off := _tick_off(store, current, draft, changes)):
            learned = ticked_off
        else:
            learned = _save(store, current, part, draft, compared, proposed)
    store.vectors.fill()
    marking.read_new(store)
    return learned


def _save(
    store: Store, message: Item, part: Part, draft: Draft, compared: list[Comparison], proposed: str | None
) -> list[Learned]:
    critical = draft.importance == "critical"  # only the user can make it so
    outcome = saving.save(store, replace(draft, importance="high") if critical else draft, compared, message)
    claim = outcome.claim
    stored.keep_for(store, claim.key, stored.alone(part))
    proposals.withdraw(store, proposed or draft.text, claim.key)
    offers: list[Proposal | None] = [*proposals.offer_changes(store, outcome.doubtful, claim)]
    if critical:
        reason = "It would go into every answer."
        offers.append(proposals.propose(store, claim.text, reason, action="promote", claim=claim.key))
    instead = "".join(f", in place of {quoted(old.text)}" for old in outcome.replaced)
    details = "; ".join(filter(None, [claim.id, claim.status_label() if claim.schedule else ""]))
    return [
        Learned("saved", claim.id, claim.text, f"Noted {quoted(claim.text)}{instead} ({details})."),
        *map(_completed, outcome.completed),
        *_offered(offers),
    ]


def _tick_off(store: Store, message: Item, draft: Draft, changes: list[Comparison]) -> list[Learned]:
    """Complete the entry that is said to be done, or ask which. "Mark it done" is itself nothing to keep."""
    if any(change.verdict in ("replaces", "ends") for change in changes):
        return []
    for change in changes:
        if change.verdict == "completes" and "complete" in lifecycle.steps(
            queries.get(store, change.claim.id)
        ):
            return [_completed(lifecycle.take(store, splitting.part_of(store, change).id, "complete"))]
    doubtful = [change for change in changes if change.verdict == "unsure if done"]
    return _offered([*proposals.offer_changes(store, doubtful, draft, message.key)])


def _offer(store: Store, message: Item, draft: Draft, sure: bool) -> list[Learned]:
    """What is sure is offered at once, and what is not when it is said a second time."""
    if draft.type == EVENT and not sure:  # told twice, it happened twice, and its messages still count
        return []
    evidence = [message.key] if sure else _mentions(store, message, draft.text)
    if len(evidence) < 2 and not sure:
        return []
    reason = f"You said it on {message.time:%Y-%m-%d}." if sure else "You have said it more than once."
    return _offered(
        [
            proposals.propose(
                store, draft.text, reason, evidence=evidence, scope=draft.scope, importance=draft.importance
            )
        ]
    )


def _is_about_user(text: str) -> bool:
    return len(terms(text)) > 2 and speech.is_first_person(text)


def _offer_if_habitual(store: Store, message: Item, text: str) -> list[Learned]:
    """A remark that is not worth keeping may be so once the user keeps making it."""
    with store.write():
        evidence = _mentions(store, message, text) if items.by_keys(store, [message.key]) else []
        if len({said.time.date() for said in items.by_keys(store, evidence).values()}) < _HABITUAL_DAYS:
            return []
        reason = f"You have said it {len(evidence)} times."
        return _offered([proposals.propose(store, text, reason, evidence=evidence, scope=message.scope)])


def _mentions(store: Store, message: Item, text: str) -> list[int]:
    """Note that the message says this, and return the keys of all that do."""
    checksum = proposals.checksum(rejections.subject("save", text))
    store.run("INSERT OR IGNORE INTO mentions VALUES (?, ?)", (checksum, message.key))
    return store.column("SELECT message FROM mentions WHERE cue = ?", (checksum,))


def _completed(claim: Claim) -> Learned:
    return Learned("completed", claim.id, claim.text, f"Ticked off {quoted(claim.text)} ({claim.id}).")


def _offered(made: list[Proposal | None]) -> list[Learned]:
    return [Learned("offer", one.id, one.text, one.question()) for one in made if one]
