"""How often a claim was used, and what the user thought of the answers it went into."""

import json
from collections.abc import Iterable

from aria_cli.store.store import Store

_AMONG = "WHERE item IN (SELECT value FROM json_each(?))"


def record_use(store: Store, keys: Iterable[int]) -> None:
    """Count one use of each claim. Keys of other items are passed over."""
    with store.write():
        parameters = (store.now().timestamp(), json.dumps(list(keys)))
        store.run(f"UPDATE claims SET uses = uses + 1, last_used = ? {_AMONG}", parameters)


def give_feedback(store: Store, keys: Iterable[int], good: bool) -> None:
    """Count a good or a wrong answer for each claim."""
    with store.write():
        parameters = (good, not good, json.dumps(list(keys)))
        store.run(f"UPDATE claims SET good = good + ?, wrong = wrong + ? {_AMONG}", parameters)
