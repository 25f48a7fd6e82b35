"""Turns, the agent and the journal."""

from aria_cli.app.base import Base


class Chatting(Base):
    pass
