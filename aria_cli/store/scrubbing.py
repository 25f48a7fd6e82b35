"""Takes deleted text out of the file's bytes, by rewriting the file and emptying its log."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import apsw

from aria_cli.errors import StoreError
from aria_cli.store import index, locks
from aria_cli.store.connection import BUSY_TIMEOUT_S
from aria_cli.store.migrating import safety_copy
from aria_cli.store.store import Store

# Holds the next step of a scrub, so that one that was killed or blocked is finished by the next command.
_STEP = "scrub_step"
_LOCK = "forget"
_BRIEF_WAIT_S = 0.5


@contextmanager
def alone(store: Store) -> Iterator[None]:
    """Wait for any other erasure, and keep other commands from taking this one's scrub for a killed one."""
    with locks.held(store, _LOCK, wait_s=BUSY_TIMEOUT_S) as held:
        if not held:
            raise StoreError("Another aria is still forgetting something.", "Let it finish, then try again.")
        yield


def schedule(store: Store) -> None:
    """Note that the file must be scrubbed, in the transaction that deletes the text."""
    store.set_meta(_STEP, "rewrite")


def scrub(store: Store, *, wait_s: float) -> None:
    """Do what is left of a scheduled scrub. Readers of the old bytes get `wait_s` to finish."""
    step = store.get_meta(_STEP)
    if step == "rewrite":
        _rewrite(store)
    if step is not None:
        _truncate_log(store, wait_s)
        store.set_meta(_STEP, None)


def resume(store: Store) -> None:
    """Finish a scrub that was killed or blocked. If that fails again the store is still usable."""
    if store.get_meta(_STEP) is None:
        return
    try:
        with locks.held(store, _LOCK) as held:
            if held:
                scrub(store, wait_s=_BRIEF_WAIT_S)
    except StoreError as error:
        store.listener.notice(str(error))


def _rewrite(store: Store) -> None:
    # secure_delete zeroes freed cells, but not the stale copies that moving cells between pages leaves.
    try:
        if shutil.disk_usage(store.home.database.parent).free < store.size_bytes():
            raise StoreError("The disk is too full.")  # trying would fill it for every other program too
        with store.write():
            index.optimise(store)
        store.run("VACUUM")
    except StoreError as error:
        with suppress(StoreError, apsw.Error):
            _truncate_log(store, _BRIEF_WAIT_S)  # gives back the space of the unfinished copy
        raise StoreError(
            "The text is forgotten, and no command finds it. But traces may remain in the file's bytes"
            f" until it is rewritten, which failed: {error.cause}",
            f"That needs {2 * store.size_bytes() / 1e6:,.1f} MB of free space."
            " Once there is room, the next aria command finishes it.",
        ) from error
    safety_copy(store.home.database).unlink(missing_ok=True)
    store.set_meta(_STEP, "truncate")


def _truncate_log(store: Store, wait_s: float) -> None:
    deadline = time.monotonic() + wait_s
    store.db.set_busy_timeout(200)  # short tries: a waiting checkpoint holds up every writer
    try:
        while True:
            try:
                store.db.wal_checkpoint(mode=apsw.SQLITE_CHECKPOINT_TRUNCATE)
            except apsw.BusyError as error:
                if time.monotonic() > deadline:
                    raise StoreError(
                        "The text is forgotten, but its bytes stay while another program reads the file.",
                        "Close that program. The next aria command then removes them.",
                    ) from error
                time.sleep(0.05)
            else:
                return
    finally:
        store.db.set_busy_timeout(BUSY_TIMEOUT_S * 1000)
