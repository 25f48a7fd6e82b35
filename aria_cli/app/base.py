"""Opening and closing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal, Self

from aria_cli.config import file
from aria_cli.config.home import find_home
from aria_cli.devices import keys
from aria_cli.listener import Listener
from aria_cli.store import index, scrubbing
from aria_cli.store.database import Clock
from aria_cli.store.store import Store

Day = date | str | None  # a string may be "2026-03-04", "Friday" or "last month"


class Base:
    """What every part of `Aria` shares: one open store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._is_open = True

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
        opened = cls(store)
        opened.keep_up()
        return opened

    @property
    def path(self) -> Path:
        """The database file."""
        return self._store.home.database

    def close(self) -> None:
        """Pass what has changed on to the other devices, and close. Leaving a `with` block does the same."""
        try:
            self.keep_up(look=False)
        finally:
            self._is_open = False
            self._store.close()

    def keep_up(self, *, look: bool = True) -> None:
        """Exchange with the other devices if something has changed here or, with `look`, has arrived.

        It does not wait for a slow folder. Opening and closing do this, so only a long run needs to.
        """
        if self._is_open and keys.path_of(self._store).exists():
            from aria_cli.devices import automatic

            automatic.keep_up(self._store, look=look)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        if raised is KeyboardInterrupt:  # the next command passes the changes on
            self._is_open = False
        self.close()

    @contextmanager
    def _exchanging(self, *, dry_run: bool) -> Iterator[None]:
        """Exchange before and after a job that may wait for the folder."""
        if dry_run or not keys.path_of(self._store).exists():
            yield
            return
        from aria_cli.devices import automatic
        from aria_cli.store import tracking

        done = automatic.exchange(self._store)
        yield
        if done and done.reached and tracking.is_unsent(self._store):
            automatic.exchange(self._store)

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
