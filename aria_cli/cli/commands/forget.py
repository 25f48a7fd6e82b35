"""`aria forget`"""

from typing import Annotated

import typer

from aria_cli.cli.common import Json, Yes, new_app, open_aria
from aria_cli.cli.forgetting import ask_and_forget, nothing, show_forgotten
from aria_cli.cli.terminal import interactive, report, say

app = new_app()


@app.command(epilog='Example: aria forget "kiwi"')
def forget(
    target: Annotated[
        list[str] | None, typer.Argument(metavar="ID_OR_WORDS", help="Ids of any kind, or words to look for.")
    ] = None,
    conversation: Annotated[str | None, typer.Option(metavar="ID", help="A whole conversation.")] = None,
    collection: Annotated[str | None, typer.Option(metavar="NAME", help="A collection of documents.")] = None,
    before: Annotated[
        str | None, typer.Option(metavar="DAY", help="All that was said before this day.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Erase something for good, with all that came of it.

    Shows what will go, and asks. With --yes, words match literally and whole, never by similarity. Given with
    words, a scope says where to look for them.
    """
    with open_aria() as aria:
        erasure = aria.plan_forget(
            " ".join(target) if target else None,
            conversation=conversation,
            collection=collection,
            before=before,
            similar=interactive() and not yes,
        )
        if dry_run:
            report(erasure, as_json, lambda plan: say(plan.describe() if plan else nothing(plan)))
        elif erased := ask_and_forget(aria, erasure, yes=yes):
            report(erased, as_json, lambda done: show_forgotten(done, in_full=yes))
        else:
            report(erased, as_json, lambda _: None)
