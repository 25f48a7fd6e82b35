"""Changes the table `schedules`, within `store.write()`."""

from dataclasses import replace
from datetime import datetime
from itertools import islice, takewhile

from aria_cli.claims.schedule import Schedule, to_text
from aria_cli.language import recurrence
from aria_cli.language.moments import Moment, day_of, has_passed, wall_clock
from aria_cli.store.ids import key_of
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
        skipped = " ".join(filter(None, map(to_text, schedule.skipped))) or None
        following = (schedule.follows and key_of(schedule.follows), schedule.minutes_ahead)
        store.run(
            "INSERT INTO schedules (claim, kind, repeats, skipped, follows, minutes_ahead, lead_minutes,"
            " due, until, done, snoozed, reminder)"
            " VALUES (?, ?, ?, ?, (SELECT key FROM items WHERE key = ?), ?, ?, ?, ?, ?, ?, ?)",
            (
                key,
                schedule.kind,
                schedule.repeats,
                skipped,
                *following,
                schedule.lead_minutes,
                *map(to_text, moments),
            ),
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
        skipped = tuple(one for one in schedule.skipped if one != schedule.done)
        put(store, key, replace(schedule, done=earlier, snoozed=None, skipped=skipped))


def snoozed(schedule: Schedule, until: Moment) -> Schedule:
    """The schedule of an entry that is put off. A repeat is quiet until then, and then goes on as before."""
    if schedule.repeats:
        regular = replace(schedule, snoozed=None)
        passed = [*takewhile(lambda one: wall_clock(one) <= wall_clock(until), regular.occurrences())]
        if not (passed or schedule.snoozed):  # brought forward
            passed = [*islice(regular.occurrences(), 1)]
        return replace(schedule, done=passed[-1] if passed else schedule.done, snoozed=until)
    later = day_of(until) - day_of(schedule.due or until)
    end = schedule.until + later if schedule.until and not isinstance(schedule.until, datetime) else None
    return Schedule(schedule.kind, until, end)


def without(schedule: Schedule, occurrences: list[Moment], now: datetime) -> Schedule:
    """The repeat less these occurrences. One that has come already settles those missed before it."""
    regular = [one for one in occurrences if one != schedule.snoozed]
    current = schedule.current(now)
    has_come = current in regular and current and day_of(current) <= now.date()
    return replace(
        schedule,
        done=current if has_come else schedule.done,
        snoozed=None if schedule.snoozed in occurrences else schedule.snoozed,
        skipped=tuple(sorted({*schedule.skipped, *regular}, key=wall_clock)),
    )
