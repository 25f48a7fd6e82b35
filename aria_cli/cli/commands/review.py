"""`aria review`"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from aria_cli.cli.claims import show_saved
from aria_cli.cli.common import Json, new_app, open_aria
from aria_cli.cli.terminal import note, report, say, say_json, table
from aria_cli.errors import NotFoundError, UsageError

if TYPE_CHECKING:
    from aria_cli.app import Aria
    from aria_cli.learning.outcomes import Proposal

app = new_app("Settle the offers and proposals that wait for you.")

T = TypeVar("T")
Ids = Annotated[list[str] | None, typer.Argument(metavar="ID...", help="Ids such as prp_7.")]
Every = Annotated[bool, typer.Option("--all", help="Everything that is waiting.")]


@app.callback(invoke_without_command=True, epilog="Example: aria review accept prp_7")
def review(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, help="Most proposals to list. --json gives them all.")] = 30,
    as_json: Json = False,
) -> None:
    if context.invoked_subcommand is None:
        with open_aria() as aria:
            report(aria.proposals(ranked=not as_json), as_json, lambda found: _show_list(found, limit))


@app.command(epilog="Example: aria review accept prp_7 prp_9")
def accept(ids: Ids = None, every: Every = False, as_json: Json = False) -> None:
    """Make the proposed changes."""
    with open_aria() as aria:
        _settle(aria.accept, lambda saved: show_saved("Accepted", saved), aria, ids, every, as_json)


@app.command(epilog="Example: aria review reject prp_7")
def reject(ids: Ids = None, every: Every = False, as_json: Json = False) -> None:
    """Drop proposals for good."""
    with open_aria() as aria:
        _settle(aria.reject, lambda gone: say(f"Rejected {gone.id}: {gone.text}"), aria, ids, every, as_json)


def _settle(
    answer: Callable[[str], T], show: Callable[[T], None], aria: "Aria", ids: Ids, every: bool, as_json: bool
) -> None:
    """Answer each proposal. The JSON is an object for one id, and otherwise a list."""
    if bool(ids) == every:
        raise UsageError("Give either ids or --all.", "See what is waiting with: aria review")
    results = []
    for proposal_id in dict.fromkeys(ids or (proposal.id for proposal in aria.proposals())):
        try:
            results.append(answer(proposal_id))
        except NotFoundError:
            if every:  # an earlier answer settled it
                continue
            raise
        if not as_json:
            show(results[-1])
    if as_json:
        say_json(results[0] if ids and len(ids) == 1 else results)


def _show_list(proposals: "list[Proposal]", limit: int) -> None:
    table((proposal.id, proposal.question()) for proposal in proposals[:limit])
    if rest := len(proposals[limit:]):
        note(f"{rest:,} more, less important or older. To list all: aria review --limit {len(proposals)}")
    note("Answer with: aria review accept|reject ID..." if proposals else "Nothing is waiting for review.")
