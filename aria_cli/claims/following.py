"""Keeps an entry that is due ahead of another in step with it."""

from dataclasses import replace
from datetime import datetime, timedelta

from aria_cli.claims import queries, reminders, writing
from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.language.moments import Moment, day_of, has_passed, wall_clock, zoned
from aria_cli.store.store import Store

DAY_MINUTES = 24 * 60


def realign(store: Store) -> None:
    """Move each entry whose leader has changed, however that came about."""
    if reminders.are_aligned(store):
        return
    with store.write():
        for claim in queries.by_keys(store, reminders.followers(store)).values():
            if (schedule := claim.schedule) and schedule.follows and claim.status in ("active", "future"):
                since = store.now() if schedule.kind == "reminder" else claim.time
                aligned = ahead_of(leader_of(store, schedule.follows), schedule, claim.time, since)
                if aligned != schedule:
                    writing.reschedule(store, claim.key, aligned)
        reminders.note_aligned(store)


def leader_of(store: Store, claim_id: str) -> Claim:
    """The claim that now stands for this one."""
    claim, seen = queries.get(store, claim_id), set()
    while claim.replaced_by and claim.status == "replaced" and claim.id not in seen:
        seen.add(claim.id)
        claim = queries.get(store, claim.replaced_by)
    return claim


def ahead_of(leader: Claim, own: Schedule, said: datetime, since: datetime) -> Schedule:
    """The schedule `own`, placed by its leader's. Of a repeat that no rule can follow, the next from `since`.

    If the leader has no time any more, a mere reminder has none either, while a task stays where it was.
    """
    led = leader.schedule if leader.status in ("active", "future") else None
    if not (led and led.due and (start := _ahead(led.due, own))):
        return replace(own, due=None, repeats=None) if own.kind == "reminder" else own
    if not led.repeats:
        return replace(own, due=zoned(start), repeats=None, done=None, snoozed=None, skipped=())
    if not (repeat := led.shifted(start, said)):
        coming = next((one for one in led.occurrences(since.date()) if not has_passed(one, since)), None)
        due = coming and _ahead(coming, own)
        return replace(own, due=due and zoned(due), repeats=None)
    if own.kind == "reminder":
        done, snoozed = (moment and _ahead(moment, own) for moment in (led.done, led.snoozed))
        own = replace(own, done=done, snoozed=snoozed, skipped=())
    skipped = tuple(sorted({*own.skipped, *repeat.skipped}, key=wall_clock))
    return replace(own, due=repeat.due, repeats=repeat.repeats, skipped=skipped)


def _ahead(moment: Moment, own: Schedule) -> Moment | None:
    """Whole days ahead, an entry keeps its own time of day, or its lack of one."""
    days, minutes = divmod(own.minutes_ahead or 0, DAY_MINUTES)
    if not minutes:
        day = day_of(moment) - timedelta(days=days)
        return datetime.combine(day, own.due.time()) if isinstance(own.due, datetime) else day
    return moment - timedelta(days=days, minutes=minutes) if isinstance(moment, datetime) else None
