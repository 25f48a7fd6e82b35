"""Shows reminders above the prompt, as they fall due."""

import asyncio
from functools import partial

from prompt_toolkit.application import run_in_terminal

from aria_cli.app import Aria
from aria_cli.cli.entries import reminder_line
from aria_cli.cli.terminal import note
from aria_cli.errors import AriaError

_CHECK_EVERY_S = 2
_AFTER_A_FAILURE_S = 300


async def watch(aria: Aria) -> None:
    """Runs beside one prompt, on its thread, until the prompt ends."""
    while True:
        failures: list[AriaError] = []
        lines = []
        try:
            lines = [
                reminder_line(entry) for entry in aria.reminders(regular=False, on_failure=failures.append)
            ]
        except AriaError as error:
            failures.append(error)
        if lines or failures:
            # Shielded, since a reminder that was given out must be shown even if Enter is pressed just now.
            await asyncio.shield(run_in_terminal(partial(_show, [*lines, *map(str, failures)])))
        await asyncio.sleep(_AFTER_A_FAILURE_S if failures else _CHECK_EVERY_S)


def _show(lines: list[str]) -> None:
    for line in lines:
        note((line, "yellow"))
