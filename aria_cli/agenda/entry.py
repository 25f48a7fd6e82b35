"""An entry: one line of the agenda."""

from dataclasses import dataclass, field
from datetime import date, datetime

from aria_cli.claims.claim import Claim
from aria_cli.language.moments import Moment, has_passed, zoned
from aria_cli.language.task_orders import without_order

_LONG_CHARS = 60


@dataclass(frozen=True, slots=True)
class Entry:
    """A task or an appointment, or one occurrence of one that repeats."""

    id: str  # of the claim, or of whatever else the entry comes from
    text: str
    due: date | datetime | None  # a time has its zone
    repeats: str | None = None  # an RRULE
    kind: str = "appointment"  # or task, state, or reminder (ahead of another entry)
    until: date | datetime | None = None  # the end of what takes a while
    overdue: bool = False
    status: str = "open"  # or completed, or paused
    title: str = field(init=False)  # the text without "remind me to", or the heart of a long one

    def __post_init__(self) -> None:
        title = without_order(self.text)
        if len(title) > _LONG_CHARS and self.id.startswith("clm_"):
            from aria_cli.language.titles import shortened

            title = shortened(title, is_task=self.kind == "task")
        object.__setattr__(self, "title", title)


def entry_of(claim: Claim, now: datetime, occurrence: Moment | None = None) -> Entry:
    """The entry of a claim that has a schedule: that occurrence, or else the one that is meant now."""
    schedule = claim.schedule
    if schedule is None:
        raise ValueError(f"{claim.id} has no schedule")
    due = occurrence or schedule.current(now)
    status = "open" if claim.status in ("active", "future") else claim.status
    overdue = bool(due and has_passed(due, now)) and schedule.kind == "task" and status == "open"
    return Entry(
        claim.id,
        claim.text,
        due and zoned(due),
        schedule.repeats,
        schedule.kind,
        schedule.until,
        overdue,
        status,
    )
