"""What a model can do and what its server refuses, remembered from one command to the next."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Protocol

from aria_cli.errors import StoreError


@dataclass(frozen=True, slots=True)
class Traits:
    revision: str = ""  # of the model that these are true of
    thinks: bool | None = None  # whether thinking takes up part of the token limit; None if nobody says
    think: bool | str = False  # what to ask Ollama for: none, some, or a level such as "low"
    context_tokens: int | None = None  # the most that the model was trained for
    reply_tokens: int | None = None  # the highest token limit that the server accepts
    rejected: list[str] = field(default_factory=list)  # the parameters to leave out of a request


class State(Protocol):
    """Somewhere to keep small values between commands, such as the store."""

    def get_meta(self, name: str) -> Any: ...

    def set_meta(self, name: str, value: str | float | None) -> None: ...


class TraitsRecord:
    """The place of one model's traits in the state. Without a state nothing is kept."""

    def __init__(self, state: State | None, url: str, model: str) -> None:
        self._state = state
        digest = hashlib.blake2b(f"{url} {model}".encode(errors="replace"), digest_size=8)
        self._name = f"traits_{digest.hexdigest()}"

    def read(self) -> Traits | None:
        kept = self._state and self._state.get_meta(self._name)
        try:
            return Traits(**json.loads(kept)) if kept else None
        except (ValueError, TypeError):  # written by another version of aria
            return None

    def write(self, traits: Traits | None) -> None:
        """Keep the traits, or with None drop them."""
        if self._state:
            with suppress(StoreError):  # a store that cannot be written to only means asking again
                self._state.set_meta(self._name, json.dumps(asdict(traits)) if traits else None)
