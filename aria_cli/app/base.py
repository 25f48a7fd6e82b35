"""Opening and closing."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from aria_cli.config import file
from aria_cli.config.home import find_home
from aria_cli.listener import Listener
from aria_cli.store.store import Clock, Store


class Base:
    """What every part of `Aria` shares: one open store."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @classmethod
    def open(
        cls,
        home: str | os.PathLike[str] | None = None,
        *,
        clock: Clock | None = None,
        listener: Listener | None = None,
    ) -> Self:
        """Open the store in `home`, creating it if need be. `clock()` returns an aware datetime."""
        found = find_home(home)
        return cls(Store(found, file.load(found.config), clock or _now, listener or Listener()))

    @property
    def path(self) -> Path:
        """The database file."""
        return self._store.home.database

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _now() -> datetime:
    return datetime.now(UTC)
