"""`aria journal`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import note, report, table

if TYPE_CHECKING:
    from aria_cli.journal.entries import JournalEntry

app = new_app("Show what aria did with tools.")
Limit = Annotated[int | None, typer.Option("--limit", "-n", min=1, help="Show only the newest.")]


@app.callback(invoke_without_command=True, epilog="Example: aria journal -n 5")
def journal(context: typer.Context, limit: Limit = None, as_json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_(limit, as_json)


@app.command("list", epilog="Example: aria journal list -n 5")
def list_(limit: Limit = None, as_json: Json = False) -> None:
    """List the entries, newest first."""
    with open_aria() as aria:
        report(aria.journal(limit=limit), as_json, _show)


@app.command(epilog="Example: aria journal keep jrn_12")
def keep(
    entry_id: Annotated[str, typer.Argument(metavar="ID")],
    undo: Annotated[bool, typer.Option("--undo", help="Let the entry expire again.")] = False,
    as_json: Json = False,
) -> None:
    """Keep an entry past the retention period."""
    with open_aria() as aria:
        report(aria.keep(entry_id, kept=not undo), as_json, lambda entry: _show([entry]))


def _show(entries: "list[JournalEntry]") -> None:
    if not entries:
        note("The journal is empty. Tool turns and agent jobs leave an entry each.")
    table(
        (e.id, f"{e.time:%Y-%m-%d %H:%M}", f"{e.goal} [{', '.join(e.tools)}] {e.outcome}{' (kept)' * e.kept}")
        for e in entries
    )
