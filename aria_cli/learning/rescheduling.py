"""What becomes of an entry when the user moves it or calls it off."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.claims.writing import Draft
from aria_cli.language import days, recurrence
from aria_cli.language.date_patterns import cue, mentions
from aria_cli.language.dates import Period, find_periods, lower
from aria_cli.language.moments import Moment, day_of, wall_clock, zoned
from aria_cli.language.times import Timing, find_timing
from aria_cli.language.times_of_day import TimeOfDay
from aria_cli.learning.scheduling import schedule_of
from aria_cli.learning.validity import window_of

_HALF_A_MONTH = timedelta(days=15)
_NEAR_HOURS = 4  # "now at 8", of something at 19:00, is in the evening too


def moved(old: Claim, draft: Draft) -> Draft:
    """The draft that replaces or corrects `old`, with what its words leave unsaid taken from that entry."""
    if old.schedule is None or old.schedule.kind == "state":
        return draft
    schedule = moved_schedule(old.schedule, draft.text, draft.time)
    placed = with_schedule(replace(draft, type=old.type), schedule)
    if old.valid_until or any(period.ranged for period in find_timing(draft.text, draft.time.date()).periods):
        return placed
    return replace(placed, valid_from=None, valid_until=None)  # "put off until June" holds from now on


def cancelled(draft: Draft) -> Draft:
    """The draft of words that end an entry or report it done: a day in them puts nothing on the agenda."""
    return with_schedule(draft, None)


def moved_schedule(old: Schedule, words: str, now: datetime) -> Schedule | None:
    """The schedule after "moved to Thursday", which keeps the time, or "now at 3", which keeps the day."""
    new = _moved(replace(old, follows=None, minutes_ahead=None), words, now)
    if new == replace(old, follows=None, minutes_ahead=None):
        return old
    return new and replace(new, lead_minutes=new.lead_minutes or old.lead_minutes)


def _moved(old: Schedule, words: str, now: datetime) -> Schedule | None:
    lowered, was = lower(words), old.current(now)
    if was and (shifted := _shifted(was, lowered)):
        return _placed(old, shifted)
    text, timing = _new_time(lowered, now.date())
    if not timing.spans:
        if cue("postponed", lowered):
            return Schedule("task") if old.kind == "task" else None
        return old
    if was is None or timing.delay is not None:
        return schedule_of(text, now, old.kind, timing)
    timing = _completed(text, timing, was, now.date())
    if not (timing.periods or timing.repeat) and (old.repeats or day_of(was) > now.date()):
        timing = timing._replace(periods=[Period(0, 0, day_of(was), day_of(was))])
    if old.repeats and not timing.repeat:
        # As a task, so that "birthday" does not start a repeat of its own.
        once = schedule_of(text, now, "task", timing)
        if once and once.due and not once.repeats:
            return _placed(old, once.due)
    new = schedule_of(text, now, old.kind, timing)
    if not (new and new.due) or new.repeats or new.until:
        return new
    return replace(new, until=_later_by(old.until, was, new.due))


def repeated(old: Schedule, words: str, now: datetime, from_due: bool) -> Schedule | None:
    """The schedule with the repeat that the words give. Its day and time stand in where they give none."""
    timing, was = find_timing(words, now.date()), old.current(now)
    if was and timing.repeat:
        names_days = timing.repeat.weekdays or timing.repeat.month_days
        timing = _completed(lower(words), timing, was, now.date())
        if not timing.periods and (from_due or not names_days):
            timing = timing._replace(periods=[Period(0, 0, day_of(was), day_of(was))])
    new = schedule_of(words, now, "task", timing)
    return replace(new, kind=old.kind) if new and new.repeats else None


def with_schedule(draft: Draft, schedule: Schedule | None) -> Draft:
    """The draft with this schedule, and the days that go with it."""
    found = window_of(schedule)
    return replace(
        draft,
        schedule=schedule,
        valid_from=found.valid_from,
        valid_until=found.valid_until,
        day=found.day,
        yearly=found.yearly,
    )


def _new_time(text: str, today: date) -> tuple[str, Timing]:
    """The words that give the new time, apart from those that name the old one."""
    if old := cue("old_time", text):
        text = f"{text[: old.start()]} {text[old.end() :]}"
    lead = cue("new_time_before", text)
    for words in (text[lead.end() :] if lead else "", text.rpartition("…")[2]):
        if (timing := find_timing(words, today)).spans:
            return words, timing
        if (timing := find_timing(f"at {words.strip()}", today)).times:  # "moved to 3"
            return words, timing
    return text, find_timing(text, today)


def _completed(text: str, timing: Timing, was: Moment, today: date) -> Timing:
    """The timing with the old time of day, half of the day or month, where the words give none."""
    periods, times = timing.periods, timing.times
    if len(periods) == 1 and cue("day_alone", text[periods[0].start : periods[0].stop]):
        near = find_periods(
            f"on the {periods[0].first.day}th", max(today, day_of(was) - _HALF_A_MONTH), prefer="future"
        )
        periods = [periods[0]._replace(first=near[0].first, last=near[0].first)] if near else periods
    if isinstance(was, datetime):
        if not times:
            times = [TimeOfDay(was.time())]
        elif times[0].guessed:
            other = times[0].at.replace(hour=(times[0].at.hour + 12) % 24)
            if abs(other.hour - was.hour) < _NEAR_HOURS:
                times = [TimeOfDay(other)]
    return timing._replace(periods=periods, times=times)


def _shifted(was: Moment, text: str) -> Moment | None:
    """The moment after "pushed back an hour" or "a week earlier"."""
    for found in mentions(text, "shifts"):
        count = int(found.fields.get("n", 1)) * (-1 if cue("earlier", text) else 1)
        if "unit" in found.fields:
            return _on(days.moved(day_of(was), count, found.fields["unit"]), was)
        if isinstance(was, datetime):
            return was + timedelta(minutes=count * int(found.fields["span"]))
    return None


def _placed(old: Schedule, due: Moment) -> Schedule:
    """The schedule as it was, but at another moment. A repeat goes on from there."""
    if not (old.repeats and old.due):
        due = zoned(due)
        return replace(old, due=due, until=old.due and _later_by(old.until, old.due, due))
    start = wall_clock(due) if isinstance(due, datetime) else due
    rule = recurrence.moved_to(old.repeats, old.due, start)
    return replace(old, due=start, repeats=rule, done=None, snoozed=None)


def _on(day: date, like: Moment) -> Moment:
    """That day, at the time of day of `like` if it has one."""
    return zoned(datetime.combine(day, like.time())) if isinstance(like, datetime) else day


def _later_by(end: Moment | None, old_start: Moment, new_start: Moment) -> Moment | None:
    """The end that keeps the length, when the start moves."""
    if isinstance(end, datetime):
        timed = isinstance(new_start, datetime)
        return zoned(end + (wall_clock(new_start) - wall_clock(old_start))) if timed else None
    return end and end + (day_of(new_start) - day_of(old_start))


def names_a_move(draft: Draft | Claim) -> bool:
    """Whether the words say outright that something has moved, and give a new day or time."""
    if not cue("moved", lower(draft.text)):
        return False
    timing = find_timing(draft.text, draft.time.date())
    return bool(timing.periods or timing.times)
