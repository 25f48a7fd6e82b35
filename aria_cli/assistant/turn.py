"""A turn: one message, its answer, and how the answer came about."""

from dataclasses import dataclass, field
from typing import Any

from aria_cli.search.hit import Hit


@dataclass(frozen=True, slots=True)
class Step:
    """One call of a tool."""

    tool: str
    arguments: dict[str, Any]
    reason: str
    outcome: str = "ok"  # or empty, off-topic, failed, refused, blocked
    problem: str = ""  # why it failed, or was refused or blocked
    retry: bool = False


@dataclass(frozen=True, slots=True)
class Budget:
    """In tokens: the prompt's estimated size, the limit on the answer, and the context that holds both."""

    prompt: int
    answer: int
    context: int


@dataclass(frozen=True, slots=True)
class Offer:
    """A proposal that this message raised. Settle it with `Aria.accept` or `Aria.reject`."""

    id: str
    text: str
    notice: str  # the question to put to the user


@dataclass(frozen=True, slots=True)
class Turn:
    answer: str
    route: str
    sources: list[Hit] = field(default_factory=list)  # the answer's [1] is the first
    steps: list[Step] = field(default_factory=list)
    model: str | None = None
    notices: list[str] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    conversation: str | None = None
    complete: bool = True
    budget: Budget | None = None
    timings: dict[str, float] = field(default_factory=dict)  # in seconds
    needs_model: bool = False  # the work takes a chat model, and none did it
    answered: bool = True  # false if aria says that it has no answer, even if it shows the closest text
