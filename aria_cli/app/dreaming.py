"""Dreaming, and what it writes."""

from datetime import datetime
from typing import TYPE_CHECKING

from aria_cli.app.base import Base

if TYPE_CHECKING:
    from aria_cli.conversations.rollups import Rollup
    from aria_cli.dream.newest import Digest
    from aria_cli.dream.report import DreamReport


class Dreaming(Base):
    def dream(self, *, weekly: bool = False, monthly: bool = False, dry_run: bool = False) -> "DreamReport":
        """Sync, propose and tidy up. `weekly` also rolls up finished weeks, and `monthly` months as well."""
        from aria_cli.dream.run import dream

        with self._exchanging(dry_run=dry_run):
            return dream(self._store, weekly=weekly, monthly=monthly, dry_run=dry_run)

    def last_dream(self) -> datetime | None:
        """When a dream last ran to its end."""
        from aria_cli.dream.lock import last_dream

        return last_dream(self._store)

    def rollups(self) -> "list[Rollup]":
        """What was said in each week and month, newest first."""
        from aria_cli.conversations.rollups import listed

        return listed(self._store)

    def digests(self) -> "list[Digest]":
        """The shelf of newest documents and the digest of feeds, as of the last dream."""
        from aria_cli.dream.newest import listed

        return listed(self._store)
