"""Ties an entry to its subject: "an hour before physio" to that entry, "booked" to earlier words."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from aria_cli.claims import following, queries
from aria_cli.claims.claim import JOINT, Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.claims.writing import Draft
from aria_cli.language.date_patterns import cue
from aria_cli.language.moments import day_of, has_passed, wall_clock
from aria_cli.language.offsets import Offset
from aria_cli.language.task_orders import without_order
from aria_cli.language.times import Timing, find_timing, other_words
from aria_cli.language.titles import has_subject, subject_in
from aria_cli.language.tokens import has_all_words
from aria_cli.learning.comparing import is_task
from aria_cli.learning.rescheduling import with_schedule
from aria_cli.store.store import Store
from aria_cli.understanding.reading import Part, Reading

_JUST_SAID = timedelta(minutes=30)


def anchored(store: Store, draft: Draft) -> Draft:
    """The draft of a task that counts from another entry, placed by it. Any other draft is left as it is."""
    if not is_task(draft):
        return draft
    text = draft.text.rpartition(JOINT)[2]
    timing = find_timing(text, draft.time.date())
    if not (offset := timing.offset) or timing.unread or timing.repeat:
        return draft
    others = other_words(text, timing)
    end = cue("after_name", others[offset.stop :])
    name_stop = offset.stop + end.start() if end else len(others)
    leader = _named(store, draft, others[offset.stop : name_stop], timing)
    if not (leader and leader.schedule and (was := leader.schedule.current(draft.time))):
        return draft
    if (due := offset.applied_to(was)) is None:
        return draft
    if offset.unit == "minute" and any(clock.at != wall_clock(was).time() for clock in timing.times):
        return draft  # it names another time to count from
    rest = without_order(others[: offset.start] + others[name_stop:])
    own = Schedule(
        "task" if subject_in(rest) else "reminder",
        _own_time(day_of(due), offset, timing),
        follows=queries.first_version(store, leader).id,
        minutes_ahead=-offset.amount
        if offset.unit == "minute"
        else (day_of(was) - day_of(due)).days * following.DAY_MINUTES,
    )
    return with_schedule(draft, following.ahead_of(leader, own, draft.time, draft.time))


def with_subject(part: Part, reading: Reading) -> Part:
    """The part, which borrows the one before it if it is an entry that says only when."""
    if part.carried or part.kind not in ("task", "appointment") or has_subject(part.words):
        return part
    earlier = [one for one in reading.statements if one.own and one.start < part.start]
    return replace(part, carried=earlier[-1].words.rstrip(" ,.;")) if earlier else part


def _own_time(day: date, offset: Offset, timing: Timing) -> datetime | None:
    at = timing.times[0].at if timing.times else offset.part
    if offset.part and timing.times and timing.times[0].guessed and at:
        at = at.replace(hour=at.hour % 12 + offset.part.hour // 12 * 12)
    return datetime.combine(day, at) if at else None


def _named(store: Store, draft: Draft, name: str, timing: Timing) -> Claim | None:
    """The next entry that has these words, on the day named if there is one. With no words, the newest."""
    now = draft.time
    dues = {
        claim: due
        for claim in queries.scheduled(store)
        if claim.schedule
        and not claim.schedule.follows
        and queries.applies(claim, draft.scope.partition(":")[2])
        if (
            due := next(
                (one for one in claim.schedule.occurrences(now.date()) if not has_passed(one, now)), None
            )
        )
        if all(period.first <= day_of(due) <= period.last for period in timing.periods)
    }
    if not (words := subject_in(name)):
        newest = max(dues, key=lambda claim: claim.key, default=None)
        return (
            newest
            if newest and now - newest.time < _JUST_SAID and not (timing.periods or timing.times)
            else None
        )
    matching = [claim for claim in dues if has_all_words(claim.text, words)]
    return min(matching, key=lambda claim: (is_task(claim), wall_clock(dues[claim])), default=None)
