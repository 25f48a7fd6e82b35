"""`aria memories`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli.claims import remarks, show_claim, show_saved
from aria_cli.cli.common import Json, Yes, new_app, open_aria
from aria_cli.cli.forgetting import agrees
from aria_cli.cli.terminal import confirm, note, report, say, say_json, table
from aria_cli.errors import UsageError
from aria_cli.plain import plain

if TYPE_CHECKING:
    from aria_cli.claims.claim import Claim, ClaimEvent
    from aria_cli.claims.lifecycle import Step
    from aria_cli.learning.editing import Edited

app = new_app("List, inspect and change what aria believes.")

Id = Annotated[str, typer.Argument(metavar="ID", help="A claim's id, such as clm_3.")]
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="The ids of claims, such as clm_3.")]
Search = Annotated[str | None, typer.Option(metavar="WORDS", help="Only claims that hold all these words.")]


@app.callback(invoke_without_command=True, epilog="Example: aria memories list --type goal")
def memories(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_(as_json=as_json)


@app.command("list", epilog="Example: aria memories list --type preference --since 'last month'")
def list_(
    suspended: Annotated[bool, typer.Option("--suspended", help="Only suspended claims.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Claims of every status.")] = False,
    type: Annotated[str | None, typer.Option(metavar="T", help="Only this type, such as goal.")] = None,
    scope: Annotated[
        str | None, typer.Option(metavar="S", help="global, project:NAME or conversation.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DAY", help="Said, or happened, from this day on.")
    ] = None,
    before: Annotated[
        str | None, typer.Option(metavar="DAY", help="Said, or happened, before this day.")
    ] = None,
    as_of: Annotated[str | None, typer.Option(metavar="DAY", help="What was believed on this day.")] = None,
    search: Search = None,
    as_json: Json = False,
) -> None:
    """List the claims in effect."""
    if suspended and everything:
        raise UsageError("--suspended and --all exclude each other.", "Give only one of them.")
    status = "suspended" if suspended else "all" if everything else "active"
    with open_aria() as aria:
        claims = aria.claims(
            status=status, type=type, scope=scope, since=since, before=before, as_of=as_of, search=search
        )
        levels = aria.levels(claims)
        if as_json:
            say_json([{**plain(claim), "level": levels[claim.id]} for claim in claims])
        else:
            _show_list(claims, levels)
        if not claims and not as_json:
            others = aria.claims(status="all")
            note("None. See every claim with: aria memories list --all" if others else _FIRST_STEP)


_FIRST_STEP = 'Nothing is remembered yet. Try: aria remember "My sister Ana lives in Porto"'


@app.command(epilog="Example: aria memories show clm_3")
def show(claim_id: Id, as_json: Json = False) -> None:
    """Show a claim with its source and history."""
    with open_aria() as aria:
        claim, history = aria.claim(claim_id), aria.claim_history(claim_id)
        level = aria.levels([claim])[claim.id]
    if as_json:
        say_json({**plain(claim), "level": level, "history": history})
    else:
        _show_details(claim, level, history)


@app.command(epilog='Example: aria memories correct clm_3 "My sister Ana lives in Braga"')
def correct(
    claim_id: Id,
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="What is true instead.")],
    as_json: Json = False,
) -> None:
    """Replace a claim with new words."""
    with open_aria() as aria:
        saved = aria.correct(claim_id, " ".join(words))
        report(saved, as_json, lambda _: show_saved("Unchanged" if saved.known else "Remembered", saved))


@app.command(epilog="Example: aria memories level clm_3 private")
def level(
    claim_id: Id,
    new: Annotated[
        str | None,
        typer.Argument(metavar="[LEVEL]", help="ordinary, private or secret; auto lets aria decide."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show or set how private a claim is, which decides where it may go."""
    with open_aria() as aria:
        if new is not None:
            aria.set_level(claim_id, new)
        claim = aria.claim(claim_id)
        found = aria.levels([claim])[claim.id]
    if as_json:
        say_json({**plain(claim), "level": found})
    else:
        say((claim.id, "cyan"), f" is {found}: {claim.text}")


