"""Locks between processes, for a job that only one may do at a time.

A lock is SQLite's own, on an empty file beside the store: it works anywhere and ends with its process.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import apsw

from aria_cli.errors import StoreError
from aria_cli.store.store import Store

CREATED = 10 * 365 * 86_400  # a new file's date: 1979. Some file systems cannot hold one before 1980


def path_of(store: Store, job: str) -> Path:
    return store.home.database.with_name(f"{store.home.database.name}.{job}")


@contextmanager
def held(store: Store, job: str, *, wait_s: float = 0) -> Iterator[bool]:
    """Hold a job's lock. Gives False if another process still has it after `wait_s`."""
    path = path_of(store, job)
    try:
        # Closing any descriptor of a file drops this process's locks on it: never open one that exists.
        with suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
            os.utime(path, (CREATED, CREATED))
        db = apsw.Connection(str(path))
    except (OSError, apsw.Error) as error:
        raise StoreError(f"Cannot write to {path}.", "Make the file and its folder writable.") from error
    with closing(db):
        db.set_busy_timeout(int(wait_s * 1000))
        try:
            db.execute("PRAGMA journal_mode = memory; BEGIN IMMEDIATE").fetchall()
        except apsw.BusyError:
            is_held = False
        except apsw.Error as error:
            raise StoreError(
                f"Cannot lock {path}: {error}.", "Delete that file; it holds nothing."
            ) from error
        else:
            is_held = True
        yield is_held
