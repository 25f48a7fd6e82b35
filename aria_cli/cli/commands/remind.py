"""`aria remind`"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import say, say_json, show_error
from aria_cli.errors import AriaError

if TYPE_CHECKING:
    from aria_cli.agenda.entry import Entry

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
        entries = aria.reminders(on_failure=failures.append, show=say_json if as_json else _show)
    if as_json and not entries:
        say_json(entries)
    for failure in failures:
        show_error(failure)
    if failures:
        raise typer.Exit(1)


def _show(entries: "list[Entry]") -> None:
    from aria_cli.cli.entries import reminder_line

    for entry in entries:
        say((reminder_line(entry), "yellow"))
    sys.stdout.flush()  # a full disk shows only now
