"""`aria todo`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, OnlyProject, Project, new_app, open_aria
from aria_cli.cli.terminal import note, report, say_json

if TYPE_CHECKING:
    from aria_cli.agenda.entry import Entry

app = new_app("List, add, complete and change tasks.")

_WHICH = "A task's id, or words that only it has."


@app.callback(invoke_without_command=True, epilog='Example: aria todo add "renew the passport by 1 March"')
def todo(
    context: typer.Context,
    everything: Annotated[bool, typer.Option("--all", help="Completed and paused tasks too.")] = False,
    project: OnlyProject = None,
    as_json: Json = False,
) -> None:
    if context.invoked_subcommand is not None:
        return
    from aria_cli.cli.entries import show_by_day

    with open_aria() as aria:
        tasks = aria.todo(all=everything, project=project)
        if as_json:
            say_json(tasks)
        elif tasks:
            show_by_day(tasks, aria.today())
        else:
            note('Nothing to do. Add a task with: aria todo add "call the bank tomorrow at 10"')


@app.command(epilog='Example: aria todo add "put the bins out every tuesday at 7pm"')
def add(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="What to do, and when if you like.")],
    project: Project = None,
    as_json: Json = False,
) -> None:
    """Add a task."""
    with open_aria() as aria:
        for entry in aria.add_tasks(" ".join(words), scope=None if project is None else f"project:{project}"):
            _show("Added", entry, as_json)


@app.command(epilog="Example: aria todo done passport")
def done(
    words: Annotated[list[str], typer.Argument(metavar="ID_OR_WORDS", help=_WHICH)], as_json: Json = False
) -> None:
    """Complete a task, or the current occurrence of one that repeats."""
    with open_aria() as aria:
        entry = aria.done(" ".join(words))
        hint = not as_json and aria.hint_is_due("reopen")
    _show("Done", entry, as_json)
    if hint:
        note(f"To undo: aria memories reopen {entry.id}")


@app.command(epilog="Example: aria todo snooze passport friday 9am")
def snooze(
    which: Annotated[str, typer.Argument(metavar="ID_OR_WORDS", help=_WHICH)],
    when: Annotated[list[str], typer.Argument(metavar="WHEN", help="Such as 2h, tomorrow or fri 9am.")],
    as_json: Json = False,
) -> None:
    """Put a task off, and be reminded again."""
    with open_aria() as aria:
        _show("Snoozed", aria.snooze(which, " ".join(when)), as_json)


@app.command(epilog='Example: aria todo edit passport --due "1 May" --repeat none')
def edit(
    words: Annotated[list[str], typer.Argument(metavar="ID_OR_WORDS", help=_WHICH)],
    text: Annotated[str | None, typer.Option(metavar="T", help="Its new words.")] = None,
    due: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help="Its new day or time. none clears the day and the repeat."),
    ] = None,
    repeat: Annotated[
        str | None, typer.Option(metavar="HOW", help="Such as daily or every other tuesday, or none.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Change an entry's words, time or repeat, and leave the rest as it is."""
    with open_aria() as aria:
        _show("Changed", aria.edit_entry(" ".join(words), text=text, due=due, repeat=repeat), as_json)


@app.command(epilog="Example: aria todo skip bins")
def skip(
    words: Annotated[list[str], typer.Argument(metavar="ID_OR_WORDS", help=_WHICH)],
    on: Annotated[
        str | None, typer.Option(metavar="WHEN", help="The days to leave out instead, such as next week.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Leave out the next occurrence of an entry that repeats."""
    with open_aria() as aria:
        _show("Skipped", aria.skip(" ".join(words), on), as_json)


def _show(verb: str, entry: "Entry", as_json: bool) -> None:
    from aria_cli.cli.entries import show_entry

    report(entry, as_json, lambda _: show_entry(verb, entry, with_repeat=verb in ("Added", "Changed")))
