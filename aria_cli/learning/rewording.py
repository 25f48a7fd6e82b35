"""What a correction does to a claim's dates: they follow its time words, and nothing else."""

from dataclasses import replace
from datetime import date, datetime, time
from typing import NamedTuple

from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.claims.writing import Draft
from aria_cli.language import recurrence
from aria_cli.language.date_patterns import cue
from aria_cli.language.dates import Period, lower
from aria_cli.language.literal import Phrase
from aria_cli.language.moments import day_of, wall_clock
from aria_cli.language.times import Span, Timing, find_timing
from aria_cli.language.times_of_day import TimeOfDay
from aria_cli.learning import rescheduling
from aria_cli.learning.scheduling import schedule_of
from aria_cli.learning.validity import window


class _TimeWords(NamedTuple):
    text: str
    timing: Timing
    days: list[str]
    clock: list[str]


def corrected(old: Claim, draft: Draft) -> Draft:
    """The draft that corrects `old`. Time words that are as before keep the dates that they had."""
    # Both are read as on the same day, so that they differ only where their words do.
    before, after = (_time_words(text, old.time.date()) for text in (old.text, draft.text))
    same_day = _alike(before, after, before.days, after.days) or _same_days_meant(old, before, after)
    same_clock = _alike(before, after, before.clock, after.clock) or _times(before) == _times(after)
    schedule, was = draft.schedule, old.schedule
    leader_changed = schedule and schedule.follows and schedule.follows != (was and was.follows)
    is_entry = was is not None and was.kind != "state"
    if same_day and same_clock and not leader_changed and (is_entry or before.days or old.status != "lapsed"):
        yearly = "YEARLY" in (was.repeats or "") if was else draft.yearly
        draft = replace(draft, valid_from=old.valid_from, valid_until=old.valid_until, day=old.day)
        return replace(draft, schedule=was, yearly=yearly)
    if not (was and is_entry):
        keeps_dates = not (draft.valid_from or draft.valid_until or old.status == "lapsed")
        return (
            replace(draft, valid_from=old.valid_from, valid_until=old.valid_until) if keeps_dates else draft
        )
    if schedule and schedule.follows:
        return draft
    if rescheduling.names_a_move(draft) and not rescheduling.names_a_move(old):
        return rescheduling.moved(old, draft)
    timing = find_timing(draft.text, draft.time.date())
    if same_day and was.due and not (timing.offset or timing.delay or timing.unread):
        return rescheduling.with_schedule(draft, _at_other_times(was, draft, timing))
    counted = before.timing.delay or before.timing.offset or timing.offset or timing.delay
    if same_clock and isinstance(was.due, datetime) and len(timing.times) < 2 and after.days and not counted:
        end = was.until.time() if isinstance(was.until, datetime) else None
        timing = timing._replace(times=[TimeOfDay(was.due.time(), end)])
    schedule = schedule_of(draft.text, draft.time, "task" if was.kind == "reminder" else was.kind, timing)
    return rescheduling.with_schedule(draft, schedule and _with_progress(schedule, was, draft.time.date()))


def _time_words(text: str, today: date) -> _TimeWords:
    timing, lowered = find_timing(text, today), lower(text)
    days = {span for span in (*timing.spans, *timing.unread) if span not in timing.clock_spans}
    days |= {period[:2] for period in timing.periods} | {*window(text, today, "temporary").spans}

    def words(span: Span) -> str:
        leads = (
            cue(name, lowered[: span[0]]) for name in ("until_before", "start_before", "deadline_before")
        )
        return lowered[min((lead.start() for lead in leads if lead), default=span[0]) : span[1]].strip()

    clock = [lowered[start:stop] for start, stop in sorted(timing.clock_spans)]
    return _TimeWords(text, timing, list(dict.fromkeys(map(words, sorted(days)))), clock)


def _alike(before: _TimeWords, after: _TimeWords, ours: list[str], theirs: list[str]) -> bool:
    """Whether each text has the other's time words. Their neighbours can decide whether they are read."""
    if sorted(ours) == sorted(theirs):
        return ours == theirs
    pairs = ((ours, after.text), (theirs, before.text))
    return all(Phrase(words).spans(text) for wanted, text in pairs for words in wanted)


def _same_days_meant(old: Claim, *both: _TimeWords) -> bool:
    """Whether other words name the same days, as "Fri" and "Friday" do."""
    meanings = [
        (
            schedule_of(one.text, old.time, "task", one.timing._replace(times=[])),
            None if old.schedule else window(one.text, old.time.date(), "temporary")[:2],
        )
        for one in both
    ]
    return meanings[0] == meanings[1] and bool(meanings[0][0] and meanings[0][0].due)


def _times(words: _TimeWords) -> list[tuple[time, time | None]]:
    return [(clock.at, clock.until) for clock in words.timing.times]


def _at_other_times(was: Schedule, draft: Draft, timing: Timing) -> Schedule | None:
    """The same days, at the times of day that the new words give, or at none."""
    first = day_of(was.due or draft.time)
    if was.repeats and was.due:
        times = tuple(sorted({clock.at for clock in timing.times}))
        try:
            rule = recurrence.repeat_in(was.repeats, was.due)._replace(times=times).rule(first)
        except ValueError:
            return Schedule(was.kind)
        start = datetime.combine(first, times[0]) if times else first
        return _with_progress(replace(was, due=start, repeats=rule, follows=None), was, date.max)
    last = first if isinstance(was.until, datetime) else was.until or first
    day = Period(0, 0, first, last, ranged=first != last)
    new = schedule_of(draft.text, draft.time, was.kind, timing._replace(periods=[day]))
    return new and replace(new, lead_minutes=was.lead_minutes)


def _with_progress(new: Schedule, was: Schedule, until: date) -> Schedule:
    """The new repeat, with what was skipped of the old one, and what was done of it up to that day."""
    if not (new.repeats and new.due and was.repeats and was.due):
        return new
    old_rule, new_rule = (
        recurrence.repeat_in(*one) for one in ((was.repeats, was.due), (new.repeats, new.due))
    )
    if old_rule.until != new_rule.until and old_rule._replace(until=None) == new_rule._replace(until=None):
        return replace(was, repeats=new.repeats)  # only its end has changed, and not its rhythm
    done = was.done if was.done and day_of(was.done) <= until else None
    if done and len(new_rule.times) == 1:
        done = datetime.combine(day_of(done), new_rule.times[0])
    skipped = {one if len(new_rule.times) > 1 else day_of(one) for one in (*was.skipped, *new.skipped)}
    return replace(new, done=done, skipped=tuple(sorted(skipped, key=wall_clock)))
