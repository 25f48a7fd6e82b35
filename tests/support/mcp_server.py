"""A small real MCP server for tests to start: `python mcp_server.py`."""

import itertools
import os
import sys

import anyio
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("workshop")
tickets = itertools.count(1)


@server.tool()
def add(a: int, b: int) -> int:
    """Add two whole numbers."""
    return a + b


@server.tool()
def take_ticket() -> int:
    """Take the next ticket."""
    return next(tickets)


@server.tool()
def variable(name: str) -> str:
    """Read an environment variable."""
    return os.environ.get(name, "unset")


@server.tool()
def refuse() -> str:
    """Report a failure."""
    raise ToolError("The workshop is closed.")


@server.tool()
async def hang() -> str:
    """Never answer."""
    await anyio.sleep_forever()


@server.tool()
def crash() -> str:
    """End the process."""
    print("the fuse blew", file=sys.stderr, flush=True)
    os._exit(3)


if __name__ == "__main__":
    server.run()
