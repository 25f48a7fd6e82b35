"""A claim: one thing the user said is so."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from aria_cli.claims.schedule import Schedule
from aria_cli.errors import UsageError

TYPES = (
    "identity", "preference", "fact", "instruction", "context",
    "goal", "project", "relationship", "routine", "alias", "event",
)  # fmt: skip
EVENT = "event"  # it happened on its day, and only a correction replaces it
JOINT = " … "  # in the claim of a fragment, between the earlier words that it needs and its own
IMPORTANCES = ("critical", "high", "medium", "low")
AUTHORITIES = ("inferred", "repeated", "explicit", "correction")  # weakest first
STATUSES = ("active", "suspended", "replaced", "lapsed", "future", "paused", "completed")


@dataclass(frozen=True, slots=True)
class Claim:
    """The user's own words, with their status on the day they were read for."""

    id: str
    text: str
    type: str
    scope: str
    authority: str
    importance: str
    status: str
    valid_from: date | None
    valid_until: date | None
    uses: int
    replaced_by: str | None
    replaced_on: date | None  # may lie ahead: a future claim replaces only from its start
    day: date | None  # what "tomorrow" or "on Friday" in the text meant
    time: datetime  # when it was said
    source: str | None  # the message it quotes
    conversation: str | None
    last_used: datetime | None
    good: int
    wrong: int
    schedule: Schedule | None = field(default=None, kw_only=True)  # if it is on the agenda
    doubted_by: str | None = field(default=None, kw_only=True)  # a later claim that may replace it

    @property
    def key(self) -> int:
        return int(self.id.partition("_")[2])

    @property
    def correctable(self) -> bool:
        return self.status not in ("replaced", "suspended")

    @property
    def last_day(self) -> date | None:
        """The last day on which it holds, if it lapses or a later claim takes over."""
        before_replacement = self.replaced_on and self.replaced_on - timedelta(days=1)
        return min(filter(None, [self.valid_until, before_replacement]), default=None)

    def status_label(self) -> str:
        """Status and dates in a few words, such as "lapsed, until 2026-03-06". Empty if there are none."""
        schedule = self.schedule if self.schedule and self.schedule.kind != "state" else None
        bounded = self.valid_from or self.valid_until
        parts = [
            self.status != "active" and self.status,
            schedule and (schedule.due or self.status == "active") and schedule.in_words(),
            self.valid_from and not (schedule and schedule.until) and f"from {self.valid_from}",
            self.valid_until and not (schedule and schedule.until) and f"until {self.valid_until}",
            self.day and not (bounded or schedule) and f"date {self.day}",
            self.doubted_by and f"may be out of date, see {self.doubted_by}",
            self.replaced_on and f"ends {self.replaced_on}",
        ]
        if self.status == "replaced":
            parts[0], parts[-1] = f"replaced on {self.replaced_on}", None
        return ", ".join(part for part in parts if part)


@dataclass(frozen=True, slots=True)
class ClaimEvent:
    """One step in the history of a claim or of another version of it."""

    time: datetime
    event: str
    claim: str
    text: str


def one_of(what: str, value: str, choices: Sequence[str]) -> str:
    """The value in lower case, if it is among the choices."""
    if (chosen := value.strip().lower()) not in choices:
        raise UsageError(f"There is no {what} called {value!r}.", f"Use one of: {', '.join(choices)}.")
    return chosen


def checked_scope(scope: str) -> str:
    """The scope as it is stored."""
    kind, _, name = (part.strip() for part in scope.partition(":"))
    if kind.lower() == "project" and name:
        return f"project:{name}"
    if kind.lower() in ("global", "conversation") and not name:
        return kind.lower()
    raise UsageError(f"There is no scope called {scope!r}.", "Use global, project:NAME or conversation.")
