"""Importing, and the documents and feeds that come of it."""

from aria_cli.app.base import Base


class Importing(Base):
    pass
