"""An ordered set of entries that can be counted or listed by id, quickly at any size."""

from typing import NamedTuple

from aria_cli.store.ids import PREFIXES
from aria_cli.store.store import Store

NEWEST_FIRST = "time DESC, key DESC"


class Listing(NamedTuple):
    """Made by the package that owns the tables, so that others can list its entries without SQL."""

    kind: str
    rows: str  # what follows FROM: tables with a column `key`, and a condition that may use `:value`
    order: str
    value: str | None = None

    def count(self, store: Store) -> int:
        return int(store.value(f"SELECT count(*) FROM {self.rows}", {"value": self.value}))

    def ids(self, store: Store) -> list[str]:
        # As one row: with many, threads that read at once spend their time passing the GIL back and forth.
        joined = f"group_concat('{PREFIXES[self.kind]}_' || key, ' ' ORDER BY {self.order})"
        return str(store.value(f"SELECT {joined} FROM {self.rows}", {"value": self.value}) or "").split()


def of_kind(kind: str) -> Listing:
    """All items of a kind, the newest first."""
    return Listing(kind, "items WHERE kind = :value", NEWEST_FIRST, kind)


def in_thread(thread: str, kind: str) -> Listing:
    """The messages of a conversation or the chunks of a document, in order."""
    return Listing(kind, f"items WHERE thread = :value AND +kind = '{kind}'", "position, key", thread)
