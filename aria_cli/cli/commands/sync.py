"""`aria sync`"""

from typing import Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.imports import conclude
from aria_cli.cli.terminal import note, say

app = new_app()


@app.command(epilog="Example: aria sync --dry-run")
def sync(
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Count the changes without making them.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Follow the changes in imported files, and exchange with your other devices."""
    with open_aria() as aria:
        result = aria.sync(dry_run=dry_run)
        others = [] if as_json else aria.devices()[1:]
    for device in others:
        say(f"{device.name}: {device.status_label()}.")
    if dry_run:
        note("A dry run: nothing was changed.")
    conclude(result, as_json)
