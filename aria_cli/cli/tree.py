"""The commands as data, for whatever is generated from them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import typer

from aria_cli.cli.main import app


class Command(NamedTuple):
    names: tuple[str, ...]
    command: Any
    context: Any
    children: dict[str, Any]


def commands() -> Iterator[Command]:
    """`aria` and every command under it, in the order of the help."""
    return _walk(("aria",), typer.main.get_command(app), None)


def summary(command: Any) -> str:
    """The first line of a command's help."""
    return str(command.help or "").strip().partition("\n")[0]


def _walk(names: tuple[str, ...], command: Any, parent: Any) -> Iterator[Command]:
    context = typer.Context(command, info_name=names[-1], parent=parent, terminal_width=100)
    listed = command.list_commands(context) if hasattr(command, "list_commands") else []
    children = {name: command.get_command(context, name) for name in listed}
    yield Command(names, command, context, children)
    for name, child in children.items():
        yield from _walk((*names, name), child, context)
