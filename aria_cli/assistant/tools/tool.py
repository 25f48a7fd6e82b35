"""What a tool is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from aria_cli.assistant.situation import Situation
from aria_cli.errors import AriaError
from aria_cli.search.hit import Hit

Arguments = dict[str, Any]


class RefusedError(AriaError):
    """A guard, or the user, said no."""


@dataclass(frozen=True, slots=True)
class Call:
    tool: str
    arguments: Arguments
    reason: str


@dataclass(frozen=True, slots=True)
class Observation:
    hits: list[Hit] = field(default_factory=list)
    text: str = ""  # a result that is no source, such as a sum


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    schema: dict[str, Any]
    # Takes where the outside text came from that the model had read when it chose the call.
    run: Callable[[Situation, Arguments, frozenset[str]], Observation]
    origin: str = ""  # of what it returns, unless that is the user's own words or a sum


def text_arguments(*required: str, optional: tuple[str, ...] = ()) -> dict[str, Any]:
    """The schema of arguments that are all text."""
    properties = {name: {"type": "string"} for name in (*required, *optional)}
    return {"type": "object", "properties": properties, "required": list(required)}


def ask_first(situation: Situation, action: str) -> None:
    """Go on only if the user agrees."""
    if situation.confirm is None:
        raise RefusedError(f"aria would have to ask first, and cannot ask here: {action}")
    if not situation.confirm(f"{action}\nGo ahead?"):
        raise RefusedError(f"You declined: {action}")


def users_words(situation: Situation) -> str:
    """All that the user typed in this conversation's window."""
    return "\n".join([*(said.text for said in situation.window if said.role == "user"), situation.text])


def outside_hit(situation: Situation, kind: str, source: str, text: str) -> Hit:
    """A source that is not in the store."""
    return Hit(source, kind, text, 0.0, situation.store.now(), source=source, citation=source)
