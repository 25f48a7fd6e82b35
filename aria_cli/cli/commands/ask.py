"""`aria ask`"""

from typing import Annotated

import typer

from aria_cli.cli import turns
from aria_cli.cli.common import Json, Project, new_app, open_aria
from aria_cli.cli.terminal import say_json

app = new_app()


@app.command(epilog='Example: git diff | aria ask "what could break?"')
def ask(
    words: Annotated[list[str], typer.Argument(metavar="TEXT...", help="The question or message.")],
    files: Annotated[
        list[str] | None,
        typer.Option("--file", "-f", metavar="FILE", help="Material for this conversation only; - is stdin."),
    ] = None,
    resume: Annotated[bool, typer.Option("--continue", "-c", help="Continue the last conversation.")] = False,
    model: turns.Model = None,
    system: turns.System = None,
    no_memory: turns.NoMemory = False,
    private: turns.Private = False,
    project: Project = None,
    verbose: turns.Verbose = False,
    as_json: Json = False,
) -> None:
    """Ask one question, and get the answer with its sources."""
    from aria_cli.cli.piped import piped_text
    from aria_cli.cli.streaming import live_answer

    with open_aria() as aria:
        chat = aria.chat(
            resume=resume,
            project=project,
            private=private,
            model=model,
            system=system,
            memory=not no_memory,
            confirm=turns.confirmer(),
        )
        for name in files or []:
            if name != "-":
                chat.attach_file(name)
        if piped := piped_text(wait="-" in (files or [])):
            chat.attach("stdin", piped)
        if as_json:
            say_json(turn := chat.send(" ".join(words)))
        else:
            with live_answer() as on_text:
                turn = chat.send(" ".join(words), on_text=on_text)
        turns.show_after(turn, verbose=verbose, sources=not as_json)
