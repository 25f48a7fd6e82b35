"""Putting mistakes right."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from aria_cli.app.base import Base
from aria_cli.listener import Listener

if TYPE_CHECKING:
    from aria_cli.claims.claim import Claim
    from aria_cli.claims.lifecycle import Step
    from aria_cli.forgetting import Erasure
    from aria_cli.learning.editing import Edited
    from aria_cli.learning.undoing import Change, Undone


class Mending(Base):
    @contextmanager
    def undoable(self) -> "Iterator[Change]":
        """A `with` block whose changes to claims, entries and proposals `undo` can take back as one."""
        from aria_cli.learning import undoing

        listener = self._store.listener
        try:
            with undoing.undoable(self._store) as change:
                self._store.listener = _Collector(change.notices)
                yield change
        finally:
            self._store.listener = listener

    def undo(self, number: int) -> "Undone":
        """Take back the change with this number, unless one of its claims has changed again since."""
        from aria_cli.learning import undoing

        return undoing.undo(self._store, number)

    def take_step(self, step: "Step", *claim_ids: str) -> "list[Claim]":
        """Suspend, reactivate, pause, resume, complete or reopen several claims: all of them, or none."""
        from aria_cli.claims import lifecycle, queries

        with self._store.write():
            named = dict.fromkeys(queries.get(self._store, claim_id).id for claim_id in claim_ids)
            return [lifecycle.take(self._store, claim_id, step) for claim_id in named]

    def edit_claims(
        self,
        edit: "Callable[[str], str]",
        confirm: "Callable[[Erasure], bool]",
        *,
        search: str | None = None,
    ) -> "Edited":
        """Give `edit` the claims that are not over, one a line. Correct the lines that it returns changed.

        Those that it leaves out are forgotten, if `confirm` agrees to the plan. A bad line changes nothing.
        """
        from aria_cli import forgetting
        from aria_cli.claims import queries, sheet
        from aria_cli.learning import editing

        store = self._store
        claims = [one for one in queries.listed(store, status="all") if one.status in editing.STATUSES]
        claims = claims if search is None else queries.matching(store, claims, search)
        if not claims:
            return editing.Edited(0)
        edits = editing.edits_in(store, edit(sheet.written(claims)), claims)
        # Forgetting comes first, or it would take words that were moved to another line.
        plan = forgetting.plan(store, " ".join(edits.removed)) if edits.removed else None
        erased = forgetting.erase(store, plan) if plan and confirm(plan) else None
        corrected = editing.reword(store, claims, edits.reworded)
        return editing.Edited(len(claims), tuple(corrected), tuple(edits.removed) if erased else ())

    def hint_is_due(self, name: str) -> bool:
        """Whether a front end should show its hint of this name: yes the first three times that it asks."""
        from aria_cli.store import hints

        return hints.is_due(self._store, name)


class _Collector(Listener):
    def __init__(self, notices: list[str]) -> None:
        self._notices = notices

    def notice(self, text: str) -> None:
        if text not in self._notices:
            self._notices.append(text)
