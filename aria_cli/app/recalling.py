"""Recall and the search index."""

from aria_cli.app.base import Base


class Recalling(Base):
    pass
