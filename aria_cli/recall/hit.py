"""A hit: one recalled item."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Hit:
    id: str
    kind: str
    text: str
    score: float
    time: datetime
    source: str | None = None
    source_id: str | None = None
    page: int | None = None
    role: str | None = None
    citation: str = ""
