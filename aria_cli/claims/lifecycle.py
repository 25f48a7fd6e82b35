"""The steps a claim can take, and the refusal of those it cannot."""

from typing import Literal

from aria_cli.claims import queries, writing
from aria_cli.claims.claim import Claim
from aria_cli.errors import AriaError
from aria_cli.store import hiding
from aria_cli.store.store import Store

Step = Literal["suspend", "reactivate", "pause", "resume", "complete", "reopen"]

# For each step, the event it records and the statuses it can be taken from.
_STEPS: dict[Step, tuple[str, tuple[str, ...]]] = {
    "suspend": ("suspended", ("active", "future", "lapsed", "replaced", "paused", "completed")),
    "reactivate": ("reactivated", ("suspended", "replaced")),
    "pause": ("paused", ("active", "future")),
    "resume": ("resumed", ("paused",)),
    "complete": ("completed", ("active", "future", "lapsed", "paused")),
    "reopen": ("reopened", ("completed",)),
}
_FOR_ANY_TYPE = ("suspend", "reactivate")


def steps(claim: Claim) -> list[Step]:
    """The steps that the claim can take now."""
    return [
        step
        for step, (_, statuses) in _STEPS.items()
        if (claim.status in statuses or (step == "reactivate" and claim.replaced_by))
        and (step in _FOR_ANY_TYPE or claim.type in ("goal", "project"))
    ]


def take(store: Store, claim_id: str, step: Step) -> Claim:
    """Take a step. Reactivating lifts a suspension, or else undoes a replacement."""
    with store.write():
        claim = queries.get(store, claim_id)
        if step not in steps(claim):
            wrong_type = step not in _FOR_ANY_TYPE and claim.type not in ("goal", "project")
            why = f"its type is {claim.type}, not goal or project" if wrong_type else f"it is {claim.status}"
            raise AriaError(f"Cannot {step} {claim.id}: {why}.", f"You can {' or '.join(steps(claim))} it.")
        if step == "suspend":
            store.run("UPDATE claims SET suspended = 1 WHERE item = ?", (claim.key,))
            hiding.hide(store, claim.key)
        elif step == "reactivate" and claim.status == "suspended":
            store.run("UPDATE claims SET suspended = 0 WHERE item = ?", (claim.key,))
            hiding.reveal(store, claim.key)
        elif step == "reactivate":
            writing.restore(store, claim.key)
        writing.record(store, claim.key, _STEPS[step][0])
        return queries.get(store, claim_id)
