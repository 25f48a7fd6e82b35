"""`aria recall`"""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.citations import place_of
from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import note, report, say, width
from aria_cli.language.lines import one_line

if TYPE_CHECKING:
    from aria_cli.search.hit import Hit

app = new_app()

SHOWN_CHARS = 400


@app.command(epilog='Example: aria recall "what did the dentist say last March?" -k 3')
def recall(
    query: Annotated[list[str], typer.Argument(help="What to look for, in plain words.")],
    limit: Annotated[int, typer.Option("--limit", "-k", min=1, metavar="N", help="Most hits to show.")] = 10,
    kinds: Annotated[
        list[str] | None,
        typer.Option("--in", metavar="KIND", help="Only claim, message, chunk or rollup. May be repeated."),
    ] = None,
    since: Annotated[str | None, typer.Option(metavar="DAY", help="Only from this day on.")] = None,
    before: Annotated[str | None, typer.Option(metavar="DAY", help="Only from before this day.")] = None,
    as_of: Annotated[str | None, typer.Option(metavar="DAY", help="What was believed on this day.")] = None,
    project: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use this project's claims too.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Show long texts whole.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the signals behind each score.")] = False,
    as_json: Json = False,
) -> None:
    """Find the memories, messages and passages that bear on a question."""
    text = " ".join(query)
    wanted = kinds and [_singular(kind.strip().lower()) for some in kinds for kind in some.split(",")]
    with open_aria() as aria:
        hits = aria.recall(
            text, limit=limit, kinds=wanted or None, since=since, before=before, as_of=as_of, project=project
        )
    report(hits, as_json, lambda found: _show(found, text, full=full, explain=explain))


def _singular(kind: str) -> str:
    return kind[:-1] if kind in ("claims", "messages", "chunks", "rollups") else kind


def _show(hits: "list[Hit]", query: str, *, full: bool, explain: bool) -> None:
    import textwrap

    from aria_cli.language.excerpts import excerpt

    if not hits:
        note("Nothing on that.")
    for hit in hits:
        day = f" · date {hit.day}" if hit.day and not hit.standing else ""
        standing = f" · {hit.standing}" if hit.standing else ""
        say((hit.id, "cyan"), (f"  {hit.citation}{day}", "dim"), (standing, "yellow"))
        for line in hit.text.splitlines() if full else [excerpt(one_line(hit.text), query, SHOWN_CHARS)]:
            pieces = textwrap.wrap(line, max(width() - 3, 10)) if sys.stdout.isatty() else []
            say("\n".join(f"  {piece}" for piece in pieces or [line]))
        if place := place_of(hit):
            say("  ", (place, "dim"))
        if explain:
            signals = sorted(hit.signals.items(), key=lambda signal: -signal[1])
            say((f"  score {hit.score:.2f}: " + ", ".join(f"{n} {v:+.2f}" for n, v in signals), "dim"))
