"""Learns from what the user says in passing: saves what is sure, offers what is not."""

from dataclasses import replace

from aria_cli.claims import queries, writing
from aria_cli.claims.claim import Claim
from aria_cli.errors import AriaError
from aria_cli.learning import cues, proposals, saving
from aria_cli.learning.comparing import gist
from aria_cli.learning.extraction import extract
from aria_cli.learning.outcomes import Candidate, Learned, Proposal, quoted
from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store


def learn(store: Store, message: Item) -> list[Learned]:
    """Learn from one of the user's messages by the rules."""
    if store.settings.learning.mode == "off" or message.role != "user":
        return []
    return consider(store, message, extract(message.text))


def consider(
    store: Store, message: Item, candidates: list[Candidate], *, propose_only: bool = False
) -> list[Learned]:
    """Save, offer or just note each candidate, by its confidence and the learning settings."""
    if not candidates:
        return []
    with store.write():
        current = items.by_keys(store, [message.key]).get(message.key)
        learned = [
            one
            for candidate in candidates
            if current and candidate.text in current.text and not proposals.declined(store, candidate.text)
            for one in _consider(store, current, candidate, propose_only)
        ]
    store.vectors.fill()
    return learned


def undo(store: Store, claim_id: str) -> Claim:
    """Take back a claim that was just saved, bringing back what it replaced. It is not inferred again."""
    with store.write():
        claim = queries.get(store, claim_id)
        if claim.replaced_by and claim.status == "replaced":
            cause = f"Cannot undo {claim.id}: {claim.replaced_by} has replaced it."
            raise AriaError(cause, f"To erase it: aria forget {claim.id}")
        proposals.decline(store, claim.text)
        for link in links.sources_of(store, claim.key, "replaces"):
            writing.record(store, link.source, "reactivated")
        items.delete(
            store, [claim.key, *(link.item for link in links.made_from(store, claim.key, "derived"))]
        )
    return claim


def _consider(store: Store, message: Item, candidate: Candidate, propose_only: bool) -> list[Learned]:
    draft = saving.draft_of(candidate.text, "inferred", message.time, message.scope, message.thread)
    # Only the rules can call something critical, and only the user can make it so.
    critical = draft.importance == "critical"
    importance = "high" if "critical" in (draft.importance, candidate.importance) else candidate.importance
    draft = replace(draft, type=candidate.type if draft.type == "fact" else draft.type, importance=importance)
    sure = candidate.confidence >= store.settings.learning.threshold
    if saving.known(store, draft):
        if not propose_only:
            saving.save(store, draft, message)
        return []
    if message.hidden or saving.outdated(store, draft):
        return []
    if not sure or propose_only or store.settings.learning.mode == "offer":
        evidence = [message.key] if sure else _mentions(store, message, candidate.text)
        if not sure and len(evidence) < 2:
            return []
        reason = f"You said it on {message.time:%Y-%m-%d}." if sure else "You have said it more than once."
        return _offered([proposals.propose(store, draft.text, reason, evidence=evidence, scope=draft.scope)])
    claim, _, replaced, doubtful = saving.save(store, draft, message)
    proposals.withdraw(store, draft.text, claim.key)
    instead = "".join(f", in place of {quoted(old.text)}" for old in replaced)
    offers: list[Proposal | None] = [*proposals.offer_replacing(store, doubtful, claim)]
    if critical:
        reason = "It would go into every answer."
        offers.append(proposals.propose(store, claim.text, reason, action="promote", claim=claim.key))
    return [
        Learned("saved", claim.id, claim.text, f"Noted {quoted(claim.text)}{instead} ({claim.id})."),
        *_offered(offers),
    ]


def _mentions(store: Store, message: Item, text: str) -> list[int]:
    """Note that the message says this, and return the keys of all that do."""
    cue = cues.checksum(gist(text))
    store.run("INSERT OR IGNORE INTO mentions VALUES (?, ?)", (cue, message.key))
    return store.column("SELECT message FROM mentions WHERE cue = ?", (cue,))


def _offered(made: list[Proposal | None]) -> list[Learned]:
    return [Learned("offer", one.id, one.text, one.question()) for one in made if one]
