"""Tasks, appointments and reminders."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from aria_cli.app.base import Base
from aria_cli.errors import AriaError

if TYPE_CHECKING:
    from datetime import date

    from aria_cli.agenda.entry import Entry


class Agenda(Base):
    def todo(self, *, all: bool = False, project: str | None = None) -> "list[Entry]":
        """The open tasks by when they are due, the undated last. `all` adds the completed and the paused.

        With `project`, only that project's.
        """
        from aria_cli.agenda import listing

        return listing.todo(self._store, listing.scheduled(self._store, over_too=all, project=project))

    def agenda(self, days: int = 7, *, project: str | None = None) -> "list[Entry]":
        """Overdue tasks, then every occurrence of all that is dated up to `days` days ahead.

        With `project`, only that project's.
        """
        from aria_cli.agenda import listing

        return listing.agenda(self._store, days, project)

    def today(self) -> "date":
        """The user's day, from which the agenda counts."""
        return self._store.today()

    def add_tasks(self, text: str, *, scope: str | None = None) -> "list[Entry]":
        """Note the words as a task, or as several if they are a list under "todo:"."""
        from aria_cli.agenda import tasks

        return tasks.add(self._store, text, scope)

    def done(self, id_or_words: str, *, due: "date | None" = None) -> "Entry":
        """Complete an entry. Of one that repeats, the current occurrence is done and the next is returned.

        `due` names the occurrence that is meant. If that is no longer the current one, nothing changes.
        """
        from aria_cli.agenda import tasks

        return tasks.done(self._store, id_or_words, due)

    def snooze(self, id_or_words: str, when: str, *, due: "date | None" = None) -> "Entry":
        """Put an entry off until a time such as "tomorrow" or "fri 9am", or by a length such as "2h".

        `due` is as for `done`.
        """
        from aria_cli.agenda import editing

        return editing.snooze(self._store, id_or_words, when, due)

    def edit_entry(
        self, id_or_words: str, *, text: str | None = None, due: str | None = None, repeat: str | None = None
    ) -> "Entry":
        """Change an entry's words, its time or its repeat. "none" clears either of the last two.

        New words are a correction, so the entry that is returned has a new id.
        """
        from aria_cli.agenda import editing

        return editing.edit(self._store, id_or_words, text, due, repeat)

    def skip(self, id_or_words: str, when: str | None = None) -> "Entry":
        """Leave out the next occurrence of a repeat, or those of `when`: "next week", or an entry's `due`."""
        from aria_cli.agenda import editing

        return editing.skip(self._store, id_or_words, when)

    def reminders(
        self,
        *,
        regular: bool = True,
        on_failure: Callable[[AriaError], None] | None = None,
        show: "Callable[[list[Entry]], None] | None" = None,
    ) -> "list[Entry]":
        """The entries that have fallen due and were not yet given out, each passed to `reminders.command`.

        If that fails, the reminder stays due, and `on_failure` or else the listener is told. A caller that
        will not keep checking, such as a chat, says `regular=False`. `show` gets the entries, if there are
        any, before they count as given: should it raise, they come again.
        """
        from aria_cli.agenda import reminding

        self.keep_up()
        if regular:
            reminding.note_run(self._store)
        return reminding.give_out(
            self._store, on_failure or (lambda error: self._store.listener.notice(str(error))), show
        )

    def reminders_are_checked(self) -> bool:
        """Whether something has asked for the reminders in the last day."""
        from aria_cli.agenda import reminding

        return reminding.runs_lately(self._store)

    def reminder_setup(self) -> str:
        """How to have reminders delivered on this machine."""
        from aria_cli.agenda import setting_up

        return setting_up.instructions(self._store)

    def calendar(self, path: str | os.PathLike[str] | None = None, *, force: bool = False) -> str:
        """The whole agenda as iCalendar text, which is also written to `path` if that is given."""
        from aria_cli.agenda import calendar_file

        return calendar_file.calendar(self._store, Path(path).expanduser() if path else None, force=force)