@app.command(epilog="Example: aria memories edit --search dentist")
def edit(search: Search = None, yes: Yes = False, as_json: Json = False) -> None:
    """Correct or forget claims in your editor, one a line.

    It opens $VISUAL or $EDITOR. A changed line is a correction, and a deleted one is forgotten after a
    preview. If the editor fails or a line is bad, nothing changes and your edits are kept.
    """
    from aria_cli.cli.editor import Editor

    editor, edited = Editor("memories.txt"), None
    try:
        with open_aria() as aria:
            while edited is None:
                try:
                    edited = aria.edit_claims(editor.edit, lambda plan: agrees(plan, yes=yes), search=search)
                except UsageError as error:
                    if not (editor.has_edits() and confirm(f"{error} Edit again?")):
                        raise
    finally:
        editor.close(keep_edits=edited is None)
    report(edited, as_json, _show_edited)


def _show_edited(edited: "Edited") -> None:
    from aria_cli.forgetting.erasure import BEYOND_REACH

    for saved in edited.corrected:
        show_saved("Corrected", saved)
    if edited.forgotten:
        say(("Forgotten: ", "green"), ", ".join(edited.forgotten))
        note(BEYOND_REACH)
    elif not edited.corrected:
        note("Nothing was changed." if edited.listed else "There is no such claim to edit.")


def _add_step(step: "Step", done: str, summary: str) -> None:
    @app.command(step, help=summary, epilog=f"Example: aria memories {step} clm_3")
    def take(claim_ids: Ids, as_json: Json = False) -> None:
        with open_aria() as aria:
            claims = aria.take_step(step, *claim_ids)
        if as_json:
            say_json(claims if len(claim_ids) > 1 else claims[0])
        for claim in [] if as_json else claims:
            show_claim(done, claim)


_add_step("suspend", "Suspended", "Keep a claim out of every answer, without deleting it.")
_add_step("reactivate", "Reactivated", "Lift a suspension, or undo a replacement.")
_add_step("pause", "Paused", "Set a goal or project aside.")
_add_step("resume", "Resumed", "Take up a paused goal or project.")
_add_step("complete", "Completed", "Mark a goal or project as done.")
_add_step("reopen", "Reopened", "Take up a completed goal or project.")


def _show_list(claims: "list[Claim]", levels: dict[str, str]) -> None:
    def line(claim: "Claim") -> str:
        found = remarks(claim)
        if levels[claim.id] in ("private", "secret"):
            found.append(levels[claim.id])
        return f"{claim.text}  [{', '.join(found)}]" if found else claim.text

    table((claim.id, f"{claim.time:%Y-%m-%d}", claim.type, line(claim)) for claim in claims)


def _show_details(claim: "Claim", level: str, history: "list[ClaimEvent]") -> None:
    say((claim.id, "cyan"), "  ", (claim.text, "bold"))
    where = f"in {claim.source} of {claim.conversation}" if claim.source else "to aria directly"
    details = {
        "status": ", ".join(
            filter(None, ["active" if claim.status == "active" else "", claim.status_label()])
        ),
        "type": claim.type,
        "importance": claim.importance,
        "authority": claim.authority,
        "scope": claim.scope,
        "level": level,
        "said": f"{claim.time:%Y-%m-%d %H:%M}, {where}",
        "uses": f"{claim.uses}, last on {claim.last_used:%Y-%m-%d}" if claim.last_used else "0",
        "feedback": f"{claim.good} good, {claim.wrong} wrong",
    }
    for name, value in details.items():
        say((f"  {name:<12}", "dim"), value)
    say("\n", ("History", "bold"))
    table((step.claim, f"{step.time:%Y-%m-%d %H:%M}", step.event, step.text) for step in history)
