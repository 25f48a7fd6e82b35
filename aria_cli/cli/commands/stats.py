"""`aria stats`"""

from typing import TYPE_CHECKING

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import counted, report, say, table

if TYPE_CHECKING:
    from aria_cli.maintenance.stats import Stats

app = new_app()


@app.command(epilog="Example: aria stats")
def stats(as_json: Json = False) -> None:
    """Show counts, size, and the most and least used claims."""
    with open_aria() as aria:
        report(aria.stats(), as_json, _show)


def _show(stats: "Stats") -> None:
    since = f", going back to {stats.since:%Y-%m-%d}" if stats.since else ""
    table(
        [
            ("claims", _parts(stats.claims_by_status)),
            ("in effect", _parts(stats.claims_by_type)),
            ("messages", f"{stats.messages:,} in {counted(stats.conversations, 'conversation')}"),
            ("documents", f"{stats.documents:,} with {counted(stats.chunks, 'chunk')}"),
            ("rollups", f"{stats.rollups:,}"),
            ("proposals", f"{stats.proposals:,}"),
            ("journal", counted(stats.journal_entries, "entry", "entries")),
            ("size", f"{stats.size_bytes / 1e6:,.1f} MB{since}"),
        ]
    )
    for heading, claims in (("Most used", stats.most_used), ("Least used", stats.least_used)):
        if claims:
            say("\n", (heading, "bold"))
            table((claim.id, counted(claim.uses, "use"), claim.text) for claim in claims)


def _parts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items()) or "0"
