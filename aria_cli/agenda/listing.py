"""The to-do list and the agenda."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import takewhile

from aria_cli.agenda import imported
from aria_cli.agenda.entry import Entry, entry_of
from aria_cli.agenda.upgrading import read_old_claims
from aria_cli.claims import following, queries
from aria_cli.claims.claim import Claim, checked_scope
from aria_cli.errors import UsageError
from aria_cli.language.moments import day_of, wall_clock
from aria_cli.store.store import Store

_MOST_DAYS = 36_500


def scheduled(store: Store, *, over_too: bool = False, project: str | None = None) -> list[Claim]:
    """The claims on the agenda, or those of one project. `over_too` adds the completed and paused."""
    read_old_claims(store)
    following.realign(store)
    claims = queries.scheduled(store, over_too=over_too)
    if project is None:
        return claims
    scope = checked_scope(f"project:{project}").casefold()
    return [claim for claim in claims if claim.scope.casefold() == scope]


def todo(store: Store, claims: list[Claim]) -> list[Entry]:
    """The tasks among the claims: open ones first, by when they are due, with the undated last."""
    now = store.now()
    tasks = [entry_of(claim, now) for claim in claims if claim.schedule and claim.schedule.kind == "task"]
    return sorted(tasks, key=lambda task: (task.status != "open", _by_due(task)))


def agenda(store: Store, days: int, project: str | None = None) -> list[Entry]:
    """Overdue tasks, then all that is dated from today to `days` days ahead."""
    claims = scheduled(store, project=project)
    return between(store, claims, store.today(), _last_day(store, days), calendars=project is None)


def between(
    store: Store, claims: list[Claim], first: date, last: date, *, calendars: bool = True
) -> list[Entry]:
    """The entries of those days, by when they are due. If today is among them, overdue tasks come first."""
    now = store.now()
    dated = [entry for claim in claims for entry in _occurrences(claim, now, first, last)]
    dated += imported.entries(store, first, last) if calendars else []
    if first <= now.date() <= last:
        overdue = [task for task in todo(store, claims) if task.overdue]
        return overdue + sorted((entry for entry in dated if not entry.overdue), key=_by_due)
    return sorted(dated, key=_by_due)


def _occurrences(claim: Claim, now: datetime, first: date, last: date) -> Iterator[Entry]:
    schedule = claim.schedule
    if schedule is None or schedule.due is None:
        return
    if schedule.repeats:
        first, last = max(first, claim.valid_from or first), min(last, claim.last_day or last)
        for due in takewhile(lambda due: day_of(due) <= last, schedule.occurrences(first)):
            yield entry_of(claim, now, due)
    elif day_of(schedule.due) <= last and day_of(schedule.until or schedule.due) >= first:
        yield entry_of(claim, now)


def _last_day(store: Store, days: int) -> date:
    if not 0 <= days <= _MOST_DAYS:
        raise UsageError(f"Cannot look {days} days ahead.", f"Give a number from 0 to {_MOST_DAYS:,}.")
    return store.today() + timedelta(days=days)


def _by_due(entry: Entry) -> datetime:
    return wall_clock(entry.due or date.max)
