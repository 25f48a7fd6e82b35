"""Tells how to have `aria remind` run regularly on this machine."""

import os
import shlex
import sys
from pathlib import Path

from aria_cli.store.store import Store

# The hooks after it see the status of the user's own command, and it ends in no semicolon.
BASH_LINE = (
    "_aria_remind() { local status=$?; aria remind; return $status; };"
    ' PROMPT_COMMAND="_aria_remind${PROMPT_COMMAND:+;$PROMPT_COMMAND}"'
)
_OSASCRIPT = (
    "osascript -e 'on run argv' -e 'display notification (item 1 of argv) with title \"aria\"' -e 'end run'"
)


def instructions(store: Store) -> str:
    """The lines to paste, with this installation's paths."""
    if os.name == "nt":
        return (
            "Have Windows check every minute, with this line in PowerShell:\n\n"
            f"  {windows_line()}\n\n"
            "and name a program that shows its last argument to you:\n\n"
            "  aria config set reminders.command PROGRAM"
        )
    return (
        "To be told in the terminal, add this line to ~/.bashrc:\n\n"
        f"  {BASH_LINE}\n\n"
        "To get notifications, name the program that shows them:\n\n"
        f"  aria config set reminders.command {_notifier()}\n\n"
        "and add this line with `crontab -e`:\n\n"
        f"  {cron_line(store)}"
    )


def windows_line() -> str:
    """`schtasks` cannot lift the default that keeps a task from running on battery."""
    python = sys.executable.replace("'", "''")
    return (
        f"Register-ScheduledTask aria -Force -Action (New-ScheduledTaskAction -Execute '{python}'"
        " -Argument '-m aria_cli remind') -Trigger (New-ScheduledTaskTrigger -Once -At (Get-Date)"
        " -RepetitionInterval (New-TimeSpan -Minutes 1)) -Settings (New-ScheduledTaskSettingsSet"
        " -AllowStartIfOnBatteries -DontStopIfGoingOnBatteries -StartWhenAvailable)"
    )


def cron_line(store: Store) -> str:
    """Cron has almost no environment, so the line brings what finds the store, zone, desktop and command."""
    names = ("ARIA_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TZ", "DBUS_SESSION_BUS_ADDRESS")
    values = {name: os.environ[name] for name in names if os.environ.get(name)}
    if "ARIA_HOME" in values:
        values["ARIA_HOME"] = str(store.home.database.parent)
    folders = dict.fromkeys(os.environ.get("PATH", os.defpath).split(os.pathsep))
    values["PATH"] = os.pathsep.join(one for one in folders if Path(one).is_absolute() and Path(one).is_dir())
    variables = [f"{name}={shlex.quote(value)}" for name, value in values.items()]
    command = " ".join([*variables, shlex.quote(sys.executable), "-m aria_cli remind"])
    return "* * * * * " + command.replace("%", "\\%")  # cron reads a percent sign as a line break


def _notifier() -> str:
    if sys.platform == "darwin":
        return '"{}"'.format(_OSASCRIPT.replace('"', '\\"'))
    return '"notify-send aria"'
