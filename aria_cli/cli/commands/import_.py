"""`aria import`"""

import sys
from typing import Annotated

import typer

from aria_cli import limits
from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.imports import conclude
from aria_cli.cli.terminal import end_progress, harmless, interactive
from aria_cli.errors import UsageError

app = new_app()


@app.command(epilog="Example: aria import ~/notes lease.pdf --collection home")
def import_(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH", help="Files, folders and web addresses, or - for standard input."),
    ] = None,
    collection: Annotated[
        str | None, typer.Option(metavar="NAME", help="Group the documents by name.")
    ] = None,
    pin: Annotated[
        bool | None, typer.Option("--pin/--no-pin", help="Hard truth: notes that outrank other documents.")
    ] = None,
    catalogue: Annotated[
        bool | None,
        typer.Option("--catalogue/--no-catalogue", help="Reference data that is never about you."),
    ] = None,
    claims: Annotated[bool, typer.Option("--claims", help="Save each line of a list as a claim.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Bring back what was removed or forgotten.")] = False,
    name: Annotated[
        str | None, typer.Option(metavar="FILE", help="What to call standard input, such as prices.csv.")
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT", envvar="ARIA_PDF_PASSWORD", help="Open locked PDFs with this instead of asking."
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Read text in this encoding, such as cp1257, not a guess."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Import notes, documents, mail, calendars, old chats or an export."""
    piped = not paths or paths == ["-"]
    if not paths and (interactive() or sys.stdin is None):
        raise UsageError("There is nothing to import.", "Name a file or folder: aria import ~/notes")
    if not piped and (name or "-" in (paths or ())):
        raise UsageError(
            "Standard input, and --name for it, cannot go with paths.", "Import them one by one."
        )
    if piped and pin:
        raise UsageError("A pinned note mirrors a file, and standard input has none.", "Name the file.")
    opener = password or (_ask_password if interactive() else None)
    with open_aria() as aria:
        if paths and not piped:
            result = aria.import_path(
                *paths,
                collection=collection,
                pin=pin,
                catalogue=catalogue,
                claims=claims,
                again=again,
                password=opener,
                encoding=encoding,
            )
        else:
            data = sys.stdin.buffer.read(limits.DOCUMENT_BYTES + 1)
            if not data and not paths:
                raise UsageError("There is nothing to import.", "Name a file or folder: aria import ~/notes")
            result = aria.import_bytes(
                data,
                name,
                collection=collection,
                catalogue=catalogue,
                claims=claims,
                again=again,
                password=opener,
                encoding=encoding,
            )
    conclude(result, as_json)


def _ask_password(source: str) -> str | None:
    from getpass import getpass

    end_progress()
    try:
        return getpass(f"Password for {harmless(source)} (Enter to skip): ")
    except EOFError:
        return None
