"""The user's yes or no to a proposal."""

from dataclasses import replace

from aria_cli.claims import lifecycle, queries, rejections, writing
from aria_cli.claims.claim import AUTHORITIES
from aria_cli.claims.writing import Draft
from aria_cli.errors import AriaError
from aria_cli.learning import comparing, proposals, repairs, saving
from aria_cli.learning.comparing import Comparison
from aria_cli.learning.drafting import draft_of, label_of
from aria_cli.learning.outcomes import Proposal, Saved
from aria_cli.learning.remembering import correct
from aria_cli.privacy import marking
from aria_cli.store import items, markers
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store
from aria_cli.understanding.reader import read


def accept(store: Store, proposal_id: str) -> Saved:
    """Make the change, and return the claim that was saved, changed or left standing."""
    if (proposal := proposals.get(store, proposal_id)).action == "correct":
        return _correct(store, proposal)
    draft = None if proposal.claim else _draft(store, proposal)
    compared = comparing.compare(store, draft) if draft else []
    with store.write():
        proposal = proposals.get(store, proposal_id)
        saved = _save(store, proposal, draft, compared) if draft else _change(store, proposal)
        items.delete(store, [key_of(proposal.id)])
    store.vectors.fill()
    marking.read_new(store)
    return with_offers(store, saved) if proposal.action == "trim" else saved


def reject(store: Store, proposal_id: str) -> Proposal:
    """Drop a proposal for good. Only a digest stays, so that it is not made again."""
    with store.write():
        proposal = proposals.get(store, proposal_id)
        markers.mark(
            store, [rejections.subject(proposal.action, proposal.text, proposals.claims_of(store, proposal))]
        )
        items.delete(store, [key_of(proposal.id)])
    return proposal


def undo_rejection(store: Store, rejected: Proposal) -> Proposal:
    """Queue again, under a new id, a proposal that `reject` returned. The store kept none of its words."""
    with store.write():
        keys = [key_of(named, "claim") if named else None for named in (rejected.claim, rejected.other)]
        claims = queries.by_keys(store, filter(None, keys)).values()
        subject = rejections.subject(rejected.action, rejected.text, claims)
        if markers.is_marked(store, subject):
            markers.unmark(store, subject)
            again = proposals.propose(
                store,
                rejected.text,
                rejected.reason,
                action=rejected.action,
                claim=keys[0],
                other=keys[1],
                evidence=map(key_of, rejected.evidence),
                scope=rejected.scope,
            )
            if again and proposals.is_open(store, again):
                return again
        raise AriaError("That rejection can no longer be undone: what it was about has changed since.")


def _draft(store: Store, proposal: Proposal) -> Draft:
    item = items.get(store, proposal.id)
    messages = items.by_keys(store, map(key_of, proposal.evidence)).values()
    last = max(messages, key=lambda message: message.time, default=None)
    label = label_of(read(store, item.text))
    return draft_of(
        item.text, label, "explicit", (last or item).time, item.scope, last.thread if last else None
    )


def _save(store: Store, proposal: Proposal, draft: Draft, compared: list[Comparison]) -> Saved:
    outcome = saving.save(store, draft, compared)
    proposals.hand_over(store, key_of(proposal.id), outcome.claim.key)
    return outcome.report(proposals.offer_changes(store, outcome.doubtful, outcome.claim))


def _change(store: Store, proposal: Proposal) -> Saved:
    claim, replaced = queries.get(store, str(proposal.claim)), []
    if proposal.other:
        old, claim = claim, queries.get(store, proposal.other)
        writing.replace(store, old, claim)
        replaced.append(queries.get(store, old.id))
    if proposal.action in ("pause", "complete"):
        lifecycle.take(store, claim.id, proposal.action)
    elif proposal.action == "restore":
        lifecycle.take(store, claim.id, "reactivate")
    elif proposal.action == "separate":
        repairs.separate(store, claim)
    elif proposal.action == "trim":
        repairs.trim(store, claim)
    elif proposal.action != "merge":
        importance = "critical" if proposal.action == "promote" else None
        authority = max(claim.authority, "explicit", key=AUTHORITIES.index)
        writing.amend(store, claim.key, "confirmed", importance=importance, authority=authority)
    return saving.Outcome(queries.get(store, claim.id), True, replaced).report()


def with_offers(store: Store, trimmed: Saved) -> Saved:
    """Without its borrowed words, a claim may turn out to change an earlier one."""
    changes = saving.changes_of(trimmed, comparing.compare(store, trimmed))
    return replace(
        trimmed, offers=tuple(proposals.offer_changes(store, [c for c in changes if not c.parts], trimmed))
    )


def _correct(store: Store, proposal: Proposal) -> Saved:
    saved = correct(store, str(proposal.claim), proposal.text)
    with store.write():
        items.delete(store, [key_of(proposal.id)])
    return saved
