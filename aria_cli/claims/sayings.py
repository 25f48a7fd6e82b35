"""When a claim was said again, and what becomes of its history when one version is erased."""

from collections import defaultdict
from collections.abc import Iterable

from aria_cli.store import links
from aria_cli.store.store import Store


def repeats(store: Store) -> dict[int, list[float]]:
    """By key, the times at which a claim was said again, in seconds since the epoch."""
    found = defaultdict(list)
    for key, time in store.run("SELECT claim, time FROM claim_events WHERE event = 'repeated'"):
        found[key].append(time)
    return found


def repeats_of(store: Store, key: int) -> list[float]:
    return store.column("SELECT time FROM claim_events WHERE claim = ? AND event = 'repeated'", (key,))


def drop_repeats(store: Store, key: int) -> None:
    """Strike from a claim's history that it was said again, within `store.write()`."""
    store.run("DELETE FROM claim_events WHERE claim = ? AND event = 'repeated'", (key,))


def events(store: Store, key: int) -> list[str]:
    """What has happened to a claim, oldest first."""
    return store.column("SELECT event FROM claim_events WHERE claim = ? ORDER BY rowid", (key,))


def conversations(store: Store) -> dict[int, str]:
    """By key, the conversation in which a claim was first said. One that was only `remember`ed has none."""
    return dict(store.run("SELECT item, conversation FROM claims WHERE conversation IS NOT NULL"))


def pass_on(store: Store, replacements: Iterable[tuple[int, int, int]]) -> None:
    """For each (old, erased, new), let `new` be what replaced `old`, within `store.write()`."""
    for old, erased, new in replacements:
        store.run("UPDATE claim_events SET other = ? WHERE claim = ? AND other = ?", (new, old, erased))
        links.add(store, new, "replaces", [old])
