"""Changes the table `schedules`, within `store.write()`."""

from dataclasses import replace
from datetime import datetime
from itertools import islice, takewhile

from aria_cli.claims.schedule import Schedule, to_text
from aria_cli.language import recurrence
from aria_cli.language.moments import Moment, day_of, has_passed, wall_clock
from aria_cli.store.store import Store


def put(store: Store, key: int, schedule: Schedule | None) -> None:
    """Give a claim its schedule, or none. Its reminder is the first occurrence that is still to come."""
    store.run("UPDATE claims SET schedule_read = 1 WHERE item = ?", (key,))
    store.run("DELETE FROM schedules WHERE claim = ?", (key,))
    if schedule:
        now = store.now()
        ahead = (one for one in schedule.occurrences(now.date()) if not has_passed(one, now))
        reminder = None if schedule.kind == "state" else next(ahead, None)
        moments = (schedule.due, schedule.until, schedule.done, schedule.snoozed, reminder)
        store.run(
            "INSERT INTO schedules (claim, kind, repeats, due, until, done, snoozed, reminder)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (key, schedule.kind, schedule.repeats, *map(to_text, moments)),
        )


def tick_off(store: Store, key: int, schedule: Schedule) -> bool:
    """Mark the current occurrence of a repeat as done. False, with no change, if no other would follow."""
    current = schedule.current(store.now())
    done = schedule.done if current == schedule.snoozed else current
    ticked = replace(schedule, done=done, snoozed=None)
    if not (done and next(ticked.occurrences(), None)):
        return False
    put(store, key, ticked)
    return True


def untick(store: Store, key: int, schedule: Schedule) -> None:
    """Open the occurrence of a repeat that was last marked as done."""
    if schedule.repeats and schedule.due and schedule.done:
        last = wall_clock(schedule.done)
        every = recurrence.occurrences(schedule.repeats, schedule.due)
        earlier = max(takewhile(lambda one: wall_clock(one) < last, every), default=None)
        put(store, key, replace(schedule, done=earlier, snoozed=None))


def snooze(store: Store, key: int, schedule: Schedule, until: Moment) -> None:
    """Put the entry off. A repeat is quiet until then, and goes on as before afterwards."""
    if schedule.repeats:
        regular = replace(schedule, snoozed=None)
        skipped = [*takewhile(lambda one: wall_clock(one) <= wall_clock(until), regular.occurrences())]
        if not (skipped or schedule.snoozed):  # brought forward
            skipped = [*islice(regular.occurrences(), 1)]
        put(store, key, replace(schedule, done=skipped[-1] if skipped else schedule.done, snoozed=until))
        return
    later = day_of(until) - day_of(schedule.due or until)
    end = schedule.until + later if schedule.until and not isinstance(schedule.until, datetime) else None
    put(store, key, replace(schedule, due=until, until=end))
    store.run("UPDATE claims SET day = ? WHERE item = ?", (to_text(day_of(until)), key))
    if end:
        sql = "UPDATE claims SET valid_from = day, valid_until = ? WHERE item = ? AND valid_until IS NOT NULL"
        store.run(sql, (to_text(end), key))
