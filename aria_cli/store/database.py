"""One open file: the connection, with the clock, settings and listener that go with it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

import apsw

from aria_cli.config.home import Home
from aria_cli.config.settings import Settings
from aria_cli.listener import Listener
from aria_cli.store.connection import connect, explain

Clock = Callable[[], datetime]
Parameters = Sequence[Any] | Mapping[str, Any]

SCRUB_STEP = "scrub_step"  # in `meta` while forgotten text has yet to leave the file: see `scrubbing`


class Database:
    """Statements and transactions on one file. Use one from one thread at a time."""

    def __init__(self, home: Home, settings: Settings, clock: Clock, listener: Listener) -> None:
        self.home = home
        self.settings = settings
        self.clock = clock
        self.listener = listener
        with self._explained():
            self.db = connect(home.database)

    def close(self) -> None:
        self.db.close()

    def now(self) -> datetime:
        """The clock's time, in the user's zone."""
        return self.clock().astimezone()

    def today(self) -> date:
        """The user's day, which need not be the UTC day."""
        return self.now().date()

    def run(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Execute a statement and return all its rows."""
        try:
            return self.db.execute(sql, parameters).fetchall()
        except apsw.Error as error:
            raise explain(error, self.home.database) or error from error

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in self.run(sql, parameters)]

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(sql, parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def write(self) -> Iterator[None]:
        """A write transaction, or part of the one under way. Never embed or call a model inside."""
        # A deferred transaction that later writes fails at once when another process is writing.
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def read(self) -> Iterator[None]:
        """One snapshot for several queries. Keep it short: forgetting waits for readers."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def without_cascades(self) -> Iterator[None]:
        """Leave it to the caller to delete what refers to a deleted row. Enter it outside a transaction."""
        self.run("PRAGMA foreign_keys = OFF")
        try:
            yield
        finally:
            self.run("PRAGMA foreign_keys = ON")

    def size_bytes(self) -> int:
        return int(self.value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))

    def damage(self) -> list[str]:
        """What SQLite finds wrong with the file. Reads all of it."""
        found = [line for line in self.column("PRAGMA integrity_check(5)") if line != "ok"]
        return found + [
            f"a row of {table} has lost its item" for table in self.column("PRAGMA foreign_key_check")
        ]

    def get_meta(self, name: str) -> Any:
        """A small piece of state that is not the user's text."""
        return self.value("SELECT value FROM meta WHERE name = ?", (name,))

    def set_meta(self, name: str, value: str | float | bytes | None) -> None:
        """Keep a piece of state, or drop it with None."""
        if value is None:
            self.run("DELETE FROM meta WHERE name = ?", (name,))
        else:
            self.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._explained():
            if self.db.in_transaction:
                with self.db:  # a savepoint
                    yield
                return
            try:
                self.db.execute(begin)
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except apsw.Error as error:
            raise explain(error, self.home.database) or error from error
