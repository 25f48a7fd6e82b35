import json

import pytest

from aria_cli.app.pool import Pool
from aria_cli.mcp.server import _Tools


@pytest.fixture
def mcp(aria):
    """Calls a tool of the MCP server in this process, where the scripted judge is, and gives its JSON."""
    tools = _Tools(Pool(lambda: aria), trust=False)
    return lambda tool, **arguments: json.dumps(getattr(tools, tool)(**arguments), ensure_ascii=False)


@pytest.fixture
def judge_off(home):
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text("[judge]\nenabled = false\n")
