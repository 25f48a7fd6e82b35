"""`aria feeds`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.imports import conclude
from aria_cli.cli.terminal import counted, note, report, say, table

if TYPE_CHECKING:
    from aria_cli.feeds.subscriptions import Feed

app = new_app("Follow RSS and Atom feeds.")


@app.callback(invoke_without_command=True)
def feeds(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_(as_json)


@app.command(epilog='Example: aria feeds add https://example.org/feed.xml --author "Ola Berg"')
def add(
    url: Annotated[str, typer.Argument(metavar="URL")],
    author: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help='Keep only posts by this author. Repeat for several; "" for anyone.'
        ),
    ] = None,
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="Group its items by name.")] = None,
    as_json: Json = False,
) -> None:
    """Follow a feed, or change the options of one."""
    with open_aria() as aria:
        feed = aria.add_feed(url, authors=author, collection=collection)
    report(feed, as_json, lambda _: say(f"Following {feed.url} as {feed.id}. Fetch it with: aria feeds sync"))


@app.command("list", epilog="Example: aria feeds list")
def list_(as_json: Json = False) -> None:
    """List the feeds."""
    with open_aria() as aria:
        report(aria.feeds(), as_json, _show_list)


@app.command(epilog="Example: aria feeds remove fed_2 --keep-items")
def remove(
    target: Annotated[str, typer.Argument(metavar="ID_OR_URL")],
    keep_items: Annotated[bool, typer.Option("--keep-items", help="Keep what was fetched so far.")] = False,
    as_json: Json = False,
) -> None:
    """Stop following a feed and remove its items."""
    with open_aria() as aria:
        feed = aria.remove_feed(target, keep_items=keep_items)
    fate = f"{'kept' if keep_items else 'removed'} its {counted(feed.items, 'item')}"
    report(feed, as_json, lambda _: say(f"Stopped following {feed.url} and {fate}."))


@app.command(epilog="Example: aria feeds sync --quiet")
def sync(
    target: Annotated[str | None, typer.Argument(metavar="[ID_OR_URL]", help="Only this feed.")] = None,
    timeout: Annotated[float, typer.Option(min=0.1, max=3600, help="Seconds to give each feed.")] = 20,
    again: Annotated[bool, typer.Option("--again", help="Bring back what was forgotten.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only failures, for cron.")] = False,
    as_json: Json = False,
) -> None:
    """Fetch what is new."""
    with open_aria(quiet=quiet) as aria:
        result = aria.sync_feeds(target, timeout_s=timeout, again=again)
    if as_json or result.failed or not quiet:
        conclude(result, as_json)


def _show_list(found: "list[Feed]") -> None:
    if not found:
        note("No feeds yet. Follow one with: aria feeds add URL")
    table(
        (
            feed.id,
            f"{feed.synced:%Y-%m-%d %H:%M}" if feed.synced else "not fetched",
            counted(feed.items, "item"),
            " · ".join(filter(None, [feed.title, feed.url, feed.collection, ", ".join(feed.authors)])),
        )
        for feed in found
    )
