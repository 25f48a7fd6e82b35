"""What the user asks to forget, and one thing that this reaches."""

from dataclasses import dataclass
from datetime import date
from typing import Literal


@dataclass(frozen=True, slots=True)
class Request:
    """What was asked for. The scopes narrow the words, or without words take all that is in them."""

    ids: tuple[str, ...] = ()
    words: str | None = None
    conversation: str | None = None
    collection: str | None = None
    before: date | None = None


@dataclass(frozen=True, slots=True)
class ErasureEntry:
    """One thing that goes whole ("erase"), or loses `text` and keeps the rest ("cut")."""

    id: str
    kind: str
    action: Literal["erase", "cut"]
    text: str
