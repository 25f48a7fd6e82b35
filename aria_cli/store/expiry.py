"""Items that last for a number of days."""

from datetime import timedelta

from aria_cli.store import items
from aria_cli.store.store import Store


def cutoff(store: Store, days: int) -> float:
    """The time before which an item has expired. With 0 days, none ever has."""
    return (store.now() - timedelta(days=days)).timestamp() if days else float("-inf")


def expire(store: Store, where: str, days: int) -> int:
    """Delete the expired items among those that `where` selects, and return how many."""
    with store.write():
        keys = store.column(f"SELECT key FROM items WHERE {where} AND time < ?", (cutoff(store, days),))
        items.delete(store, keys)
    return len(keys)
