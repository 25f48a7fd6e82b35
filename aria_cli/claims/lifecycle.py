"""The steps a claim can take, and the refusal of those it cannot."""

from typing import Literal

from aria_cli.claims import queries, schedules, writing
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
    ticked_off = claim.status == "active" and claim.schedule and claim.schedule.done
    return [
        step
        for step, (_, statuses) in _STEPS.items()
        if claim.status in statuses
        or (step == "reactivate" and claim.replaced_by)
        or (step == "reopen" and ticked_off)
        if step in _FOR_ANY_TYPE or _has_progress(claim)
    ]


def take(store: Store, claim_id: str, step: Step) -> Claim:
    """Take a step. Reactivating lifts a suspension, or else undoes a replacement.

    Of an entry that repeats, one occurrence is completed or reopened, and the claim stays in effect.
    """
    with store.write():
        claim = queries.get(store, claim_id)
        if step not in steps(claim):
            wrong_type = step not in _FOR_ANY_TYPE and not _has_progress(claim)
            why = (
                f"its type is {claim.type}, not goal or project, and it is not on the agenda"
                if wrong_type
                else f"it is {claim.status}"
            )
            raise AriaError(f"Cannot {step} {claim.id}: {why}.", f"You can {' or '.join(steps(claim))} it.")
        if step == "suspend":
            store.run("UPDATE claims SET suspended = 1 WHERE item = ?", (claim.key,))
            hiding.hide(store, claim.key)
        elif step == "reactivate" and claim.status == "suspended":
            store.run("UPDATE claims SET suspended = 0 WHERE item = ?", (claim.key,))
            hiding.reveal(store, claim.key)
        elif step == "reactivate":
            writing.restore(store, claim.key)
        event = _STEPS[step][0]
        if claim.status == "active" and claim.schedule and claim.schedule.repeats:
            if step == "complete" and schedules.tick_off(store, claim.key, claim.schedule):
                event = "done this time"
            elif step == "reopen":
                schedules.untick(store, claim.key, claim.schedule)
        writing.record(store, claim.key, event)
        return queries.get(store, claim_id)


def hide_again(store: Store) -> None:
    """Hide what carries a suspended claim, and nothing else, within `store.write()`."""
    suspended = store.column("SELECT item FROM claims WHERE suspended")
    hiding.reveal_all_but(store, suspended)
    for claim in suspended:
        hiding.hide(store, claim)


def _has_progress(claim: Claim) -> bool:
    return claim.type in ("goal", "project") or claim.schedule is not None
