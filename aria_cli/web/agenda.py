"""What the Agenda view shows, and what its rows do."""

from datetime import datetime

from aria_cli.agenda.entry import Entry
from aria_cli.app import Aria
from aria_cli.plain import plain
from aria_cli.web.arguments import Arguments


def entries(aria: Aria, given: Arguments) -> object:
    """The agenda, then later and undated tasks. Of a repeat, only the current occurrence is tickable."""
    tasks = aria.todo()
    current = {(task.id, task.due) for task in tasks}
    in_span = aria.agenda(given.count("days"))
    shown = {entry.id for entry in in_span}
    beyond = [task for task in tasks if task.id not in shown]

    def row(entry: Entry, *, later: bool) -> object:
        return {**plain(entry), "tickable": (entry.id, entry.due) in current, "later": later}

    rows = [row(entry, later=False) for entry in in_span] + [row(task, later=True) for task in beyond]
    is_timed = any(isinstance(entry.due, datetime) for entry in (*in_span, *beyond))
    return {
        "today": aria.today(),
        "entries": rows,
        "unreminded": is_timed and not aria.reminders_are_checked(),
    }


def add(aria: Aria, given: Arguments) -> object:
    return {"entries": aria.add_tasks(given.text("text"))}


def done(aria: Aria, given: Arguments) -> object:
    return aria.done(given.text("id"), due=given.moment("due"))


def snooze(aria: Aria, given: Arguments) -> object:
    return aria.snooze(given.text("id"), given.text("when"), due=given.moment("due"))


def skip(aria: Aria, given: Arguments) -> object:
    due = given.moment("due")
    when = f"{due:%Y-%m-%d %H:%M}" if isinstance(due, datetime) else given.optional("due")
    return aria.skip(given.text("id"), when)


def edit(aria: Aria, given: Arguments) -> object:
    text = given.text("text") if "text" in given else None
    return aria.edit_entry(
        given.text("id"), text=text, due=given.optional("when"), repeat=given.optional("repeat")
    )
