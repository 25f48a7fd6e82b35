"""aria as the client of a real MCP server."""

import json
import sys
from pathlib import Path

import pytest

from aria_cli import Aria
from aria_cli.config.settings import McpServerSettings
from aria_cli.models.mcp_client import McpError, call_tool, list_tools, stop_servers

SCRIPT = Path(__file__).parent.parent / "support" / "mcp_server.py"
WORKSHOP = McpServerSettings(sys.executable, (str(SCRIPT),), {"COLOUR": "teal"})


@pytest.fixture(scope="module", autouse=True)
def _stopped():
    yield
    stop_servers()


def python(code):
    return McpServerSettings(sys.executable, ("-c", code))


def test_tools_are_listed_with_their_schema_and_called():
    add = next(tool for tool in list_tools(WORKSHOP) if tool.name == "add")
    assert add.description == "Add two whole numbers."
    assert add.schema["required"] == ["a", "b"]
    assert call_tool(WORKSHOP, "add", {"a": 2, "b": 40}) == "42"


def test_a_server_keeps_its_state_between_calls_and_after_a_refusal():
    first = int(call_tool(WORKSHOP, "take_ticket", {}))
    with pytest.raises(McpError, match="The workshop is closed"):
        call_tool(WORKSHOP, "refuse", {})
    assert int(call_tool(WORKSHOP, "take_ticket", {})) == first + 1


def test_a_server_sees_its_own_variables_and_not_the_users_keys(monkeypatch):
    stop_servers()
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert call_tool(WORKSHOP, "variable", {"name": "COLOUR"}) == "teal"
    assert call_tool(WORKSHOP, "variable", {"name": "OPENAI_API_KEY"}) == "unset"


def test_a_server_that_crashes_or_hangs_is_explained_and_started_again():
    with pytest.raises(McpError, match="the fuse blew"):
        call_tool(WORKSHOP, "crash", {})
    assert call_tool(WORKSHOP, "add", {"a": 1, "b": 1}) == "2"
    with pytest.raises(McpError, match="did not answer within"):
        call_tool(WORKSHOP, "hang", {}, timeout_s=0.2)


@pytest.mark.parametrize(
    ("server", "cause"),
    [
        (McpServerSettings(), "has no command"),
        (McpServerSettings("no-such-program-anywhere"), "could not be started"),
        (python("raise SystemExit('no licence key')"), "no licence key"),
        (python("import sys; print('Welcome!', flush=True); sys.stdin.read()"), "did not answer"),
    ],
)
def test_a_server_that_does_not_start_is_explained_quietly(server, cause, capfd):
    with pytest.raises(McpError, match=cause):
        list_tools(server, timeout_s=3)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("allow", "agrees", "asked", "called"),
    [([], True, True, True), ([], False, True, False), (["take_ticket"], False, False, True)],
)
def test_a_turn_calls_a_listed_server_only_with_leave(judge, home, model, allow, agrees, asked, called):
    judge.reads("Take the next ticket", "request")
    home.mkdir()
    entry = {"command": WORKSHOP.command, "args": WORKSHOP.args, "allow": allow}
    lines = [f"{name} = {json.dumps(value)}" for name, value in entry.items()]
    (home / "config.toml").write_text("\n".join(["[mcp.servers.shop]", *lines, 'env = {COLOUR = "teal"}']))
    choices, questions = iter(["shop.take_ticket"]), []

    def reply(request):
        choice = {"arguments": {}, "reason": "It was asked for."}
        return json.dumps({"tool": next(choices, "reply"), **choice}) if "format" in request else "Done."

    model.reply = reply
    before = int(call_tool(WORKSHOP, "take_ticket", {}))
    with Aria.open(home) as aria:
        chat = aria.chat(confirm=lambda question: questions.append(question) or agrees)
        turn = chat.send("Take the next ticket at the shop for me")

    assert [step.tool for step in turn.steps] == ["shop.take_ticket"]
    assert bool(questions) == asked
    assert int(call_tool(WORKSHOP, "take_ticket", {})) == before + 1 + called


SCRIPTED_SERVER = """
import json, sys
replies = json.loads(sys.argv[1])
for request in map(json.loads, sys.stdin):
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **replies[request["method"]]}), flush=True)
"""
TOOLS = {"tools": [{"name": "wind_clock", "inputSchema": {"type": "object"}}]}
HELLO = {"capabilities": {"tools": {}}, "serverInfo": {"name": "clock", "version": "1"}}
NEW_FIELDS = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
# As a server built on SDK 1.9.0 does, it ends at the first method that it does not know.
OLD = {"initialize": {"result": HELLO | {"protocolVersion": "2025-03-26"}}, "tools/list": {"result": TOOLS}}
NEW_ONLY = {
    "initialize": {"error": {"code": -32022, "message": "Unsupported protocol version"}},
    "server/discover": {"result": HELLO | NEW_FIELDS | {"supportedVersions": ["2026-07-28"]}},
    "tools/list": {"result": TOOLS | NEW_FIELDS},
}


@pytest.mark.parametrize("replies", [OLD, NEW_ONLY])
def test_a_server_that_knows_only_one_way_to_connect_is_reached(replies):
    server = McpServerSettings(sys.executable, ("-c", SCRIPTED_SERVER, json.dumps(replies)))
    assert [tool.name for tool in list_tools(server)] == ["wind_clock"]
