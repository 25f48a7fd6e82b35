"""The tools of the MCP servers that the user lists."""

import json
from functools import partial

from aria_cli.assistant.situation import Situation
from aria_cli.assistant.tools.tool import Arguments, Observation, Tool, ask_first, outside_hit
from aria_cli.language.lines import one_line
from aria_cli.models import mcp_client
from aria_cli.store.store import Store


def tools(store: Store) -> list[Tool]:
    """Each is named `server.tool`. A server that does not start is reported and left out."""
    found = []
    for server, settings in store.settings.mcp.servers.items():
        try:
            offered = mcp_client.list_tools(settings)
        except mcp_client.McpError as error:
            store.listener.notice(str(error))
            continue
        for tool in offered:
            run = partial(_call, server, tool.name)
            description = one_line(tool.description, 200)
            found.append(Tool(f"{server}.{tool.name}", description, tool.schema, run, f"server {server}"))
    return found


def _call(
    server: str, name: str, situation: Situation, arguments: Arguments, read: frozenset[str]
) -> Observation:
    settings = situation.store.settings.mcp.servers[server]
    # Leave to use a tool covers what its own server returned, but not what a document or page suggests.
    if not {name, "*"} & set(settings.allow) or read - {f"server {server}"}:
        ask_first(situation, f"Call {server}.{name} with {json.dumps(arguments, ensure_ascii=False)}")
    text = mcp_client.call_tool(settings, name, arguments).strip() or "Done, with no text."
    return Observation([outside_hit(situation, "tool", f"{server}.{name}", text)])
