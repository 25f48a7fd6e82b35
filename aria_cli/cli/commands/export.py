"""`aria export`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import counted, report, say

if TYPE_CHECKING:
    from aria_cli.maintenance.export.writing import Exported

app = new_app()


@app.command(epilog="Example: aria export memory.jsonl")
def export(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Ends in .jsonl to restore from, or .md to read.")
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE even if it is not an export.")] = False,
    as_json: Json = False,
) -> None:
    """Write everything out as JSON Lines or Markdown."""
    with open_aria() as aria:
        report(aria.export(file, force=force), as_json, _show)


def _show(done: "Exported") -> None:
    claims, messages = counted(done.claims, "claim"), counted(done.messages, "message")
    say(f"Exported {claims}, {messages} and {counted(done.documents, 'document')} to {done.path}.")
