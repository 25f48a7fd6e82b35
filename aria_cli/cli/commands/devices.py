"""`aria devices`"""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import counted, interactive, note, report, say, table
from aria_cli.errors import UsageError

if TYPE_CHECKING:
    from aria_cli.devices.membership import Device, Joined

app = new_app("Share one memory between your machines.")


@app.callback(invoke_without_command=True)
def devices(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_(as_json)


@app.command(epilog="Example: aria devices join ~/Sync/aria --name laptop")
def join(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="A folder that your sync tool carries.")],
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="What to call this device. By default, its host name."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Start or join a group of devices, and merge with it.

    The passphrase is asked for, or taken from ARIA_PASSPHRASE.
    """
    passphrase = _passphrase()
    with open_aria() as aria:
        report(aria.join_devices(folder, passphrase, name=name), as_json, _show_joined)


@app.command("list", epilog="Example: aria devices list")
def list_(as_json: Json = False) -> None:
    """Show when each device was last seen, and which still owes a forget."""
    with open_aria() as aria:
        report(aria.devices(), as_json, _show_list)


@app.command(epilog="Example: aria devices remove old-laptop")
def remove(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A lost device, or this one to leave the group.")
    ],
    as_json: Json = False,
) -> None:
    """Take in a device's files and delete them. No memory loses anything."""
    with open_aria() as aria:
        report(aria.remove_device(name), as_json, _show_removed)


def _passphrase() -> str:
    if (given := os.environ.get("ARIA_PASSPHRASE")) is not None:
        return given
    if not interactive():
        raise UsageError("There is no terminal to ask for the passphrase on.", "Set ARIA_PASSPHRASE.")
    from getpass import getpass

    try:
        return getpass("Passphrase (the same on every device): ")
    except EOFError:
        return ""


def _show_joined(joined: "Joined") -> None:
    if joined.started:
        say(f"Started a group in {joined.folder} as {joined.name}.")
        note("Once the folder has reached your other machines, join it there with the same passphrase.")
    else:
        say(f"Joined {joined.folder} as {joined.name}, and took in {counted(joined.received, 'record')}.")


def _show_list(found: "list[Device]") -> None:
    if not found:
        note("This device has joined no others. Start with: aria devices join FOLDER")
    table((device.name, device.status_label()) for device in found)


def _show_removed(device: "Device") -> None:
    if device.this:
        say(f"{device.name} has left the group, and keeps its memory.")
    else:
        say(f"Removed {device.name} and deleted its files.")
        note("It still has the key. If it may be in other hands, join a new folder with a new passphrase.")
