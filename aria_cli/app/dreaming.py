"""Dreaming and its rollups."""

from aria_cli.app.base import Base


class Dreaming(Base):
    pass
