"""`aria forget`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.common import Json, Yes, new_app, open_aria
from aria_cli.cli.terminal import interactive, note, report, require_yes, say

if TYPE_CHECKING:
    from aria_cli.app import Aria
    from aria_cli.forgetting import Erasure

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


def ask_and_forget(aria: "Aria", erasure: "Erasure", *, yes: bool = False) -> "Erasure":
    """Preview, ask and erase. Gives what went, which is empty after a no."""
    from dataclasses import replace

    if not erasure and (yes or interactive()):
        note((nothing(erasure), ""))
        return aria.forget(erasure)  # a deleted item may have left the words in the file's bytes
    if erasure and not yes:
        note((f"This will be erased:\n{erasure.describe()}", ""))
    if require_yes("Erase it for good?", yes):
        return aria.forget(erasure)
    note("Nothing was erased.")
    return replace(erasure, entries=())


def show_forgotten(erased: "Erasure", *, in_full: bool = False) -> None:
    from aria_cli.forgetting.erasure import BEYOND_REACH

    say(("Forgotten" + (":\n" if in_full else "."), "green"), erased.describe() if in_full else "")
    note(BEYOND_REACH)


def nothing(erasure: "Erasure") -> str:
    if erasure.kept:
        return "\n".join(["There is nothing to erase.", *erasure.kept])
    return "Nothing matches, so there is nothing to erase."
