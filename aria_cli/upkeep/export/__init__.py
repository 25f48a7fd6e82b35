"""The whole store as JSON Lines or Markdown, and the way back from JSON Lines."""

from aria_cli.upkeep.export.lines import is_export
from aria_cli.upkeep.export.restoring import restore
from aria_cli.upkeep.export.writing import export

__all__ = ["export", "is_export", "restore"]
