"""The chat and embedding back ends, the judge, and the client of MCP servers."""
