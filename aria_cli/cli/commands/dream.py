"""`aria dream`"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import counted, note, say, say_json
from aria_cli.errors import UsageError
from aria_cli.language.lines import one_line

if TYPE_CHECKING:
    from aria_cli.app import Aria
    from aria_cli.dream.report import DreamReport

app = new_app()

_LISTED = 8
_DIGEST_TITLES = {"shelf": "Newest documents", "digest": "From your feeds"}


@app.command(epilog="Example: aria dream --weekly --quiet")
def dream(
    weekly: Annotated[bool, typer.Option("--weekly", help="Also roll up each finished week.")] = False,
    monthly: Annotated[
        bool, typer.Option("--monthly", help="Also roll up each finished week and month.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would change; write nothing.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only failures.")] = False,
    show: Annotated[bool, typer.Option("--show", help="Print what dreams have written, and stop.")] = False,
    as_json: Json = False,
) -> None:
    """Sync, summarise and tidy up, and propose changes for review."""
    if show and (weekly or monthly or dry_run):
        raise UsageError("--show does not dream.", "Dream first, then run: aria dream --show")
    with open_aria(quiet=quiet) as aria:
        if show:
            _show_written(aria, as_json)
            return
        done = aria.dream(weekly=weekly, monthly=monthly, dry_run=dry_run)
    if as_json:
        say_json(done)
    elif not quiet:
        _show(done)
    for failure in done.failed:
        note(("Failed: ", "red"), (f"{failure.source}: {failure.reason}", ""))
    if done.failed:
        raise typer.Exit(1)


def _show(done: "DreamReport") -> None:
    if done.skipped:
        note("Another dream is under way, so this one has nothing to do.")
        return
    if done.dry_run:
        say(("Dry run: nothing was written. A dream would give this.", "yellow"))
    for line in list(_changes(done)) or ["Nothing to do."]:
        say(line)
    if done.waiting:
        say(f"{counted(done.waiting, 'proposal waits', 'proposals wait')} for: aria review")


def _changes(done: "DreamReport") -> Iterator[str]:
    synced = {name: getattr(done.synced, name) for name in ("added", "updated", "removed")}
    if any(synced.values()):
        yield f"Synced: {', '.join(f'{count:,} {name}' for name, count in synced.items() if count)}."
    if done.rollups:
        yield f"Wrote {counted(done.rollups, 'rollup')}, to read with: aria dream --show"
        yield from _some(done.periods)
    if done.proposals:
        yield f"Made {counted(done.proposals, 'proposal')}:"
        yield from _some(done.proposed)
    if done.refreshed:
        yield f"Refreshed the {' and the '.join(done.refreshed)}."
    expired = [
        (done.expired_journal, "journal entry", "journal entries"),
        (done.expired_topics, "topic", ""),
        (done.expired_messages, "message", ""),
    ]
    if gone := [counted(*kind) for kind in expired if kind[0]]:
        yield f"Expired {', '.join(gone)}."
    if done.embedded:
        yield f"Filled in the vectors of {counted(done.embedded, 'item')}."


def _some(lines: Sequence[str]) -> Iterator[str]:
    if len(lines) > _LISTED:
        yield f"  … {len(lines) - _LISTED:,} more, and"
    yield from (f"  {one_line(line, 200)}" for line in lines[-_LISTED:])


def _show_written(aria: "Aria", as_json: bool) -> None:
    rollups, digests = aria.rollups(), aria.digests()
    if as_json:
        say_json({"rollups": rollups, "digests": digests})
        return
    if not (rollups or digests):
        note("No dream has written anything yet. Run: aria dream --weekly")
    for rollup in reversed(rollups):  # the newest ends up next to the prompt
        details = [
            rollup.id,
            counted(rollup.messages, "message"),
            rollup.model and f"written by {rollup.model}",
        ]
        project = "" if rollup.scope == "global" else f" ({rollup.scope})"
        say((rollup.label + project, "bold"), ("  " + " · ".join(filter(None, details)), "dim"))
        say(rollup.text, "\n")
    for digest in digests:
        say((_DIGEST_TITLES[digest.name], "bold"), (f"  {digest.id} · {digest.time:%Y-%m-%d}", "dim"))
        say(digest.text, "\n")
