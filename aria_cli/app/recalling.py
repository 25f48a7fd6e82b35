"""Recall and the search index."""

from collections.abc import Collection
from datetime import date
from typing import TYPE_CHECKING

from aria_cli.app.base import Base

if TYPE_CHECKING:
    from aria_cli.recall.hit import Hit


class Recalling(Base):
    def recall(
        self,
        query: str,
        *,
        limit: int = 10,
        kinds: Collection[str] | None = None,
        since: date | None = None,
        before: date | None = None,
        as_of: date | None = None,
        project: str | None = None,
    ) -> "list[Hit]":
        """The claims, messages, chunks and rollups that bear on the query, best first. May be empty."""
        from aria_cli.recall.search import search

        return search(
            self._store,
            query,
            limit=limit,
            kinds=kinds,
            since=since,
            before=before,
            as_of=as_of,
            project=project,
        )
