"""Opening and closing."""

import os
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal, Self

from aria_cli.config import file
from aria_cli.config.home import find_home
from aria_cli.listener import Listener
from aria_cli.store import index, scrubbing
from aria_cli.store.database import Clock
from aria_cli.store.store import Store

Day = date | str | None  # a string may be "2026-03-04", "Friday" or "last month"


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
        store = Store(found, file.load(found.config), clock or _now, listener or Listener())
        scrubbing.resume(store)
        index.catch_up(store)
        return cls(store)

    @property
    def path(self) -> Path:
        """The database file."""
        return self._store.home.database

    def close(self) -> None:
        """Close the store. Leaving a `with` block does the same."""
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _day(
        self, day: Day, prefer: Literal["past", "future"] = "past", *, last: bool = False
    ) -> date | None:
        """The day meant. Of a period such as "March" it is the first day, or the `last`."""
        if not isinstance(day, str):
            return day and date(day.year, day.month, day.day)  # a datetime is a date too
        from aria_cli.language.dates import parse_period

        period = parse_period(day, self._store.today(), prefer=prefer)
        return period.last if last else period.first


def _now() -> datetime:
    return datetime.now(UTC)
