"""A consistent copy of the database, made while it is in use."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import apsw

from aria_cli.errors import AriaError, UsageError
from aria_cli.store.destination import private_file
from aria_cli.store.migrating import APPLICATION_ID
from aria_cli.store.store import Store

_APPLICATION_ID_AT = slice(68, 72)  # in SQLite's file header


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    bytes: int


def backup(store: Store, path: Path, *, force: bool = False) -> Backup:
    """Copy one moment of the store to a single file, which is checked before it replaces an older copy."""
    with private_file(store, path, replaces=_is_aria_database, force=force) as draft:
        if Path(f"{path.resolve()}-wal").exists():  # SQLite would apply that log to the new file
            raise UsageError(f"{path} is a database that is in use.", "Name another file.")
        try:
            # Unlike a copy of the pages, this leaves behind the remains of anything deleted.
            store.db.execute("VACUUM INTO ?", (str(draft),))
            with closing(apsw.Connection(str(draft))) as copy:
                verdict = copy.pragma("quick_check")
        except (apsw.FullError, apsw.IOError, apsw.CantOpenError) as error:
            raise AriaError(f"Cannot write {path}: {error}.", "Check that its disk has room.") from error
        except apsw.CorruptError:
            verdict = "damaged"
        if verdict != "ok":
            raise AriaError(f"The copy failed its check, so {path} was left as it was.", "Run: aria doctor")
    return Backup(path, path.stat().st_size)


def _is_aria_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(100)[_APPLICATION_ID_AT] == APPLICATION_ID.to_bytes(4)
