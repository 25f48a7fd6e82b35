"""Turns, the agent and the journal."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from aria_cli.app.base import Base

if TYPE_CHECKING:
    from aria_cli.assistant.agent import AgentReport, Task
    from aria_cli.assistant.chat import Chat
    from aria_cli.assistant.turn import Turn
    from aria_cli.assistant.why import Explanation
    from aria_cli.journal.entries import JournalEntry


class Chatting(Base):
    def chat(
        self,
        *,
        resume: bool | str = False,
        project: str | None = None,
        private: bool = False,
        model: str | None = None,
        system: str | None = None,
        memory: bool = True,
        confirm: Callable[[str], bool] | None = None,
        max_tokens: int | None = None,
        stand_in: bool = True,
    ) -> "Chat":
        """A new conversation, or with `resume` the last one or the one with that id.

        `system` replaces the persona. `confirm` is asked before anything is forgotten, and before a tool acts
        outside; without it the answer is no. `max_tokens` limits each answer. With `stand_in=False`, a turn
        that `needs_model` has an empty answer in place of a quote or an apology.
        """
        self._store.vectors.get_ready()
        from aria_cli.assistant.chat import Chat

        self.keep_up()
        return Chat(
            self._store,
            resume=resume,
            project=project,
            private=private,
            model=model,
            system=system,
            memory=memory,
            confirm=confirm,
            max_tokens=max_tokens,
            stand_in=stand_in,
        )

    def ask(self, text: str, *, project: str | None = None, model: str | None = None) -> "Turn":
        """One turn in a conversation of its own. For anything more, use `chat`."""
        return self.chat(project=project, model=model).send(text)

    def why(self) -> "Explanation | None":
        """What the last answer used and where each piece came from; None if there is no answer to explain."""
        from aria_cli.assistant import why

        return why.last(self._store)

    def agent(
        self,
        goal: str,
        *,
        max_steps: int = 8,
        model: str | None = None,
        project: str | None = None,
        confirm: Callable[[str], bool] | None = None,
        on_plan: "Callable[[list[Task]], None] | None" = None,
        on_task: "Callable[[Task], None] | None" = None,
    ) -> "AgentReport":
        """Plan the goal and work through it. `on_plan` gets each plan, `on_task` each task once tried."""
        from aria_cli.assistant import agent

        return agent.pursue(
            self._store,
            goal,
            max_steps=max_steps,
            model=model,
            project=project,
            confirm=confirm,
            on_plan=on_plan,
            on_task=on_task,
        )

    def journal(self, *, limit: int | None = None) -> "list[JournalEntry]":
        """The entries of tool turns and agent jobs, newest first."""
        from aria_cli.journal import entries

        return entries.recent(self._store, limit)

    def keep(self, entry_id: str, *, kept: bool = True) -> "JournalEntry":
        """Exempt a journal entry from expiry, or with `kept=False` let it expire again."""
        from aria_cli.journal import entries

        return entries.keep(self._store, entry_id, kept=kept)
