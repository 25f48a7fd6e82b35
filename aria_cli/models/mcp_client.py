"""Calls the MCP servers that the user lists. Each starts on first use and runs until aria exits."""

import atexit
import json
import logging
import math
import os
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar, cast

from aria_cli import limits
from aria_cli.config.settings import McpServerSettings
from aria_cli.errors import AriaError

if TYPE_CHECKING:
    from mcp import Client
    from mcp.types import CallToolResult

T = TypeVar("T")

TIMEOUT_S = 60.0
_REMEDY = "Check its entry under [mcp.servers] in config.toml, and that the command runs in a terminal."
_LOG_TAIL_BYTES = 300
# The SDK's two ways to connect. The older goes first, because nearly every server knows it, and asking one
# built on SDK 1.9.0 or older which protocol it speaks makes it hang for ten seconds and then exit.
_HANDSHAKE, _DISCOVERY = "legacy", "auto"


class McpError(AriaError):
    """An MCP server did not start, did not answer, or reported a failure."""


@dataclass(frozen=True)
class McpTool:
    name: str
    description: str
    schema: dict[str, Any]


def list_tools(server: McpServerSettings, *, timeout_s: float = TIMEOUT_S) -> list[McpTool]:
    """The tools that the server offers."""

    async def ask(client: "Client") -> list[McpTool]:
        tools: list[McpTool] = []
        cursor = None
        while True:
            page = await client.list_tools(cursor=cursor)
            tools += [McpTool(tool.name, tool.description or "", tool.input_schema) for tool in page.tools]
            if not (cursor := page.next_cursor):
                return tools

    return _request(server, ask, timeout_s)


def call_tool(
    server: McpServerSettings, name: str, arguments: dict[str, Any], *, timeout_s: float = TIMEOUT_S
) -> str:
    """What the tool returned, as text."""
    result = _request(server, lambda client: client.call_tool(name, arguments), timeout_s)
    text = _text_of(result)
    limits.check(f"The reply of {name}", len(text), limits.HTTP_REPLY_BYTES, "characters", "Ask it for less.")
    if result.is_error:
        raise McpError(f"The tool {name} failed: {text}")
    return text


@atexit.register
def stop_servers() -> None:
    """End every server that was started."""
    while _running:
        _running.popitem()[1].close()


class _Connection:
    """A server's process, and the thread whose event loop talks to it."""

    def __init__(self, mode: str) -> None:
        self.mode = mode
        self._stack = ExitStack()
        self._client: Client | None = None
        # A server's chatter stays off the user's terminal; its end explains a failure.
        self._log = self._stack.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115

    def request(
        self, server: McpServerSettings, ask: Callable[["Client"], Awaitable[T]], timeout_s: float
    ) -> T:
        import anyio
        from anyio.from_thread import start_blocking_portal

        async def bounded(client: "Client") -> T:
            with anyio.fail_after(timeout_s):
                return await ask(client)

        if self._client is None:
            self._portal = self._stack.enter_context(start_blocking_portal())
            self._stack.callback(self._portal.call, self._portal.stop, True)
            connecting = self._portal.wrap_async_context_manager(self._connect(server, timeout_s))
            self._client = self._stack.enter_context(connecting)
        return self._portal.call(bounded, self._client)

    @property
    def started(self) -> bool:
        """Whether the server got through the handshake."""
        return self._client is not None

    def last_words(self) -> str:
        """The last line that the server wrote to stderr."""
        raw = cast(BinaryIO, self._log.buffer)
        raw.seek(max(raw.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES, 0))
        return raw.read().decode(errors="replace").strip().rpartition("\n")[2]

    def close(self) -> None:
        with suppress(Exception):  # a server that ends badly has still ended
            self._stack.close()

    @asynccontextmanager
    async def _connect(self, server: McpServerSettings, timeout_s: float) -> AsyncIterator["Client"]:
        import anyio
        from mcp import Client, StdioServerParameters, stdio_client

        logging.getLogger("mcp").addHandler(logging.NullHandler())  # or it prints tracebacks
        parameters = StdioServerParameters(
            command=os.path.expanduser(server.command),  # noqa: PTH111 (Path would drop a leading "./")
            args=list(server.args),
            env=server.env,
        )
        with anyio.fail_after(timeout_s) as starting:
            async with Client(stdio_client(parameters, errlog=self._log), mode=self.mode) as client:
                starting.deadline = math.inf
                yield client


_running: dict[str, _Connection] = {}


def _request(
    server: McpServerSettings,
    ask: Callable[["Client"], Awaitable[T]],
    timeout_s: float,
    mode: str = _HANDSHAKE,
) -> T:
    if not server.command:
        raise McpError("An MCP server has no command.", _REMEDY)
    key = repr((server.command, server.args, server.env))
    connection = _running[key] = _running.get(key) or _Connection(mode)
    try:
        return connection.request(server, ask, timeout_s)
    except BaseException as error:
        said = connection.last_words()
        _running.pop(key).close()  # the next call starts it afresh
        if not isinstance(error, Exception):
            raise
        reason = _innermost(error)
        if connection.mode == _HANDSHAKE and not connection.started and not isinstance(reason, OSError):
            return _request(server, ask, timeout_s, _DISCOVERY)
        cause = f"The MCP server {server.command} {_what_happened(reason, timeout_s)}."
        raise McpError(f"{cause} It said: {said}" if said else cause, _REMEDY) from error


def _innermost(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def _what_happened(error: BaseException, timeout_s: float) -> str:
    if isinstance(error, TimeoutError):
        return f"did not answer within {timeout_s:g} seconds"
    if isinstance(error, OSError):
        return f"could not be started ({error.strerror or error})"
    return f"failed ({str(error) or type(error).__name__})"


def _text_of(result: "CallToolResult") -> str:
    parts = [
        getattr(getattr(block, "resource", block), "text", None) or f"[{block.type}]"
        for block in result.content
        if getattr(block, "text", None) != ""
    ]
    if not parts and result.structured_content is not None:
        return json.dumps(result.structured_content, ensure_ascii=False)
    return "\n".join(parts)
