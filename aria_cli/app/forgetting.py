"""Forgetting."""

from aria_cli.app.base import Base


class Forgetting(Base):
    pass
