"""Gives out each reminder once. With nothing due it loads little, since a shell prompt may be waiting."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from aria_cli.claims import reminders
from aria_cli.errors import AriaError
from aria_cli.store import hints
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.agenda.entry import Entry
    from aria_cli.claims.claim import Claim

_LAST_RUN = "remind_last_run"
_NOTED_EVERY = timedelta(minutes=30)  # so that most runs write nothing
_LATELY = timedelta(days=1)
SET_UP_HINT = "Outside a chat, a reminder only fires if `aria remind` is run. See how: aria remind --setup"


def give_out(
    store: Store, on_failure: Callable[[AriaError], None], show: "Callable[[list[Entry]], None] | None"
) -> "list[Entry]":
    """The entries that have fallen due and were not given out yet, each passed to `reminders.command`."""
    if reminders.unread(store):
        from aria_cli.agenda.upgrading import read_old_claims

        read_old_claims(store)
    if not reminders.are_aligned(store):
        from aria_cli.claims.following import realign

        realign(store)
    if not reminders.due(store):
        return []
    from aria_cli.agenda.delivering import deliver_due

    return deliver_due(store, on_failure, show)


def note_run(store: Store) -> None:
    """Note that something checks for reminders."""
    if not _ran_within(store, _NOTED_EVERY):
        with store.write():
            store.set_meta(_LAST_RUN, store.now().timestamp())


def runs_lately(store: Store) -> bool:
    return _ran_within(store, _LATELY)


def count_waiting(store: Store) -> int:
    """How many open entries have a reminder that is still to be given out."""
    from aria_cli.claims import queries

    claims = queries.by_keys(store, reminders.waiting(store)).values()
    return sum(claim.status in ("active", "future") for claim in claims)


def needs_set_up_hint(store: Store, claim: "Claim") -> bool:
    """Whether the claim reminds at a time of day, nothing has run `remind` lately, and that is news."""
    schedule = claim.schedule
    is_timed = schedule is not None and schedule.kind != "state" and isinstance(schedule.due, datetime)
    return is_timed and not runs_lately(store) and hints.is_due(store, "reminders")


def announce(store: Store, claim: "Claim") -> None:
    """Tell the listener what there is to say about a new entry, and the set-up hint if that is called for."""
    from aria_cli.agenda import remarks

    for line in remarks.about(store, claim):
        store.listener.notice(line)
    if needs_set_up_hint(store, claim):
        store.listener.notice(SET_UP_HINT)


def _ran_within(store: Store, span: timedelta) -> bool:
    last = store.get_meta(_LAST_RUN)
    return last is not None and abs(store.now().timestamp() - last) < span.total_seconds()
