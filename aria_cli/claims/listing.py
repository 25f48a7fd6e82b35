"""Claims by type, whatever their status."""

from aria_cli.claims.claim import TYPES
from aria_cli.store.listing import NEWEST_FIRST, Listing
from aria_cli.store.store import Store


def of_type(type: str) -> Listing:
    """The newest first."""
    return Listing("claim", "claims CROSS JOIN items ON key = item WHERE type = :value", NEWEST_FIRST, type)


def count_by_type(store: Store) -> dict[str, int]:
    """The types that have claims, in their usual order."""
    counts = dict(store.run("SELECT type, count(*) FROM claims GROUP BY type"))
    return {type: counts[type] for type in TYPES if type in counts}
