"""A schedule: what puts a claim on the agenda, and when it is due."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import takewhile
from typing import Literal

from aria_cli.language import recurrence
from aria_cli.language.moments import Moment, day_of, has_passed, length_in_words, wall_clock, written, zoned

# A state begins or holds on some day, such as a new job or a week off. It is listed, but reminds of nothing.
# A reminder comes ahead of another entry, and leaves nothing to tick off.
EntryKind = Literal["task", "appointment", "state", "reminder"]


@dataclass(frozen=True, slots=True)
class Schedule:
    """A time that comes once is an instant, with its zone. The times of a repeat are on the wall clock."""

    kind: EntryKind
    due: Moment | None = None  # of a repeat, the first occurrence
    until: Moment | None = None  # the end of what takes a while
    repeats: str | None = None  # an RRULE
    done: Moment | None = None  # the occurrences up to this one are dealt with
    snoozed: Moment | None = None  # when the occurrence `done` comes back, if it was only put off
    skipped: tuple[Moment, ...] = ()  # the days or times on which a repeat is left out
    follows: str | None = None  # the id of the entry that this one moves with
    minutes_ahead: int | None = None  # of that entry
    lead_minutes: int | None = None  # how long before it is due it reminds, if the user said

    def occurrences(self, since: Moment | None = None) -> Iterator[Moment]:
        """The occurrences that are not dealt with, in order, from `since` on."""
        once = self.snoozed if self.repeats else self.due
        single = [once] if once and not (since and wall_clock(once) < wall_clock(since)) else []
        return heapq.merge(single, self._repeated(since), key=wall_clock)

    def current(self, now: datetime) -> Moment | None:
        """The occurrence that is meant now: today's, else the last one that a task missed, else the next."""
        if not self.repeats:
            return self.due
        regular = self._current_of_repeat(now)
        overtaken = (
            regular and day_of(regular) <= now.date() and self.snoozed and has_passed(self.snoozed, now)
        )
        return regular if overtaken or not self.snoozed else self.snoozed

    def _current_of_repeat(self, now: datetime) -> Moment | None:
        today = now.date()
        since = None if self.kind == "task" else today
        so_far = list(takewhile(lambda one: day_of(one) <= today, self._repeated(since)))
        todays = [one for one in so_far if day_of(one) == today]
        if todays:
            return next((one for one in reversed(todays) if has_passed(one, now)), todays[0])
        return so_far[-1] if so_far else next(self._repeated(today), None)

    def is_over(self, today: date) -> bool:
        """Whether it is an appointment or a reminder of which nothing is left to come."""
        if self.kind in ("task", "state") or self.due is None:
            return False
        if self.repeats:
            return next(self.occurrences(today), None) is None
        return day_of(self.until or self.due) < today

    def shifted(self, start: Moment, now: datetime) -> "Schedule | None":
        """The repeat with each occurrence moved as the first is to `start`. None if no rule can say that."""
        if not (self.repeats and self.due and (rule := recurrence.shifted(self.repeats, self.due, start))):
            return None
        by = wall_clock(start) - wall_clock(self.due)
        days = day_of(start) - day_of(self.due)
        timed = isinstance(start, datetime)
        skipped = tuple(
            one + by if timed and isinstance(one, datetime) else day_of(one) + days for one in self.skipped
        )
        ahead = (one for one in recurrence.occurrences(rule, start, now.date()) if not has_passed(one, now))
        due = next(ahead, None)
        return Schedule(self.kind, due, repeats=rule, skipped=skipped) if due else None

    def same_time(self, other: "Schedule") -> bool:
        """Whether the two fall due together, whenever each repeat began, and remind alike."""
        if self.lead_minutes != other.lead_minutes or self.minutes_ahead != other.minutes_ahead:
            return False
        if self.repeats and other.repeats and self.due and other.due:
            return (
                self.repeats == other.repeats and wall_clock(self.due).time() == wall_clock(other.due).time()
            )
        return (self.due, self.repeats) == (other.due, other.repeats)

    def in_words(self) -> str:
        """The time as aria understood it, such as "due Fri 2026-03-06 at 15:00"."""
        lead = f", with a reminder {length_in_words(self.lead_minutes)} before" if self.lead_minutes else ""
        return self._when() + lead

    def _when(self) -> str:
        if not self.due:
            return "to do" if self.kind == "task" else "no time yet"
        if self.repeats:
            words = f"{recurrence.in_words(self.repeats, self.due)}, from {written(day_of(self.due))}"
            return f"{words}, not {', '.join(map(written, self.skipped))}" if self.skipped else words
        words = f"due {written(self.due)}" if self.kind == "task" else written(self.due)
        if isinstance(self.until, datetime) and self.until.date() == day_of(self.due):
            return f"{words} to {self.until:%H:%M}"
        return f"{words} to {written(self.until)}" if self.until else words

    def _repeated(self, since: Moment | None) -> Iterator[Moment]:
        if self.repeats and self.due:
            for one in recurrence.occurrences(self.repeats, self.due, since or self.done):
                is_open = not self.done or wall_clock(one) > wall_clock(self.done)
                if is_open and one not in self.skipped and day_of(one) not in self.skipped:
                    yield one


def from_text(stored: str | None) -> Moment | None:
    """A moment as the table `schedules` holds it."""
    if stored is None:
        return None
    moment = datetime.fromisoformat(stored)
    if "T" not in stored:
        return moment.date()
    return zoned(moment) if moment.tzinfo else moment


def to_text(moment: Moment | None) -> str | None:
    if isinstance(moment, datetime):
        return (
            f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if moment.tzinfo else f"{moment:%Y-%m-%dT%H:%M:%S}"
        )
    return moment.isoformat() if moment else None
