"""`aria agenda`"""

import sys
from typing import Annotated

import typer

from aria_cli.cli.common import Json, OnlyProject, new_app, open_aria
from aria_cli.cli.terminal import counted, note, say_json
from aria_cli.errors import UsageError

app = new_app()


@app.command(epilog="Example: aria agenda --days 30")
def agenda(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="Where --ics writes to.")] = None,
    days: Annotated[int, typer.Option(min=0, max=36_500, help="How far to look ahead. 0 is today.")] = 7,
    ics: Annotated[
        bool, typer.Option("--ics", help="Write the whole agenda as a calendar, to FILE or to stdout.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace FILE even if aria did not write it.")
    ] = False,
    project: OnlyProject = None,
    as_json: Json = False,
) -> None:
    """Show what is overdue and what is coming up, day by day."""
    from aria_cli.cli.entries import show_by_day

    if file and not ics:
        raise UsageError(f"{file!r} would be the file for --ics.", "To look further ahead, use --days N.")
    if ics and as_json:
        raise UsageError("--ics and --json exclude each other.", "Give only one of them.")
    if ics and project is not None:
        raise UsageError("--ics writes the whole agenda, of every project.", "Leave out --project.")
    with open_aria() as aria:
        if ics and file:
            aria.calendar(file, force=force)
            note(f"Wrote {file}.")
        elif ics:
            sys.stdout.buffer.write(aria.calendar().encode())  # always UTF-8, with its own line ends
        elif as_json:
            say_json(aria.agenda(days, project=project))
        else:
            entries = aria.agenda(days, project=project)
            show_by_day(entries, aria.today())
            if not entries:
                note(f"Nothing is on in the next {counted(days, 'day')}." if days else "Nothing is on today.")
            if undated := sum(task.due is None for task in aria.todo(project=project)):
                note(f"{counted(undated, 'task')} with no date: aria todo")
