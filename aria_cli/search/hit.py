"""A hit: one recalled item."""

from dataclasses import dataclass, field
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class Hit:
    id: str
    kind: str
    text: str
    score: float
    time: datetime
    source: str | None = None  # the file, address or conversation it is from
    source_id: str | None = None  # a message's id in the log it was imported from
    page: int | None = None
    role: str | None = None
    citation: str = ""  # where it is from, for a person: "lease.pdf, page 3"
    thread: str | None = None  # the id of its conversation or document
    status: str | None = None  # of a claim, or of the outdated claim that a message states
    standing: str = ""  # that status and its dates, for a person: "replaced on 2026-03-05"
    valid_from: date | None = None
    valid_until: date | None = None
    day: date | None = None  # what a "tomorrow" or "yesterday" in the text meant
    signals: dict[str, float] = field(default_factory=dict, hash=False)  # these add up to the score
    line: int | None = None  # on which a chunk starts in its Markdown or text file
