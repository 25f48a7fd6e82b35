"""`aria remind`"""

from typing import Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import say, say_json, show_error
from aria_cli.errors import AriaError

app = new_app()


@app.command(epilog="Example: aria remind --setup")
def remind(
    setup: Annotated[bool, typer.Option("--setup", help="Show how to have this run regularly.")] = False,
    as_json: Json = False,
) -> None:
    """Print what has fallen due, once. Made for cron or a shell prompt.

    With reminders.command set, that is run for each. A reminder whose command fails is tried again.
    """
    failures: list[AriaError] = []
    with open_aria() as aria:
        if setup:
            say(aria.reminder_setup())
            return
        entries = aria.reminders(on_failure=failures.append)
    if as_json:
        say_json(entries)
    elif entries:
        from aria_cli.cli.entries import reminder_line

        for entry in entries:
            say((reminder_line(entry), "yellow"))
    for failure in failures:
        show_error(failure)
    if failures:
        raise typer.Exit(1)
