"""What the page and MCP clients need beyond the rest: the store as a tree, and sources to read."""

from typing import TYPE_CHECKING

from aria_cli.app.base import Base

if TYPE_CHECKING:
    from aria_cli.browsing.options import ViewOptions
    from aria_cli.browsing.sources import Source
    from aria_cli.browsing.walking import Branch, Neighbour
    from aria_cli.learning.outcomes import Proposal


class Browsing(Base):
    def tree(self, node_id: str = "root") -> "Branch":
        """A node, its path and its children. Crowded levels come in ranges; hidden entries are flagged."""
        from aria_cli.browsing import walking

        return walking.branch(self._store, node_id)

    def neighbours(self, item_id: str, *, limit: int = 6) -> "list[Neighbour]":
        """The entries of the same kind that are nearest in meaning. Empty while it has no vector."""
        from aria_cli.browsing import walking

        return walking.neighbours(self._store, item_id, limit)

    def read_source(self, source_id: str, *, start: int | None = None) -> "Source":
        """A page of a document or conversation, or of the one a hit is from, without what is hidden."""
        from aria_cli.browsing import sources

        return sources.read(self._store, source_id, start)

    def propose(self, text: str, reason: str, *, scope: str = "global") -> "Proposal | None":
        """Queue words that are not the user's for review. None if known, waiting, rejected or forgotten."""
        from aria_cli.claims.claim import checked_scope
        from aria_cli.learning import proposals

        return proposals.propose(self._store, text, reason, scope=checked_scope(scope))

    def view_options(self, /, **changes: object) -> "ViewOptions":
        """The page's saved options, after any changes."""
        from aria_cli.browsing import options

        return options.save(self._store, changes) if changes else options.load(self._store)
