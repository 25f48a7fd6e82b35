"""Gives claims their levels: by having the judge read them, or at the user's word."""

from collections.abc import Sequence

from aria_cli.claims import levels as claim_levels
from aria_cli.claims import queries
from aria_cli.claims.claim import one_of
from aria_cli.models.judge.labels import LEVELS
from aria_cli.privacy.levels import ORDINARY, Levels, strictest
from aria_cli.store import items
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.judging import judge_of

AUTOMATIC = "auto"
_BATCH = 20  # claims in one transaction, and the most that a single change makes the user wait for


def choose(store: Store, claim_id: str, level: str) -> None:
    """Set a claim's level. `AUTOMATIC` leaves it to aria again."""
    level = one_of("level", level, (*LEVELS, AUTOMATIC))
    with store.write():
        claim_levels.choose(store, queries.get(store, claim_id).key, None if level == AUTOMATIC else level)


def read_new(store: Store) -> None:
    """After a change to the claims, read those that it made. Never call it within a write."""
    _read(store, stored.unread_claims(store)[-_BATCH:])
    _hand_down(store, claim_levels.replacing_keys(store)[-_BATCH:])


def read_all(store: Store) -> None:
    """As `read_new`, for every claim: after an upgrade, a restore or an import."""
    read_waiting(store)
    _hand_down(store, claim_levels.replacing_keys(store))


def read_waiting(store: Store) -> None:
    """Have the judge read the claims that it has not yet. A run that is killed loses no work."""
    waiting, task = stored.unread_claims(store), "Reading claims"
    if waiting and store.settings.judge.enabled and judge_of(store):
        for done in range(0, len(waiting), _BATCH):
            store.listener.progress(task, done, len(waiting))
            _read(store, waiting[done : done + _BATCH])
        store.listener.progress(task, len(waiting), len(waiting))


def _read(store: Store, keys: Sequence[int]) -> None:
    if keys and store.settings.judge.enabled:
        stored.of_keys(store, keys)


def _hand_down(store: Store, keys: Sequence[int]) -> None:
    """Store what these claims inherit, so that it holds when their earlier versions are forgotten."""
    levels, marks = Levels(store), claim_levels.by_keys(store, keys)
    inherited = {
        key: level
        for key, claim in items.by_keys(store, keys).items()
        if (level := strictest([levels.inherited(claim), marks[key].inherited]))
        != (marks[key].inherited or ORDINARY)
    }
    if inherited:
        with store.write():
            for key, level in inherited.items():
                claim_levels.inherit(store, key, level)
