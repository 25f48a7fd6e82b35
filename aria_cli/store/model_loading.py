"""Gets a local model. When one cannot be had, the user hears so once and is not kept waiting."""

import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Generic, TypeVar

from aria_cli.errors import AriaError, StoreError
from aria_cli.models.embedding import loading as embedders
from aria_cli.models.embedding.embedder import Choice, Embedder
from aria_cli.store.database import Database

NOTICEABLE_S = 0.5  # a failure quicker than this costs so little that every command may try again
PATIENCE = 200  # after a slower one, commands go without the model this many times as long as it took
LONGEST_REST_S = 3_600
SHORTEST_REST_S = 5  # within one process

_Model = TypeVar("_Model")


class Loader(ABC, Generic[_Model]):
    role: str
    meanwhile: str  # what aria does without the model

    def __init__(self, store: Database, name: str) -> None:
        self._store = store
        self._name = name
        self._told, self._rest = f"{self.role}_notice", f"{self.role}_rest"
        self._retry_at = 0.0
        self.loaded: _Model | None = None

    def model(self) -> _Model | None:
        """The model, or None while it cannot be had."""
        if self.loaded is None and time.monotonic() >= self._retry_at and not self._resting():
            started = time.monotonic()
            try:
                self.required()
            except StoreError:
                raise
            except AriaError as error:
                self.failed(error, time.monotonic() - started)
        return self.loaded

    def required(self) -> _Model:
        """The model, however recently it failed. Raises if it cannot be had."""
        if self.loaded is None:
            self.loaded = self._load()
            if self._store.get_meta(self._told):
                self._keep(self._told, None)
                self._keep(self._rest, None)
        return self.loaded

    def failed(self, error: AriaError, took_s: float = 0.0) -> None:
        """Go on without the model for a while."""
        self.loaded = None
        self._retry_at = time.monotonic() + SHORTEST_REST_S
        if took_s > NOTICEABLE_S:
            until = self._store.now().timestamp() + min(took_s * PATIENCE, LONGEST_REST_S)
            self._keep(self._rest, f"{until} {self._name}")
        if self._store.get_meta(self._told) != error.cause:
            self._keep(self._told, error.cause)
            self._store.listener.advise(f"{error.cause} {self.meanwhile}", error.remedy)

    @abstractmethod
    def _load(self) -> _Model: ...

    @abstractmethod
    def _needs_network(self) -> bool: ...

    def _resting(self) -> bool:
        until, _, name = (self._store.get_meta(self._rest) or "0").partition(" ")
        left_s = float(until) - self._store.now().timestamp()
        return name == self._name and 0 < left_s <= LONGEST_REST_S and self._needs_network()

    def _keep(self, name: str, value: str | None) -> None:
        with suppress(StoreError):  # a file that cannot be written can still be searched
            self._store.set_meta(name, value)


class EmbedderLoader(Loader[Embedder]):
    role = "embedder"
    meanwhile = "Recall uses keywords for now."

    def __init__(self, store: Database, choice: Choice) -> None:
        super().__init__(store, choice.model)
        self._choice = choice

    def _load(self) -> Embedder:
        return embedders.load(self._choice, self._store.settings.embedding.url, self._store.listener)

    def _needs_network(self) -> bool:
        return self._choice.backend == "ollama" or not embedders.is_at_hand(self._choice)
