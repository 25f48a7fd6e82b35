"""`aria mcp`"""

from typing import Annotated

import typer

from aria_cli.cli.common import new_app, open_aria
from aria_cli.cli.terminal import interactive, note
from aria_cli.errors import UsageError

app = new_app()


@app.command(epilog="Example: aria mcp --read-only")
def mcp(
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Offer no way to remember or correct.")
    ] = False,
    trust: Annotated[bool, typer.Option("--trust", help="Save what the client sends, unreviewed.")] = False,
) -> None:
    """Serve your memory to an MCP client, over stdio.

    The client can get your context, recall, list claims and read sources. What it asks to remember or correct
    waits for `aria review`. It can never delete.
    """
    if read_only and trust:
        raise UsageError("A read-only server has nothing to trust.", "Give --read-only or --trust, not both.")
    from aria_cli.config import file
    from aria_cli.config.home import find_home
    from aria_cli.mcp.server import serve

    settings = file.load(find_home(None).config).mcp
    if interactive():
        note("Waiting for an MCP client on stdin. Clients start this command themselves. Ctrl-D leaves.")
    serve(open_aria, read_only=read_only or settings.read_only, trust=trust or settings.trust)
