"""`aria doctor`"""

from typing import TYPE_CHECKING

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import report, say
from aria_cli.errors import AriaError

if TYPE_CHECKING:
    from aria_cli.maintenance.doctor import Health

app = new_app()
_STYLES = {"ok": "green", "advice": "yellow", "fault": "red"}


@app.command(epilog="Example: aria doctor")
def doctor(as_json: Json = False) -> None:
    """Check the file, indexes and models, and say how to mend them.

    Exits with 1 on a fault. Having no chat model or no dream yet is only advice.
    """
    from aria_cli.maintenance.doctor import Diagnosis, Health

    try:
        with open_aria() as aria:
            health = aria.doctor()
    except AriaError as error:
        health = Health(False, [Diagnosis("file", "fault", error.cause, error.remedy)])
    report(health, as_json, _show)
    if not health.ok:
        raise typer.Exit(1)


def _show(health: "Health") -> None:
    for finding in health.findings:
        say((f"{finding.level:8}", _STYLES[finding.level]), (f"{finding.check}: ", "bold"), finding.text)
        if finding.remedy:
            say(" " * 8, (finding.remedy, "cyan"))
