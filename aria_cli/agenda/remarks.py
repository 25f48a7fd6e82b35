"""What the user should hear about an entry that was just made or changed."""

from datetime import datetime, timedelta
from itertools import takewhile

from aria_cli.agenda import listing
from aria_cli.agenda.entry import Entry, entry_of
from aria_cli.claims import following
from aria_cli.claims.claim import Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.language.date_patterns import mentions
from aria_cli.language.dates import lower
from aria_cli.language.lines import one_line
from aria_cli.language.moments import day_of, has_passed, written
from aria_cli.language.times import Span, find_timing
from aria_cli.learning.scheduling import placement
from aria_cli.store.store import Store

_USUAL_LENGTH = timedelta(minutes=30)  # of an appointment that names no end
_REPEAT_CHECKED = timedelta(weeks=4)


def about(store: Store, claim: Claim) -> list[str]:
    """A line each for time words that were not used, a time that has passed, and a clash."""
    schedule = claim.schedule
    if not schedule or schedule.kind == "state" or claim.status not in ("active", "future"):
        return []
    mend = f"aria todo edit {claim.id} --due WHEN"
    lines = [_moves_with(store, schedule.follows)] if schedule.follows else _doubts(claim, schedule, mend)
    if schedule.due and not schedule.repeats and has_passed(schedule.until or schedule.due, store.now()):
        lines.append(
            f"{written(schedule.due)} has passed, so it will not remind you. When is it? Say: {mend}"
        )
    return lines + clashes(store, claim)


def clashes(store: Store, claim: Claim) -> list[str]:
    """A line for each other appointment that overlaps this one."""
    now, schedule = store.now(), claim.schedule
    if not (
        schedule and schedule.kind == "appointment" and isinstance(first := schedule.current(now), datetime)
    ):
        return []
    last = day_of(first) + (_REPEAT_CHECKED if schedule.repeats else timedelta())
    coming = takewhile(lambda one: day_of(one) <= last, schedule.occurrences(now.date()))
    own = [entry_of(claim, now, one) for one in coming]
    found: dict[tuple[str, str], Entry] = {}
    for other in listing.between(store, listing.scheduled(store), day_of(first), last):
        if other.id != claim.id and other.kind == "appointment" and any(_overlap(one, other) for one in own):
            found.setdefault((other.id, other.text), other)
    return [
        f'It clashes with "{one_line(other.title, 80)}" ({other.id}, {written(other.due)}).'
        for other in found.values()
        if other.due
    ]


def _overlap(*entries: Entry) -> bool:
    starts, ends = [], []
    for entry in entries:
        if not isinstance(entry.due, datetime):
            return False
        end = entry.until if isinstance(entry.until, datetime) and entry.until > entry.due else None
        starts.append(entry.due.timestamp())
        ends.append((end or entry.due + _USUAL_LENGTH).timestamp())
    return max(starts) < min(ends)


def _moves_with(store: Store, leader_id: str) -> str:
    leader = following.leader_of(store, leader_id)
    return f'It moves with "{one_line(entry_of(leader, store.now()).title, 80)}" ({leader.id}).'


def _doubts(claim: Claim, schedule: Schedule, mend: str) -> list[str]:
    timing = find_timing(claim.text, claim.time.date())
    read = placement(claim.text, claim.time, schedule.kind, timing)
    if schedule.due is None:
        words = _quoted(claim.text, read.unread)
        question = f"I did not understand {words}, so it has no time yet. When is it? Say: {mend}"
        return [f"{question}, or --repeat HOW"] if read.unread else []
    if not (read.schedule and read.schedule.same_time(schedule)):  # it has its time from elsewhere
        return []
    unused = list(read.unused)
    for period in timing.periods:
        names = [*mentions(lower(claim.text)[period.start : period.stop], "weekday_names")]
        for name in names if period.form == "calendar" and not period.ranged else []:
            if int(name.fields.get("dow") or name.fields["weekday"]) != period.first.weekday():
                unused.append((period.start + name.start, period.start + name.stop))
    if not unused:
        return []
    return [f"I did not use {_quoted(claim.text, unused)}. Is {written(schedule.due)} right? If not: {mend}"]


def _quoted(text: str, spans: list[Span]) -> str:
    return " and ".join(dict.fromkeys(f'"{one_line(text[start:stop].strip())}"' for start, stop in spans))
