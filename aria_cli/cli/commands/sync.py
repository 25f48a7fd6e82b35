"""`aria sync`"""

from typing import Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.imports import conclude
from aria_cli.cli.terminal import note

app = new_app()


@app.command(epilog="Example: aria sync --dry-run")
def sync(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Count the changes without making them.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Follow the changes in imported files and folders."""
    with open_aria() as aria:
        result = aria.sync(dry_run=dry_run)
    if dry_run:
        note("A dry run: nothing was changed.")
    conclude(result, as_json)
