"""One dream at a time, and when the last one ended.

The date of the lock's file is the time of the last dream, so a dream with nothing to do leaves the database
untouched.
"""

import os
from contextlib import AbstractContextManager, suppress
from datetime import datetime

from aria_cli.store import items, locks
from aria_cli.store.store import Store

_JOB = "dream"
_EARLIEST = locks.CREATED + 365 * 86_400


def alone(store: Store) -> AbstractContextManager[bool]:
    """Hold the lock. Gives False at once if another dream has it."""
    return locks.held(store, _JOB)


def note_dream(store: Store) -> None:
    os.utime(locks.path_of(store, _JOB), (store.now().timestamp(),) * 2)


def last_dream(store: Store) -> datetime | None:
    """When a dream last ran to its end."""
    with suppress(FileNotFoundError):
        if (seconds := locks.path_of(store, _JOB).stat().st_mtime) > _EARLIEST:
            return items.local_time(seconds)
    return None
