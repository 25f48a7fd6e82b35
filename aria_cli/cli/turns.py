"""Shows what stands beside an answer: its sources, notices, and how it came about."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli import terminal
from aria_cli.cli.citations import place_of
from aria_cli.cli.terminal import counted, note, say
from aria_cli.language.lines import one_line

if TYPE_CHECKING:
    from aria_cli.assistant.turn import Step, Turn
    from aria_cli.assistant.why import Explanation
    from aria_cli.search.hit import Hit

Model = Annotated[str | None, typer.Option("--model", "-m", metavar="MODEL", help="Use this chat model.")]
System = Annotated[str | None, typer.Option(metavar="TEXT", help="Use this in place of the persona.")]
NoMemory = Annotated[bool, typer.Option("--no-memory", help="Recall nothing, and learn nothing in passing.")]
Private = Annotated[bool, typer.Option("--private", help="Store nothing at all.")]
Verbose = Annotated[
    bool, typer.Option("--verbose", "-v", help="Show route, steps, token budget and timings.")
]

_MOST_SOURCES = 15


def confirmer() -> Callable[[str], bool] | None:
    """What a chat asks the user with; None where there is nobody to ask."""
    return terminal.confirm if terminal.interactive() else None


def show_after(turn: "Turn", *, verbose: bool = False, sources: bool = True, offers: bool = True) -> None:
    """Print, on stderr, what follows an answer."""
    # An answer that aria wrote itself names its sources, so on a terminal only the ways to them are added.
    if sources and (turn.model or not sys.stdout.isatty()):
        show_sources(turn.sources, texts=bool(turn.model) or len(turn.sources) == 1)
    elif sources:
        for place in filter(None, dict.fromkeys(map(place_of, turn.sources[:_MOST_SOURCES]))):
            note(place, "")
    for line in turn.notices:
        note(line)
    for offer in turn.offers if offers else []:
        show_offer(offer.id, offer.notice)
    for line in details(turn) if verbose else []:
        note(line)


def show_offer(proposal_id: str, question: str) -> None:
    note(f"{question} To agree: aria review accept {proposal_id}")


def show_sources(hits: "Sequence[Hit]", *, texts: bool = True) -> None:
    for number, hit in enumerate(hits[:_MOST_SOURCES], 1):
        lead = f"[{number}] {hit.citation}" + (f" ({hit.id})" if hit.kind == "claim" else "")
        text = one_line(hit.text[:1_000], max(terminal.width() - len(lead) - 3, 60))
        note(f"{lead}: {text}" if texts else lead)
        if place := place_of(hit):
            note("    ", place, "")
    if len(hits) > _MOST_SOURCES:
        note(f"… and {len(hits) - _MOST_SOURCES} more. See them all with: aria why")


def details(turn: "Turn") -> list[str]:
    """Route, steps, retries, token budget and timings."""
    retries = sum(step.retry for step in turn.steps)
    lines = [
        f"Route: {turn.route} · model: {turn.model or 'none'} · {counted(len(turn.steps), 'step')}"
        f" · {counted(retries, 'retry', 'retries')}",
        *(f"Step {number}: {describe(step)}" for number, step in enumerate(turn.steps, 1)),
    ]
    if budget := turn.budget:
        lines.append(
            f"Token budget: about {budget.prompt:,} in the prompt, up to {budget.answer:,} in the answer,"
            f" context {budget.context:,}"
        )
    if turn.timings:
        times = (f"{name.replace('_', ' ')} {took * 1000:,.0f} ms" for name, took in turn.timings.items())
        lines.append(f"Timings: {', '.join(times)}")
    return lines


def describe(step: "Step") -> str:
    arguments = ", ".join(f"{name}={one_line(str(value), 80)}" for name, value in step.arguments.items())
    outcome = f"{step.outcome}{', a retry' * step.retry}"
    return f"{step.tool}({arguments}): {outcome}. {step.problem or step.reason}".strip()


def show_why(explanation: "Explanation | None") -> None:
    """Print what an answer used and where each piece came from."""
    if explanation is None:
        note("There is no answer to explain.")
        return
    say((one_line(explanation.question, 300), "bold"), (f"  {explanation.time:%Y-%m-%d %H:%M}", "dim"))
    say(one_line(explanation.answer, 300), "\n")
    if not explanation.sources:
        say("The answer used nothing from memory.")
    for number, hit in enumerate(explanation.sources, 1):
        say(f"[{number}] ", (hit.id, "cyan"), f"  {one_line(hit.text, 300)}".rstrip())
        say((f"    {explanation.origins[hit.id]}", "dim"))
        if place := place_of(hit):
            say("    ", (place, "dim"))
    say()
    for line in details(explanation):
        say((line, "dim"))
