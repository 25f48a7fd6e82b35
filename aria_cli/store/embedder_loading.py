"""Gets the embedding model. When it cannot be had, the user hears so once and is not kept waiting again."""

import time
from contextlib import suppress

from aria_cli.errors import StoreError
from aria_cli.models.embedding import loading
from aria_cli.models.embedding.embedder import Choice, Embedder, EmbeddingError
from aria_cli.store.database import Database

NOTICEABLE_S = 0.5  # a failure quicker than this costs so little that every command may try again
PATIENCE = 200  # after a slower one, commands go without the model this many times as long as it took
LONGEST_REST_S = 3_600
SHORTEST_REST_S = 5  # within one process

_TOLD = "embedder_notice"
_REST = "embedder_rest"


class EmbedderLoader:
    def __init__(self, store: Database, choice: Choice) -> None:
        self._store = store
        self._choice = choice
        self._retry_at = 0.0
        self.loaded: Embedder | None = None

    def model(self) -> Embedder | None:
        """The model, or None while it cannot be had."""
        if self.loaded is None and time.monotonic() >= self._retry_at and not self._resting():
            started = time.monotonic()
            try:
                self.required()
            except EmbeddingError as error:
                self.failed(error, time.monotonic() - started)
        return self.loaded

    def required(self) -> Embedder:
        """The model, however recently it failed. Raises `EmbeddingError`."""
        if self.loaded is None:
            self.loaded = loading.load(self._choice, self._store.settings.embedding.url, self._store.listener)
            if self._store.get_meta(_TOLD):
                self._keep(_TOLD, None)
                self._keep(_REST, None)
        return self.loaded

    def failed(self, error: EmbeddingError, took_s: float = 0.0) -> None:
        """Go on without the model for a while."""
        self.loaded = None
        self._retry_at = time.monotonic() + SHORTEST_REST_S
        if took_s > NOTICEABLE_S:
            until = self._store.now().timestamp() + min(took_s * PATIENCE, LONGEST_REST_S)
            self._keep(_REST, f"{until} {self._choice.model}")
        if self._store.get_meta(_TOLD) != error.cause:
            self._keep(_TOLD, error.cause)
            self._store.listener.advise(f"{error.cause} Recall uses keywords for now.", error.remedy)

    def _resting(self) -> bool:
        until, _, model = (self._store.get_meta(_REST) or "0").partition(" ")
        left_s = float(until) - self._store.now().timestamp()
        if model != self._choice.model or not 0 < left_s <= LONGEST_REST_S:
            return False
        return self._choice.backend == "ollama" or not loading.is_at_hand(self._choice)

    def _keep(self, name: str, value: str | None) -> None:
        with suppress(StoreError):  # a file that cannot be written can still be searched
            self._store.set_meta(name, value)
