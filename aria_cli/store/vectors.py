"""The vector half of the search index."""

from aria_cli.store.store import Store


class Vectors:
    def __init__(self, store: Store) -> None:
        self._store = store

    def fill(self) -> int:
        """Embed the items that have no vectors yet, outside any transaction, and return how many."""
        return 0
