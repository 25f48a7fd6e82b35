"""The store as a tree, for the page and for MCP clients."""

from aria_cli.app.base import Base


class Browsing(Base):
    pass
