"""A claim: one thing the user said is so."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Claim:
    id: str
    text: str
    type: str = "fact"
    scope: str = "global"
    authority: str = "explicit"
    importance: str = "medium"
    status: str = "active"
    valid_from: date | None = None
    valid_until: date | None = None
    uses: int = 0
    replaced_by: str | None = None
