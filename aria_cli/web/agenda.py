"""What the Agenda view shows."""

from datetime import datetime

from aria_cli.agenda.entry import Entry
from aria_cli.app import Aria
from aria_cli.plain import plain
from aria_cli.web.arguments import Arguments


def entries(aria: Aria, given: Arguments) -> object:
    """The agenda, then later and undated tasks. Of a repeat, only the current occurrence is tickable."""
    tasks = aria.todo()
    current = {(task.id, task.due) for task in tasks}
    listed = [*aria.agenda(given.count("days")), *(task for task in tasks if task.due is None)]
    shown = {entry.id for entry in listed}
    listed += [task for task in tasks if task.id not in shown]
    listed.sort(key=lambda entry: entry.due is None)
    rows = [_described(entry) | {"tickable": (entry.id, entry.due) in current} for entry in listed]
    unreminded = any(isinstance(entry.due, datetime) for entry in listed) and not aria.reminders_are_checked()
    return {"today": aria.today(), "entries": rows, "unreminded": unreminded}


def add(aria: Aria, given: Arguments) -> object:
    return [_described(entry) for entry in aria.add_tasks(given.text("text"))]


def snooze(aria: Aria, given: Arguments) -> object:
    return _described(aria.snooze(given.text("id"), given.text("when")))


def _described(entry: Entry) -> dict[str, object]:
    return {**plain(entry), "title": entry.title}
