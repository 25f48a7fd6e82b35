"""Forgetting."""

from typing import TYPE_CHECKING

from aria_cli.app.base import Base, Day

if TYPE_CHECKING:
    from aria_cli.forgetting import Erasure


class Forgetting(Base):
    def plan_forget(
        self,
        target: str | None = None,
        *,
        conversation: str | None = None,
        collection: str | None = None,
        before: Day = None,
        similar: bool = False,
    ) -> "Erasure":
        """What forgetting an id, words or a scope would take. Changes nothing.

        Words match literally and whole. With `similar` and no scope, the claim most like them is taken if
        none holds them: show that plan to the user before carrying it out.
        """
        from aria_cli import forgetting

        if similar and target and conversation is collection is before is None:
            return forgetting.plan_request(self._store, target)
        return forgetting.plan(
            self._store, target, conversation=conversation, collection=collection, before=self._day(before)
        )

    def forget(self, what: "Erasure | str") -> "Erasure":
        """Erase a plan, an id or literal words for good, and return what went."""
        from aria_cli import forgetting

        erased = forgetting.erase(self._store, self.plan_forget(what) if isinstance(what, str) else what)
        self.keep_up(look=False)
        return erased
