"""What a turn is given to answer from."""

from typing import Any

from aria_cli.recall.hit import Hit
from aria_cli.recall.search import search
from aria_cli.store.store import Store


def gather(
    store: Store, query: str, *, critical: bool = True, max_tokens: int | None = None, **filters: Any
) -> list[Hit]:
    """Critical claims, relevant claims, then rollups, messages and chunks. Takes the filters of `search`."""
    return sorted(search(store, query, **filters), key=lambda hit: hit.kind != "claim")
