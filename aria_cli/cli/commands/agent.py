"""`aria agent`"""

from typing import TYPE_CHECKING, Annotated

import typer

from aria_cli.cli import turns
from aria_cli.cli.common import Json, Project, new_app, open_aria
from aria_cli.cli.terminal import note, report, say

if TYPE_CHECKING:
    from aria_cli.assistant.agent import AgentReport, Task

app = new_app()


@app.command(epilog='Example: aria agent "find the rent in my lease, then work out a 4% rise"')
def agent(
    words: Annotated[list[str], typer.Argument(metavar="GOAL...", help="What to get done.")],
    max_steps: Annotated[int, typer.Option(min=1, max=50, help="Most tool calls, retries included.")] = 8,
    model: turns.Model = None,
    project: Project = None,
    verbose: turns.Verbose = False,
    as_json: Json = False,
) -> None:
    """Plan a goal and work through it with tools. Exits 1 if part of it was not done."""
    with open_aria() as aria:
        result = aria.agent(
            " ".join(words),
            max_steps=max_steps,
            model=model,
            project=project,
            confirm=turns.confirmer(),
            on_plan=_show_plan,
            on_task=_show_task,
        )
    report(result, as_json, _show)
    for line in [*result.notices, *map(turns.describe, result.steps if verbose else [])]:
        note(line)
    if not result.complete:
        raise typer.Exit(1)


def _show_plan(plan: "list[Task]") -> None:
    note(("Plan:", "bold"))
    for number, task in enumerate(plan, 1):
        note((f"  {number}. {task.task}", ""), f"  [{task.tool}]")


def _show_task(task: "Task") -> None:
    note((f"{task.status}: ", "green" if task.status == "done" else "yellow"), task.task)


def _show(result: "AgentReport") -> None:
    if result.answer:
        say(result.answer)
    for task in result.plan:
        if task.status == "not done":
            say(("Not done: ", "yellow"), f"{task.task} ({task.problem.rstrip('.')})")
    turns.show_sources(result.sources)
