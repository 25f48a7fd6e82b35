"""The whole store as JSON Lines or Markdown."""

from aria_cli.maintenance.export.writing import export

__all__ = ["export"]
