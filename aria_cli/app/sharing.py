"""The memory as other tools get it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from aria_cli.app.base import Base, Day

if TYPE_CHECKING:
    from aria_cli.agenda.entry import Entry
    from aria_cli.assistant.turn import Turn
    from aria_cli.browsing.sources import Source
    from aria_cli.claims.claim import Claim
    from aria_cli.learning.outcomes import Proposal
    from aria_cli.search.hit import Hit


class Sharing(Base):
    def context(
        self, *, project: str | None = None, max_tokens: int = 1_000, with_private: bool = False
    ) -> str:
        """Markdown for another tool: the project's claims, standing instructions, key facts and open goals.

        It holds only ordinary claims in effect, and loads no model. `with_private` adds the private ones.
        """
        from aria_cli.assistant.briefing import briefing

        return briefing(self._store, project, max_tokens, with_private=with_private)

    def levels(self, claims: "Sequence[Claim]") -> dict[str, str]:
        """By id, whether each claim is "ordinary", "private", "secret" or "unread". It loads no model."""
        from aria_cli.privacy.levels import of_claims

        found = of_claims(self._store, claims)
        return {claim.id: found[claim.key] for claim in claims if claim.key in found}

    def set_level(self, claim_id: str, level: str) -> None:
        """Make a claim "ordinary", "private" or "secret". With "auto", aria decides again."""
        from aria_cli.privacy.marking import choose

        choose(self._store, claim_id, level)

    def is_shareable(self, text: str) -> bool:
        """Whether the text may go to a tool that did not ask for it: nothing in it looks like a code."""
        from aria_cli.privacy.gate import Gate

        return Gate(self._store).text(text) == text

    def shareable_claims(self, claims: "Sequence[Claim]") -> "list[Claim]":
        """Those that are ordinary. The judge first reads any that it has not yet."""
        from aria_cli.privacy import levels, marking

        marking.read_waiting(self._store)
        found = levels.of_claims(self._store, claims)
        return [claim for claim in claims if found.get(claim.key) == levels.ORDINARY]

    def shareable_hits(
        self, question: str, hits: "Sequence[Hit]", *, project: str | None = None, as_of: Day = None
    ) -> "list[Hit]":
        """Recalled hits as another tool should get them. It loads the judge, which `recall` does not.

        A statement follows any later one that outdates it. A secret is withheld unless the question asks for
        that very one.
        """
        from aria_cli.answering import answers
        from aria_cli.privacy.gate import Gate
        from aria_cli.search.filters import Filters

        filters = Filters(project=project, as_of=self._day(as_of, last=True))
        return Gate(self._store, question).hits(answers.later_first(self._store, question, hits, filters))

    def shareable_entries(self, entries: "Sequence[Entry]") -> "list[Entry]":
        """Entries of the agenda. One that is private or secret keeps its time, but not its words."""
        from aria_cli.privacy.gate import Gate, item_key

        gate = Gate(self._store)
        return [replace(entry, text=gate.text(entry.text, item_key(entry.id))) for entry in entries]

    def shareable_answer(self, question: str, *, project: str | None = None) -> "Turn":
        """aria's own answer, worked out or quoted, as another tool should get it.

        No chat model takes part, and nothing is logged, saved or forgotten.
        """
        from aria_cli.assistant.consulting import consult

        return consult(self._store, question, project)

    def shareable_source(self, source: "Source") -> "Source":
        """A page of a document without its secrets, or of a conversation without its private facts either."""
        from aria_cli.browsing.sources import shareable

        return shareable(self._store, source)

    def propose_correction(self, claim_id: str, text: str, reason: str) -> "Proposal | None":
        """Queue new words for a claim for review. None if unchanged, waiting, rejected or forgotten."""
        from aria_cli.learning.corrections import propose_correction

        return propose_correction(self._store, claim_id, text, reason)
