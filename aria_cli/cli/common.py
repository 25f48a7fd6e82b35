"""What the commands share: how they are declared, their common flags, and how they open the store."""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.terminal import TerminalListener
from aria_cli.listener import Listener

if TYPE_CHECKING:
    from aria_cli.app import Aria

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]
Project = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Tag what is said with this project, and use the project's claims."),
]
OnlyProject = Annotated[str | None, typer.Option(metavar="NAME", help="Only what belongs to this project.")]


def new_app(help: str | None = None) -> typer.Typer:
    """A command, or with `help` a group of them. Help is plain text: rich would double the start-up time."""
    return typer.Typer(help=help, add_completion=False, rich_markup_mode=None)


def open_aria(*, quiet: bool = False) -> "Aria":
    """The user's store, with notices and progress on stderr."""
    from aria_cli.app import Aria

    return Aria.open(listener=Listener() if quiet else TerminalListener())
