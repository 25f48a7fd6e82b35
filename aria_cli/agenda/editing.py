"""Changes when an entry is due: editing, snoozing and skipping."""

from dataclasses import replace
from datetime import datetime, time
from itertools import takewhile

from aria_cli.agenda import remarks, tasks
from aria_cli.agenda.entry import Entry, entry_of
from aria_cli.agenda.finding import find, still_open
from aria_cli.claims import queries, schedules, writing
from aria_cli.claims.schedule import Schedule
from aria_cli.errors import AriaError, UsageError
from aria_cli.language.moments import Moment, day_of, has_passed, wall_clock, written, zoned
from aria_cli.language.times import Timing, find_timing, only_a_time
from aria_cli.learning import rescheduling
from aria_cli.store.store import Store

_NONE = "none"


def edit(store: Store, id_or_words: str, text: str | None, due: str | None, repeat: str | None) -> Entry:
    """Change what is given, and nothing else. New words make a correction, which has a new id."""
    if text is None and due is None and repeat is None:
        raise UsageError("There is nothing to change.", "Give new words, a new time or a new repeat.")
    claim = find(store, id_or_words)
    if retime := due is not None or repeat is not None:  # a time that is refused leaves the words too
        _edited(store, still_open(store, claim.id, "edit")[1], due, repeat)
    if text is not None:
        from aria_cli.learning.remembering import correct

        was, claim = claim.schedule, correct(store, claim.id, text)
        timing = find_timing(text, store.today())
        if was and claim.schedule != was and not (timing.spans or timing.unread):  # they say nothing of it
            with store.write():
                writing.reschedule(store, claim.key, was)
        for notice in claim.notices():
            store.listener.notice(notice)
    if retime:
        with store.write():
            claim, schedule = still_open(store, claim.id, "edit")
            writing.reschedule(store, claim.key, _edited(store, schedule, due, repeat), "rescheduled")
    claim = queries.get(store, claim.id)
    for line in remarks.clashes(store, claim) if retime else remarks.about(store, claim):
        store.listener.notice(line)
    return _entry(store, claim.id)


def snooze(store: Store, id_or_words: str, when: str, due: Moment | None = None) -> Entry:
    """Put an entry off. It keeps its time of day unless `when` gives one, and reminds again."""
    found = find(store, id_or_words)
    with store.write():
        claim, schedule = still_open(store, found.id, "snooze")
        tasks.require_current(store, claim.id, due)
        until = _snoozed_until(store, entry_of(claim, store.now()).due, when)
        writing.reschedule(store, claim.key, schedules.snoozed(schedule, until), "snoozed")
    for line in remarks.clashes(store, queries.get(store, claim.id)):
        store.listener.notice(line)
    return _entry(store, claim.id)


def skip(store: Store, id_or_words: str, when: str | None = None) -> Entry:
    """Leave out the next occurrence of a repeat, or those at the time or on the days that `when` names."""
    found = find(store, id_or_words)
    with store.write():
        claim, schedule = still_open(store, found.id, "skip")
        if not schedule.repeats:
            raise AriaError(
                f"Cannot skip {claim.id}: it does not repeat.",
                f"Put it off with `aria todo snooze {claim.id} WHEN`, or call it off with"
                f" `aria memories pause {claim.id}`.",
            )
        left_out = _next(schedule, store.now()) if when is None else _during(schedule, when, store.now())
        if not left_out:
            cause = f"{claim.id} does not come {when or 'again'}: it is {schedule.in_words()}."
            raise UsageError(cause, "See its days with: aria agenda --days 30")
        rest = schedules.without(schedule, left_out, store.now())
        if rest.current(store.now()):
            writing.reschedule(store, claim.key, rest, "skipped")
        else:
            writing.record(store, claim.key, "completed")
    return _entry(store, claim.id)


def _next(schedule: Schedule, now: datetime) -> list[Moment]:
    """The coming occurrence. A task of today is still to come, even when its hour has passed."""
    current = schedule.current(now)
    if current and schedule.kind == "task" and day_of(current) >= now.date():
        return [current]
    coming = next((one for one in schedule.occurrences(now.date()) if not has_passed(one, now)), current)
    return [coming] if coming else []


def _during(schedule: Schedule, when: str, now: datetime) -> list[Moment]:
    timing = _time_in(when, now)[1]
    times = [clock.at for clock in timing.times if not clock.vague]
    days = [(period.first, period.last) for period in timing.periods] or [(now.date(), now.date())]
    return [
        one
        for first, last in days
        for one in takewhile(lambda one: day_of(one) <= last, schedule.occurrences(first))  # noqa: B023
        if not times or wall_clock(one).time() in times
    ]


def _edited(store: Store, schedule: Schedule, due: str | None, repeat: str | None) -> Schedule:
    now = store.now()
    schedule = replace(schedule, follows=None, minutes_ahead=None)
    if repeat is not None and repeat.strip().lower() == _NONE:
        current = schedule.current(now)
        schedule, repeat = Schedule(schedule.kind, current and zoned(current), schedule.until), None
    if due is not None and due.strip().lower() == _NONE:
        schedule = Schedule(schedule.kind)
    elif due is not None:
        schedule = _moved(schedule, due, now)
    if repeat is None:
        return schedule
    for words in (repeat, f"every {repeat}"):
        timing = only_a_time(words, now.date())
        if timing and timing.repeat and (new := rescheduling.repeated(schedule, words, now, bool(due))):
            return new
    raise UsageError(f"{repeat!r} is not a repeat.", 'Write it like daily, "every other tuesday" or none.')


def _moved(schedule: Schedule, when: str, now: datetime) -> Schedule:
    moved = rescheduling.moved_schedule(schedule, _time_in(when, now)[0], now)
    if not (moved and (due := moved.current(now))):
        raise _no_time(when)
    if has_passed(due, now) and not moved.repeats:
        raise UsageError(f"{written(due)} has passed.", "Give a later time.")
    return moved


def _snoozed_until(store: Store, due: Moment | None, when: str) -> Moment:
    """A length of time counts from when the entry is due, if that is still to come."""
    now = start = store.now()
    words, timing = _time_in(when, now)
    if timing.is_a_length and due:
        falls_due = (
            due if isinstance(due, datetime) else datetime.combine(due, time(store.settings.reminders.hour))
        )
        start = max(now, falls_due.astimezone())
    if timing.repeat:
        raise _no_time(when)
    # Without its repeat, since only one occurrence moves.
    until = _moved(Schedule("task", due), words, start).due
    if until is None:
        raise _no_time(when)
    return until


def _time_in(when: str, now: datetime) -> tuple[str, Timing]:
    """The words as they would stand in a sentence, with what they say. Each of them must be understood."""
    for words in (f"in {when}", when, f"at {when}", f"on {when}"):
        if timing := only_a_time(words, now.date()):
            return words, timing
    raise _no_time(when)


def _no_time(when: str) -> UsageError:
    return UsageError(f"{when!r} is not a day or a time.", 'Write it like 2h, tomorrow or "fri 9am".')


def _entry(store: Store, claim_id: str) -> Entry:
    return entry_of(queries.get(store, claim_id), store.now())
