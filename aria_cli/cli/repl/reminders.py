"""Shows reminders above the prompt, as they fall due."""

import asyncio
from collections.abc import Iterable

from prompt_toolkit.application import get_app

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
        try:
            aria.reminders(
                regular=False, on_failure=failures.append, show=lambda due: _show(map(reminder_line, due))
            )
        except AriaError as error:
            failures.append(error)
        if failures:
            _show(map(str, failures))
        await asyncio.sleep(_AFTER_A_FAILURE_S if failures else _CHECK_EVERY_S)


def _show(lines: Iterable[str]) -> None:
    """Print at once, not on a later turn of the loop: a reminder counts as given when this returns."""
    prompt = get_app()
    prompt.renderer.erase()
    for line in lines:
        note((line, "yellow"))
    prompt.invalidate()
