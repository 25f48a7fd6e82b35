"""Corrections that someone other than the user suggests."""

from aria_cli.claims import queries
from aria_cli.errors import AriaError
from aria_cli.learning import proposals
from aria_cli.learning.outcomes import Proposal, quoted
from aria_cli.store.ids import unknown
from aria_cli.store.store import Store


def propose_correction(store: Store, claim_id: str, text: str, reason: str) -> Proposal | None:
    """Queue new words for a claim. None if they change nothing, wait already, or are unwelcome."""
    old = queries.get(store, claim_id)
    if old.status == "suspended":
        raise unknown(claim_id, "claim")
    if old.status not in ("active", "future", "paused"):
        remedy = f"Correct {old.replaced_by}, which replaced it." if old.replaced_by else "Add a new claim."
        raise AriaError(f"Cannot correct {old.id}: it is {old.status}.", remedy)
    if text.strip() == old.text:
        return None
    reason = f"It now says {quoted(old.text)}. {reason}"
    return proposals.propose(store, text, reason, action="correct", claim=old.key, scope=old.scope)
