"""One dream at a time, and when the last one ended.

The lock is SQLite's own, on an empty file: it works on every platform and ends with its process. That file's
date is the time of the last dream, so a dream with nothing to do leaves the database untouched.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import apsw

from aria_cli.errors import StoreError
from aria_cli.store import items
from aria_cli.store.store import Store

_NEVER = 10 * 365 * 86_400  # 1979; some file systems cannot hold an earlier date than 1980
_EARLIEST = _NEVER + 365 * 86_400


@contextmanager
def alone(store: Store) -> Iterator[bool]:
    """Hold the lock. Gives False at once if another dream has it."""
    path = _path(store)
    try:
        # Closing any descriptor of a file drops this process's locks on it: never open one that exists.
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            os.utime(path, (_NEVER, _NEVER))
        db = apsw.Connection(str(path))
    except (OSError, apsw.Error) as error:
        raise StoreError(f"Cannot write to {path}.", "Make the file and its folder writable.") from error
    with closing(db):
        try:
            db.execute("PRAGMA journal_mode = memory; BEGIN IMMEDIATE").fetchall()
        except apsw.BusyError:
            yield False
        except apsw.Error as error:
            raise StoreError(
                f"Cannot lock {path}: {error}.", "Delete that file; it holds nothing."
            ) from error
        else:
            yield True


def note_dream(store: Store) -> None:
    os.utime(_path(store), (store.now().timestamp(),) * 2)


def last_dream(store: Store) -> datetime | None:
    """When a dream last ran to its end."""
    with suppress(FileNotFoundError):
        if (seconds := _path(store).stat().st_mtime) > _EARLIEST:
            return items.local_time(seconds)
    return None


def _path(store: Store) -> Path:
    return store.home.database.with_name(f"{store.home.database.name}.dream")
