"""How tasks and appointments look on the command line."""

from datetime import date, datetime
from itertools import groupby
from typing import TYPE_CHECKING

from aria_cli.cli.terminal import say
from aria_cli.language.lines import one_line
from aria_cli.language.moments import day_of, written
from aria_cli.language.recurrence import in_words

if TYPE_CHECKING:
    from aria_cli.agenda.entry import Entry

_NEAR_DAYS = {0: "Today", 1: "Tomorrow"}


def show_by_day(entries: "list[Entry]", today: date) -> None:
    """A heading for each day, and under it a line for each entry."""
    id_width = max((len(entry.id) for entry in entries), default=0)
    for number, (heading, group) in enumerate(groupby(entries, lambda entry: _heading(entry, today))):
        say("\n" if number else "", (heading, "red" if heading == "Overdue" else "bold"))
        for entry in group:
            at = f"{entry.due:%H:%M}" if isinstance(entry.due, datetime) else ""
            box = {"completed": "[x] "}.get(entry.status, "[ ] " if entry.kind == "task" else "")
            remarks = ", ".join(_remarks(entry, today))
            line = f"{at:5}  {box}{one_line(entry.title)}"
            say(
                "  ",
                (entry.id.ljust(id_width), "cyan"),
                "  ",
                line,
                (f"  ({remarks})" if remarks else "", "dim"),
            )


def show_entry(verb: str, entry: "Entry", *, with_repeat: bool = False) -> None:
    """One entry, with the time that aria understood."""
    when = ""
    if entry.due and entry.status == "open":
        when = f"{'next' if entry.repeats else 'due'} {written(entry.due)}"
        if entry.repeats and with_repeat:
            when = f"{in_words(entry.repeats, entry.due)}, from {written(day_of(entry.due))}"
    say(f"{verb} ", (entry.id, "cyan"), f": {one_line(entry.title)}", (f" ({when})" if when else "", "dim"))


def reminder_line(entry: "Entry") -> str:
    return f"Reminder: {one_line(entry.title)} ({entry.id}, {written(entry.due) if entry.due else ''})"


def _heading(entry: "Entry", today: date) -> str:
    if entry.status != "open":
        return "Done or paused"
    if entry.overdue:
        return "Overdue"
    if entry.due is None:
        return "No date"
    day = max(day_of(entry.due), today)  # what began earlier is still going on
    name = f"{day:%A} {day.day} {day:%B}" + (f" {day.year}" if day.year != today.year else "")
    near = _NEAR_DAYS.get((day - today).days)
    return f"{near}, {name}" if near else name


def _remarks(entry: "Entry", today: date) -> list[str]:
    remarks = []
    if entry.status == "paused":
        remarks.append("paused")
    if entry.overdue and entry.due and day_of(entry.due) < today:
        remarks.append(f"since {written(day_of(entry.due))}")
    if isinstance(entry.until, datetime) and entry.due and entry.until.date() == day_of(entry.due):
        remarks.append(f"until {entry.until:%H:%M}")
    elif entry.until:
        remarks.append(f"until {written(entry.until)}")
    if entry.repeats:
        remarks.append("repeats")
    return remarks
