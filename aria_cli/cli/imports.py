"""How the result of an import or a sync is shown."""

from typing import TYPE_CHECKING

import typer

from aria_cli.cli.terminal import counted, note, report, say

if TYPE_CHECKING:
    from aria_cli.importing.report import ImportReport


def conclude(result: "ImportReport", as_json: bool) -> None:
    """Print the report, and exit with 1 if anything failed."""
    report(result, as_json, _show)
    if result.failed:
        raise typer.Exit(1)


def _show(result: "ImportReport") -> None:
    for failure in result.failed:
        note(("Failed: ", "red"), (f"{failure.source}: {failure.reason}", ""))
    kinds = {"message": result.messages, "claim": result.claims}
    among = ", ".join(counted(count, noun) for noun, count in kinds.items() if count)
    parts = {
        f"added ({among})" if among else "added": result.added,
        f"updated ({result.moved:,} moved)" if result.moved else "updated": result.updated,
        "unchanged": result.unchanged,
        "removed": result.removed,
        f"skipped ({result.junk:,} spam or deleted)" if result.junk else "skipped": result.skipped,
        "withheld": sum(one.count for one in result.withheld),
        "failed": len(result.failed),
    }
    say(", ".join(f"{count:,} {what}" for what, count in parts.items() if count) or "Nothing to import", ".")
    if result.proposals:
        note(f"Found {counted(result.proposals, 'possible fact')} about you. Look at them with: aria review")
