"""Claims and proposals."""

from dataclasses import replace
from typing import TYPE_CHECKING

from aria_cli.app.base import Base, Day

if TYPE_CHECKING:
    from aria_cli.claims.claim import Claim, ClaimEvent
    from aria_cli.claims.lifecycle import Step
    from aria_cli.learning.outcomes import Candidate, Proposal, Saved


class Remembering(Base):
    def remember(
        self,
        text: str,
        *,
        type: str | None = None,
        importance: str | None = None,
        scope: str | None = None,
        valid_from: Day = None,
        valid_until: Day = None,
    ) -> "Saved":
        """Store the user's words as a claim. The scope "conversation" means the latest chat.

        A list under "todo:" makes a task of each item: the first is returned, with the rest as its `also`.
        """
        self._store.vectors.get_ready()
        from aria_cli.agenda.reminding import announce
        from aria_cli.conversations import log
        from aria_cli.language.task_orders import tasks_in
        from aria_cli.learning.remembering import remember

        latest = log.own_messages(self._store, 1) if (scope or "").strip().lower() == "conversation" else []
        tasks = tasks_in(text)
        saved = [
            remember(
                self._store,
                words,
                type=type,
                importance=importance,
                scope=scope,
                valid_from=self._day(valid_from, "future"),
                valid_until=self._day(valid_until, "future", last=True),
                conversation=latest[0].thread if latest else None,
                kind="task" if tasks else None,
            )
            for words in tasks or [text]
        ]
        for claim in saved:
            announce(self._store, claim)
        return replace(saved[0], also=tuple(saved[1:]))

    def claims(
        self,
        *,
        status: str | None = "active",
        type: str | None = None,
        scope: str | None = None,
        since: Day = None,
        before: Day = None,
        as_of: Day = None,
        search: str | None = None,
    ) -> "list[Claim]":
        """The claims in effect, now or on `as_of`, oldest first. `status` picks others, or "all".

        With `search`, only those that hold all of these words.
        """
        from aria_cli.claims import queries

        listed = queries.listed(
            self._store,
            status=status,
            type=type,
            scope=scope,
            since=self._day(since, "past"),
            before=self._day(before, "past"),
            as_of=self._day(as_of, "past", last=True),
        )
        return listed if search is None else queries.matching(self._store, listed, search)

    def claim(self, claim_id: str) -> "Claim":
        """One claim, whatever its status."""
        from aria_cli.claims import queries

        return queries.get(self._store, claim_id)

    def claim_history(self, claim_id: str) -> "list[ClaimEvent]":
        """What happened to a claim and its other versions, oldest first."""
        from aria_cli.claims import queries

        return queries.history(self._store, claim_id)

    def correct(self, claim_id: str, text: str) -> "Saved":
        """Replace a claim with new words, if they differ. The old version stays in the history."""
        from aria_cli.agenda import remarks
        from aria_cli.learning.remembering import correct

        saved = correct(self._store, claim_id, text)
        for line in remarks.about(self._store, saved):
            self._store.listener.notice(line)
        return saved

    def suspend(self, claim_id: str) -> "Claim":
        """Keep a claim, and all that carries it, out of every answer."""
        return self._take(claim_id, "suspend")

    def reactivate(self, claim_id: str) -> "Claim":
        """Lift a suspension, or undo a replacement."""
        return self._take(claim_id, "reactivate")

    def pause(self, claim_id: str) -> "Claim":
        """Set a goal or project aside."""
        return self._take(claim_id, "pause")

    def resume(self, claim_id: str) -> "Claim":
        """Take up a paused goal or project."""
        return self._take(claim_id, "resume")

    def complete(self, claim_id: str) -> "Claim":
        """Mark a goal, project or entry of the agenda as done."""
        return self._take(claim_id, "complete")

    def reopen(self, claim_id: str) -> "Claim":
        """Take up a completed goal, project or entry."""
        return self._take(claim_id, "reopen")

    def extract(self, text: str) -> "list[Candidate]":
        """What a chat would learn from a message. Stores nothing."""
        from aria_cli.learning.extraction import candidates
        from aria_cli.understanding.reader import read

        return candidates(self._store, read(self._store, text))

    def proposals(self, *, ranked: bool = False) -> "list[Proposal]":
        """What waits for a yes or no: oldest first or, if `ranked`, the most important and newest first."""
        from aria_cli.learning import proposals

        return proposals.pressing(self._store) if ranked else proposals.waiting(self._store)

    def accept(self, proposal_id: str) -> "Saved":
        """Make the proposed change."""
        from aria_cli.learning import reviewing

        return reviewing.accept(self._store, proposal_id)

    def reject(self, proposal_id: str) -> "Proposal":
        """Drop a proposal. It is not made again."""
        from aria_cli.learning import reviewing

        return reviewing.reject(self._store, proposal_id)

    def undo_rejection(self, rejected: "Proposal") -> "Proposal":
        """Queue again, under a new id, the proposal that `reject` returned."""
        from aria_cli.learning import reviewing

        return reviewing.undo_rejection(self._store, rejected)

    def _take(self, claim_id: str, step: "Step") -> "Claim":
        from aria_cli.claims import lifecycle

        return lifecycle.take(self._store, claim_id, step)
