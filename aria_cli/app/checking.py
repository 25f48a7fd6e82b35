"""Counts and health."""

from aria_cli.app.base import Base


class Checking(Base):
    pass
