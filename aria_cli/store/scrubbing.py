"""Takes forgotten text out of the file's bytes: deletes what is left, rewrites the file and empties its log.

The next step is kept in the file, so a scrub that was killed or blocked is finished by the next command.
"""

import json
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import apsw

from aria_cli.errors import StoreError
from aria_cli.store import index, items, locks, undo_log
from aria_cli.store.connection import BUSY_TIMEOUT_S
from aria_cli.store.database import SCRUB_STEP
from aria_cli.store.migrating import safety_copy
from aria_cli.store.store import Store

_TO_DELETE = "scrub_items"
_DELETED_AT_ONCE = 25_000
_WRITERS_TURN_S = 0.11  # a waiting writer tries again every tenth of a second
_LOCK = "forget"
_BRIEF_WAIT_S = 0.5


@contextmanager
def alone(store: Store) -> Iterator[None]:
    """Wait for any other erasure, and keep other commands from taking this one's scrub for a killed one."""
    with locks.held(store, _LOCK, wait_s=BUSY_TIMEOUT_S) as held:
        if not held:
            raise StoreError("Another aria is still forgetting something.", "Let it finish, then try again.")
        yield


def schedule(store: Store, keys: Iterable[int] = ()) -> None:
    """Note that the file must be scrubbed, within `store.write()`. These items are hidden until it is."""
    if waiting := sorted({*_to_delete(store), *keys}):
        items.hide_for_good(store, waiting)
        store.set_meta(_TO_DELETE, json.dumps(waiting))
    undo_log.drop_orphans(store)
    store.set_meta(SCRUB_STEP, "rewrite")


def scrub(store: Store, *, wait_s: float) -> None:
    """Do what is left of a scheduled scrub. Readers of the old bytes get `wait_s` to finish."""
    step = store.get_meta(SCRUB_STEP)
    if step == "rewrite":
        _rewrite(store)
    if step is not None:
        _truncate_log(store, wait_s)
        store.set_meta(SCRUB_STEP, None)


def resume(store: Store) -> None:
    """Finish a scrub that was killed or blocked. If that fails again the store is still usable."""
    if store.get_meta(SCRUB_STEP) is None:
        return
    try:
        with locks.held(store, _LOCK) as held:
            if held:
                scrub(store, wait_s=_BRIEF_WAIT_S)
    except StoreError as error:
        store.listener.notice(str(error))


def is_deleting(store: Store) -> bool:
    """Whether forgotten items are still there, hidden."""
    return store.get_meta(_TO_DELETE) is not None


def _rewrite(store: Store) -> None:
    # secure_delete zeroes freed cells, but not the stale copies that moving cells between pages leaves.
    try:
        _delete(store)
        if shutil.disk_usage(store.home.database.parent).free < store.size_bytes():
            raise StoreError("The disk is too full.")  # trying would fill it for every other program too
        with store.write():
            index.optimise(store)
        store.run("VACUUM")
    except StoreError as error:
        with suppress(StoreError, apsw.Error):
            _truncate_log(store, _BRIEF_WAIT_S)  # gives back the space of the unfinished copy
        raise StoreError(
            "The text is forgotten, and is never recalled. But it may remain in the file's bytes"
            f" until it is rewritten, which failed: {error.cause}",
            f"That needs {2 * store.size_bytes() / 1e6:,.1f} MB of free space."
            " Once there is room, the next aria command finishes it.",
        ) from error
    safety_copy(store.home.database).unlink(missing_ok=True)
    store.set_meta(SCRUB_STEP, "truncate")


def _to_delete(store: Store) -> list[int]:
    return list(json.loads(store.get_meta(_TO_DELETE) or "[]"))


def _delete(store: Store) -> None:
    """Delete the hidden items in short transactions, between which other writers get their turn."""
    if not (keys := _to_delete(store)):
        return
    with store.without_cascades():
        while keys:
            time.sleep(_WRITERS_TURN_S)
            batch, keys = keys[:_DELETED_AT_ONCE], keys[_DELETED_AT_ONCE:]
            with store.write(), index.dropping(store, batch):
                items.delete_by_table(store, batch)
                store.set_meta(_TO_DELETE, json.dumps(keys) if keys else None)
    time.sleep(_WRITERS_TURN_S)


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
