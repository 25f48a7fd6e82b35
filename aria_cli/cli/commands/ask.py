"""`aria ask`"""

from typing import Annotated

import typer

from aria_cli.cli import turns
from aria_cli.cli.common import Json, Project, new_app, open_aria
from aria_cli.cli.terminal import say_json
from aria_cli.errors import AriaError, UsageError

app = new_app()


@app.command(epilog='Example: git diff | aria ask "what could break?"')
def ask(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT...", help="The question or message. Without it, stdin is the question."),
    ] = None,
    files: Annotated[
        list[str] | None,
        typer.Option("--file", "-f", metavar="FILE", help="Material for this conversation only; - is stdin."),
    ] = None,
    resume: Annotated[bool, typer.Option("--continue", "-c", help="Continue the last conversation.")] = False,
    model: turns.Model = None,
    system: turns.System = None,
    max_tokens: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The limit on the answer's length.")
    ] = None,
    no_memory: turns.NoMemory = False,
    private: turns.Private = False,
    project: Project = None,
    verbose: turns.Verbose = False,
    as_json: Json = False,
) -> None:
    """Ask one question, and get the answer with its sources.

    If the work needs a chat model and none answers, stdout is empty and the exit code is 1.
    """
    from aria_cli.cli.piped import piped_text
    from aria_cli.cli.streaming import live_answer

    piped = piped_text(wait=not words or "-" in (files or []))
    if not words and ("-" in (files or []) or not piped):
        raise UsageError("There is no question.", 'Give one: aria ask "where does my sister live?"')
    question, material = (" ".join(words), piped) if words else (piped, "")
    with open_aria() as aria:
        chat = aria.chat(
            resume=resume,
            project=project,
            private=private,
            model=model,
            system=system,
            memory=not no_memory,
            confirm=turns.confirmer(),
            max_tokens=max_tokens,
            stand_in=False,
        )
        for name in files or []:
            if name != "-":
                chat.attach_file(name)
        if material:
            chat.attach("stdin", material)
        if as_json:
            turn = chat.send(question)
            if not turn.needs_model:
                say_json(turn)
        else:
            with live_answer() as on_text:
                turn = chat.send(question, on_text=on_text)
        turns.show_after(turn, verbose=verbose, sources=not as_json)
        if turn.needs_model:
            raise AriaError("This needs a chat model, and none answered.", "To check yours: aria doctor")
