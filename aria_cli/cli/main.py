"""The `aria` command: finds the subcommand, and is the one place where errors become messages."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from aria_cli.cli import terminal
from aria_cli.decoding import decode
from aria_cli.errors import AriaError

# In the order `--help` shows. Each is the module of that name in `commands`.
COMMANDS = (
    "chat", "ask", "remember", "recall", "memories", "review", "why", "forget", "conversations",
    "todo", "agenda", "remind",
    "import", "sync", "documents", "feeds", "agent", "journal", "dream", "browse", "context", "mcp",
    "stats", "doctor", "reindex", "devices", "export", "backup", "config", "completions",
)  # fmt: skip
INTERRUPTED = 130


class _LazyCommands(TyperGroup):
    """Imports a command's module only when that command is wanted."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # For an unknown name load them all, so that typer can suggest the nearest.
        for name in [cmd_name] if cmd_name in COMMANDS else self.list_commands(ctx):
            if name not in self.commands:
                self.commands[name] = typer.main.get_command(import_module(_module(name)).app)
                self.commands[name].name = name
        return self.commands.get(cmd_name)


def _module(command: str) -> str:
    return f"aria_cli.cli.commands.{'import_' if command == 'import' else command}"


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        terminal.say(f"aria {version('aria-cli')}")
        raise typer.Exit


app = typer.Typer(
    cls=_LazyCommands,
    add_completion=False,
    rich_markup_mode=None,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


@app.callback(epilog='Start with: aria remember "My sister Ana lives in Porto"')
def aria(
    debug: Annotated[bool, typer.Option("--debug", help="Show the traceback of an error.")] = False,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """A personal assistant that really remembers."""


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    try:
        try:
            typer.main.get_command(app).main(list(arguments), prog_name="aria")
        finally:
            terminal.end_progress()
            sys.stdout.flush()
    except SystemExit as stop:
        # typer exits with 1 when the reader has all it wanted, as with `| head`. That is no failure.
        return 0 if isinstance(stop.__context__, BrokenPipeError) else int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if "--debug" in arguments:
            raise
        terminal.show_error(error)
        return error.exit_code if isinstance(error, AriaError) else 1
    return 0


def set_up_process() -> list[str]:
    """Make the streams safe in any locale, and return the arguments as text."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal's locale may lack a character. A pipe on Windows would get its old code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    return arguments if {"export", "backup"} & {*arguments[:2]} else [_as_text(word) for word in arguments]


def _as_text(argument: str) -> str:
    """Bytes that the locale could not read, as what they most likely say. A file's name stays as it is."""
    if not any("\udc80" <= character <= "\udcff" for character in argument) or os.path.lexists(argument):
        return argument
    return decode(os.fsencode(argument))
