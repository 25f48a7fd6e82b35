"""The conversation log."""

from aria_cli.app.base import Base
from aria_cli.conversations import log
from aria_cli.conversations.log import Conversation, Message


class History(Base):
    def conversations(self, *, limit: int | None = None) -> list[Conversation]:
        """Conversations, the most recently active first."""
        return log.recent(self._store, limit)

    def messages(self, conversation_id: str) -> list[Message]:
        """One conversation's messages, oldest first."""
        return log.messages(self._store, log.get(self._store, conversation_id).id)

    def typed(self, *, limit: int = 500) -> list[str]:
        """What the user last typed to aria, newest first: the history of the chat's prompt."""
        return [message.text for message in log.own_messages(self._store, limit)]
