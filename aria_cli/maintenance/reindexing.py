"""Rebuilds the search index from the text."""

from dataclasses import dataclass

from aria_cli.store import index
from aria_cli.store.store import Store


@dataclass(frozen=True, slots=True)
class Reindexed:
    items: int
    embedded: int  # by this run; fewer than `items` when it took up an unfinished one
    model: str


def reindex(store: Store) -> Reindexed:
    index.repair(store)
    embedded = store.vectors.renew()
    status = store.vectors.status()
    return Reindexed(status.embedded + status.missing, embedded, status.model)
