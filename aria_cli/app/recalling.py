"""Recall and the search index."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from aria_cli.app.base import Base, Day

if TYPE_CHECKING:
    from aria_cli.maintenance.reindexing import Reindexed
    from aria_cli.search.hit import Hit


class Recalling(Base):
    def recall(
        self,
        query: str,
        *,
        limit: int = 10,
        kinds: Collection[str] | None = None,
        since: Day = None,
        before: Day = None,
        as_of: Day = None,
        project: str | None = None,
    ) -> "list[Hit]":
        """The claims, messages, chunks and rollups that bear on the query, best first. May be empty.

        `since` and `before` bound when a thing was said. `as_of` gives what was believed on that day.
        """
        self._store.vectors.get_ready()
        from aria_cli.search.search import search

        self._store.vectors.fill()  # a little of what was stored while there was no model
        return search(
            self._store,
            query,
            limit=limit,
            kinds=kinds,
            since=self._day(since, "past"),
            before=self._day(before, "past"),
            as_of=self._day(as_of, "past", last=True),
            project=project,
        )

    def reindex(self) -> "Reindexed":
        """Rebuild the keywords and vectors from the text. One that was cut short goes on where it stopped."""
        from aria_cli.maintenance.reindexing import reindex

        return reindex(self._store)
