"""Tells how to have `aria remind` run regularly on this machine."""

import os
import shlex
import sys

from aria_cli.store.store import Store

_OSASCRIPT = (
    "osascript -e 'on run argv' -e 'display notification (item 1 of argv) with title \"aria\"' -e 'end run'"
)


def instructions(store: Store) -> str:
    """The lines to paste, with this installation's paths."""
    if os.name == "nt":
        return (
            "Have Windows check every minute:\n\n"
            f'  schtasks /create /sc minute /tn aria /tr "\\"{sys.executable}\\" -m aria_cli remind"\n\n'
            "and name a program that shows its last argument to you:\n\n"
            "  aria config set reminders.command PROGRAM"
        )
    return (
        "To be told in the terminal, add this line to ~/.bashrc:\n\n"
        '  PROMPT_COMMAND="aria remind;$PROMPT_COMMAND"\n\n'
        "To get notifications, name the program that shows them:\n\n"
        f"  aria config set reminders.command {_notifier()}\n\n"
        "and add this line with `crontab -e`:\n\n"
        f"  {cron_line(store)}"
    )


def cron_line(store: Store) -> str:
    """Cron has almost no environment, so the line brings what finds the store, the zone and the desktop."""
    names = ("ARIA_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TZ", "DBUS_SESSION_BUS_ADDRESS")
    values = {name: os.environ[name] for name in names if os.environ.get(name)}
    if "ARIA_HOME" in values:
        values["ARIA_HOME"] = str(store.home.database.parent)
    variables = [f"{name}={shlex.quote(value)}" for name, value in values.items()]
    command = " ".join([*variables, shlex.quote(sys.executable), "-m aria_cli remind"])
    return "* * * * * " + command.replace("%", "\\%")  # cron reads a percent sign as a line break


def _notifier() -> str:
    if sys.platform == "darwin":
        return '"{}"'.format(_OSASCRIPT.replace('"', '\\"'))
    return '"notify-send aria"'
