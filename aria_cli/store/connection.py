"""Opens the SQLite file, and puts its failures into plain words."""

import os
import time
from importlib.util import find_spec
from pathlib import Path

import apsw

from aria_cli.errors import StoreError
from aria_cli.store.migrating import check_format, current_version, migrate

BUSY_TIMEOUT_S = 120


def connect(path: Path) -> apsw.Connection:
    """A connection to the file in the current format. A new file is readable by its owner only."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            _create(path)
        elif path.stat().st_size == 1:  # SQLite would take it for an empty file and overwrite it
            raise apsw.NotADBError("file is not a database")
    except OSError as error:
        raise StoreError(
            f"Cannot create {path}: {error.strerror}.", "Set ARIA_HOME to a folder you can write to."
        ) from error
    db = apsw.Connection(str(path))
    try:
        db.set_busy_timeout(BUSY_TIMEOUT_S * 1000)
        _load_sqlite_vec(db)
        version = check_format(db, path)
        db.execute("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON").fetchall()
        _use_wal(db)
        if version < current_version():
            migrate(db, path, version)
    except BaseException:
        db.close()
        raise
    return db


def explain(error: BaseException, path: Path) -> StoreError | None:
    """The error to show for a failure of the file or the disk. None for anything else, such as a bug."""
    match error:
        case apsw.FullError():
            return StoreError(f"The disk that holds {path} is full.", "Free some space and try again.")
        case apsw.ReadOnlyError() | apsw.CantOpenError() | apsw.PermissionsError():
            return StoreError(
                f"Cannot write to {path}.",
                "Make the file and its folder writable, or set ARIA_HOME to another folder.",
            )
        case apsw.CorruptError() | apsw.NotADBError():
            return StoreError(
                f"{path} is damaged or is not a database ({error}).",
                "It was left as it is. Move it away, and put a copy made by `aria backup` in its place.",
            )
        case apsw.IOError():
            return StoreError(
                f"The disk refused to read or write {path}.",
                "Check that it is connected and not full, then try again.",
            )
        case apsw.BusyError():
            return StoreError(
                f"Another program has held {path} for over {BUSY_TIMEOUT_S} seconds.",
                "Let it finish, then try again.",
            )
    return None


def _create(path: Path) -> None:
    # Closing any descriptor of a file drops the process's SQLite locks on it: never open one that exists.
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except FileExistsError:
        return


def _load_sqlite_vec(db: apsw.Connection) -> None:
    # Importing the package would import numpy, so find the extension beside it instead.
    package = find_spec("sqlite_vec")
    if package is None or package.origin is None:
        raise StoreError("The sqlite-vec package is missing.", "Install aria again.")
    db.enable_load_extension(True)
    db.load_extension(str(Path(package.origin).with_name("vec0")))
    db.enable_load_extension(False)


def _use_wal(db: apsw.Connection) -> None:
    # The first switch to WAL reports busy at once, whatever the timeout, if another process is opening too.
    deadline = time.monotonic() + BUSY_TIMEOUT_S
    while True:
        try:
            db.pragma("journal_mode", "wal")
        except apsw.BusyError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
