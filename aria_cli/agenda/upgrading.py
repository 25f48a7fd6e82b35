"""Gives a schedule to the claims of format 1, which knew days but no times, tasks or repeats."""

from aria_cli.claims import queries, reminders, schedules
from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.store.store import Store


def read_old_claims(store: Store) -> None:
    """Read each such claim once. What is past already reminds of nothing."""
    if not (unread := reminders.unread(store)):
        return
    found = {key: _schedule(claim) for key, claim in queries.by_keys(store, unread).items()}
    with store.write():
        for key in set(reminders.unread(store)) & found.keys():
            schedules.put(store, key, found[key])


def _schedule(claim: Claim) -> Schedule | None:
    from aria_cli.language.task_orders import tasks_in
    from aria_cli.learning.validity import dating

    if not (claim.day or claim.valid_from or claim.type in ("goal", "routine")):
        return None
    is_task = bool(tasks_in(claim.text) or (claim.type == "goal" and claim.day))
    _, schedule = dating(claim.text, claim.time, "task" if is_task else None, claim.valid_from)
    if schedule is None and claim.day and claim.day > claim.time.date():
        return Schedule("appointment", claim.day)
    return schedule
