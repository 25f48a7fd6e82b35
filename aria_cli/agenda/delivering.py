"""Delivers the reminders that are due, and runs the user's command for each."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from aria_cli.agenda.entry import Entry, entry_of
from aria_cli.claims import queries, reminders
from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule, from_text, to_text
from aria_cli.errors import AriaError
from aria_cli.language.lines import one_line, without_controls
from aria_cli.language.moments import Moment, wall_clock
from aria_cli.store.store import Store

COMMAND_TIMEOUT_S = 30
_FAILED = "failed_reminder_command"
_HELD_S = 4 * COMMAND_TIMEOUT_S


def deliver_due(
    store: Store, on_failure: Callable[[AriaError], None], show: Callable[[list[Entry]], None] | None
) -> list[Entry]:
    """Give out each reminder. One stays due unless its command succeeds or, with no command, `show` does."""
    delivered, unshown = [], []
    for key in reminders.due(store):
        with store.write():
            stored = reminders.due(store, key).get(key)
            if stored is None:  # another process was first
                continue
            entry, following = _fallen_due(store, queries.by_keys(store, [key])[key], stored)
            reminders.hold(store, key, _HELD_S)
        if entry and not store.settings.reminders.command.strip():
            delivered.append(entry)
            unshown.append((key, stored, to_text(following)))
            continue
        try:
            if entry:
                _run_command(store.settings.reminders.command, entry)
                delivered.append(entry)
        except AriaError as error:
            with store.write():
                reminders.hold(store, key, 0)
                store.set_meta(_FAILED, store.settings.reminders.command)
            on_failure(error)
            continue
        with store.write():
            reminders.advance(store, key, stored, to_text(following))
            if entry:
                store.set_meta(_FAILED, "")
    try:
        if show and delivered:
            show(delivered)
    except BaseException:
        with store.write():
            for key, _, _ in unshown:
                reminders.hold(store, key, 0)
        raise
    with store.write():
        for given in unshown:
            reminders.advance(store, *given)
    return delivered


def command_problem(store: Store) -> str | None:
    """What keeps `reminders.command` from working, as far as that shows without running it."""
    if not (command := store.settings.reminders.command).strip():
        return None
    try:
        program = _words_of(command)[0]
    except ValueError as error:
        return f"cannot be read ({error})"
    if not shutil.which(program):
        return f"names the program {program!r}, which was not found"
    return "failed when `aria remind` last ran it" if store.get_meta(_FAILED) == command else None


def _fallen_due(store: Store, claim: Claim, stored: str) -> tuple[Entry | None, Moment | None]:
    """The last occurrence that has fallen due, which stands for any missed before it, and the next one."""
    now = store.now()
    last, following = from_text(stored), None
    if claim.schedule and claim.schedule.repeats:
        for one in claim.schedule.occurrences(last):
            if wall_clock(one) - _lead(store, claim.schedule, one) > wall_clock(now):
                following = one
                break
            last = one
    return entry_of(claim, now, last) if claim.status in ("active", "future") else None, following


def _lead(store: Store, schedule: Schedule, occurrence: Moment) -> timedelta:
    """How long before an occurrence it reminds. A day counts from its midnight."""
    settings = store.settings.reminders
    if not isinstance(occurrence, datetime):
        return timedelta(minutes=schedule.lead_minutes or 0, hours=-settings.hour)
    usual = settings.lead_minutes if schedule.kind == "appointment" else 0
    return timedelta(minutes=usual if schedule.lead_minutes is None else schedule.lead_minutes)


def _words_of(command: str) -> list[str]:
    """The program and its arguments, parted and unquoted as a shell would, with nothing else expanded."""
    program, *arguments = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    return [str(Path(program).expanduser()) if program.startswith("~/") else program, *arguments]


def _run_command(command: str, entry: Entry) -> None:
    text = without_controls(one_line(entry.title, 1000))
    try:
        finished = subprocess.run(
            # The space keeps a text that starts with a dash from being read as an option.
            [*_words_of(command), f" {text}" if text.startswith("-") else text],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            timeout=COMMAND_TIMEOUT_S,
            check=False,
        )
    except subprocess.TimeoutExpired:
        problem = f"took over {COMMAND_TIMEOUT_S} seconds"
    except OSError as error:
        problem = f"could not be started ({error.strerror})"
    except ValueError as error:
        problem = f"cannot be read ({error})"
    else:
        if finished.returncode == 0:
            return
        problem = f"ended with code {finished.returncode}"
    raise AriaError(
        f'The reminder "{text}" was not delivered: reminders.command {problem}.',
        "It will be tried again. Check the command with: aria config get reminders.command",
    )
