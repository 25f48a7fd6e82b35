"""The memory as other tools get it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aria_cli.app.base import Base, Day

if TYPE_CHECKING:
    from aria_cli.learning.outcomes import Proposal
    from aria_cli.search.hit import Hit


class Sharing(Base):
    def context(self, *, project: str | None = None, max_tokens: int = 1_000) -> str:
        """Markdown for another tool: standing instructions, key facts, open goals and the project's claims.

        It holds no credentials and only claims in effect, and loads no model.
        """
        from aria_cli.assistant.briefing import briefing

        return briefing(self._store, project, max_tokens)

    def is_shareable(self, text: str) -> bool:
        """Whether the text may go to a tool that did not ask for it: it seems to hold no credential."""
        from aria_cli.language.credentials import holds_credential

        return not holds_credential(text)

    def shareable_hits(
        self, question: str, hits: "Sequence[Hit]", *, project: str | None = None, as_of: Day = None
    ) -> "list[Hit]":
        """Recalled hits as another tool should get them. It loads the judge, which `recall` does not.

        A statement follows any later one that outdates it. A credential is left out unless the question asks
        for that very one.
        """
        from aria_cli.answering import answers, credentials
        from aria_cli.search.filters import Filters

        filters = Filters(project=project, as_of=self._day(as_of, last=True))
        return credentials.asked_for(
            self._store, question, answers.later_first(self._store, question, hits, filters)
        )

    def propose_correction(self, claim_id: str, text: str, reason: str) -> "Proposal | None":
        """Queue new words for a claim for review. None if unchanged, waiting, rejected or forgotten."""
        from aria_cli.learning.corrections import propose_correction

        return propose_correction(self._store, claim_id, text, reason)
