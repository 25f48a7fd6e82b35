"""`aria remember`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.claims import show_saved
from aria_cli.cli.common import Json, Project, new_app, open_aria
from aria_cli.cli.terminal import report
from aria_cli.errors import UsageError

if TYPE_CHECKING:
    from aria_cli.learning.outcomes import Saved

app = new_app()


@app.command(epilog='Example: aria remember "I am in Lisbon until Friday"')
def remember(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="What to remember, in your own words.")],
    type: Annotated[
        str | None,
        typer.Option(
            metavar="T",
            help="identity, preference, fact, instruction, context, goal, project, relationship, routine"
            " or alias. Worked out if not given.",
        ),
    ] = None,
    importance: Annotated[
        str | None, typer.Option(metavar="I", help="critical (in every prompt), high, medium or low.")
    ] = None,
    scope: Annotated[
        str | None, typer.Option(metavar="S", help="global, project:NAME or conversation (the latest).")
    ] = None,
    project: Project = None,
    valid_from: Annotated[str | None, typer.Option("--from", metavar="DAY", help="Its first day.")] = None,
    valid_until: Annotated[str | None, typer.Option("--until", metavar="DAY", help="Its last day.")] = None,
    as_json: Json = False,
) -> None:
    """Remember something, replacing what it contradicts."""
    if project is not None:
        if scope not in (None, f"project:{project}"):
            raise UsageError("--scope and --project name different scopes.", "Give only one of them.")
        scope = f"project:{project}"
    with open_aria() as aria:
        saved = aria.remember(
            " ".join(words),
            type=type,
            importance=importance,
            scope=scope,
            valid_from=valid_from,
            valid_until=valid_until,
        )
        report(saved, as_json, _show)


def _show(saved: "Saved") -> None:
    for one in (saved, *saved.also):
        show_saved("Already known" if one.known else "Remembered", one)
