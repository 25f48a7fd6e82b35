"""`aria backup`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import report, say

if TYPE_CHECKING:
    from aria_cli.maintenance.backup import Backup

app = new_app()


@app.command(epilog="Example: aria backup ~/aria-backup.db")
def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The copy to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE even if it is not a backup.")] = False,
    as_json: Json = False,
) -> None:
    """Copy the database, even while aria is in use."""
    with open_aria() as aria:

        def show(done: "Backup") -> None:
            say(f"Backed up to {done.path} ({done.bytes / 1e6:,.1f} MB).")
            say((f"To restore it, stop aria and put it in the place of {aria.path}.", "dim"))

        report(aria.backup(file, force=force), as_json, show)
