"""`aria chat`"""

from typing import Annotated

import typer

from aria_cli.cli import turns
from aria_cli.cli.common import Json, Project, new_app, open_aria
from aria_cli.cli.terminal import note

app = new_app()


@app.command(epilog="Example: aria chat --resume")
def chat(
    conversation: Annotated[
        str | None, typer.Argument(metavar="ID", help="A conversation to pick up.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", "-r", help="Pick up the last conversation, or the one with this ID.")
    ] = False,
    model: turns.Model = None,
    system: turns.System = None,
    no_memory: turns.NoMemory = False,
    private: turns.Private = False,
    project: Project = None,
    verbose: turns.Verbose = False,
    as_json: Json = False,
) -> None:
    """Talk to aria. Send /help for the commands.

    Each piped line is one message. With --json, each gets one turn object on a line of its own.
    """
    from aria_cli.cli.repl.loop import converse
    from aria_cli.cli.repl.session import Session

    with open_aria() as aria:
        opened = aria.chat(
            resume=conversation or resume,
            project=project,
            private=private,
            model=model,
            system=system,
            memory=not no_memory,
            confirm=turns.confirmer(),
        )
        if advice := opened.model_advice():
            note(advice)
        if not converse(Session(aria, opened, as_json, verbose)):
            raise typer.Exit(1)
