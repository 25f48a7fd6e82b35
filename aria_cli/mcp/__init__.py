"""The MCP server behind `aria mcp`."""
