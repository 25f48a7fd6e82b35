"""Export and backup."""

from aria_cli.app.base import Base


class Exporting(Base):
    pass
