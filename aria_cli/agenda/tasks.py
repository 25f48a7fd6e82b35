"""Adds tasks and completes them."""

from aria_cli.agenda.entry import Entry, entry_of
from aria_cli.agenda.finding import find
from aria_cli.claims import lifecycle, queries, schedules
from aria_cli.errors import AriaError, UsageError
from aria_cli.language.moments import Moment, wall_clock, written
from aria_cli.language.task_orders import tasks_in
from aria_cli.store.store import Store


def add(store: Store, text: str, scope: str | None = None) -> list[Entry]:
    """Note the words as a task, or as several if they are a list under "todo:"."""
    from aria_cli.agenda.reminding import announce
    from aria_cli.learning.remembering import remember
    from aria_cli.learning.scheduling import schedule_of

    if not text.strip():
        raise UsageError(
            "The task is empty.", 'Say what there is to do, such as "renew passport by 1 March".'
        )
    entries = []
    for task in tasks_in(text) or [text]:
        saved = remember(store, task, scope=scope, kind="task")
        if not saved.schedule or saved.schedule.kind in ("appointment", "state"):  # known, but not as a task
            with store.write():
                schedules.put(store, saved.key, schedule_of(task, store.now(), "task"))
        for notice in saved.notices():
            store.listener.notice(notice)
        announce(store, saved)
        entries.append(_entry(store, saved.id))
    return entries


def done(store: Store, id_or_words: str, due: Moment | None = None) -> Entry:
    """Complete an entry. Of one that repeats, the current occurrence is done and the next is returned.

    With `due`, that must be the current occurrence.
    """
    claim = find(store, id_or_words)
    with store.write():
        require_current(store, claim.id, due)
        return entry_of(lifecycle.take(store, claim.id, "complete"), store.now())


def require_current(store: Store, claim_id: str, due: Moment | None) -> None:
    """Refuse if an occurrence of a repeat is named, and another one is current by now."""
    current = _entry(store, claim_id)
    if due and current.repeats and current.due and wall_clock(current.due) != wall_clock(due):
        cause = f'"{current.title}" is no longer due {written(due)}, but {written(current.due)}.'
        raise AriaError(cause, "Nothing was changed.")


def _entry(store: Store, claim_id: str) -> Entry:
    return entry_of(queries.get(store, claim_id), store.now())
