"""`aria context`"""

from typing import Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import note, say, say_json

app = new_app()


@app.command(epilog='Example: aria context --project atlas | llm "plan my week"')
def context(
    project: Annotated[str | None, typer.Option(metavar="NAME", help="Add this project's claims.")] = None,
    max_tokens: Annotated[int, typer.Option(min=1, metavar="N", help="The limit on the length.")] = 1_000,
    with_private: Annotated[
        bool, typer.Option("--with-private", help="Add private facts, such as health and money.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Print what another tool should know about you, as Markdown.

    That is your standing instructions, key facts and open goals, but no private, secret or suspended claim.
    """
    with open_aria() as aria:
        text = aria.context(project=project, max_tokens=max_tokens, with_private=with_private)
    if as_json:
        say_json({"context": text})
    elif text:
        say(text.rstrip("\n"))
    else:
        note(f"No claim that may go out fits in {max_tokens:,} tokens. To see yours: aria memories list")
