"""Brings a file to the current format.

Migration N is the folder `migrations/000N`. Its scripts run in name order and commit together with
`PRAGMA user_version = N`. A released migration never changes.
"""

from pathlib import Path

import apsw

from aria_cli.errors import StoreError

APPLICATION_ID = 0x61726961  # "aria"
MIGRATIONS = Path(__file__).with_name("migrations")


def current_version() -> int:
    """The format this release writes."""
    return max(int(folder.name) for folder in MIGRATIONS.iterdir() if folder.name.isdigit())


def check_format(db: apsw.Connection, path: Path) -> int:
    """The file's version. Refuses, without writing, a file that is not aria's or is too new."""
    application, version, tables = db.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    ).get
    if version > current_version():
        raise StoreError(
            f"{path} was written by a newer aria (format {version}; this one reads {current_version()}).",
            "Upgrade aria. The file was not changed.",
        )
    if application != APPLICATION_ID and tables:
        raise StoreError(
            f"{path} is a database of another program.", "Move it away, or set ARIA_HOME to another folder."
        )
    return int(version)


def migrate(db: apsw.Connection, path: Path, version: int) -> None:
    """Apply what is missing. An existing file is copied first; the copy goes once the result is sound."""
    copy = safety_copy(path)
    if version and not copy.exists():
        copy.touch(mode=0o600)
        db.execute("VACUUM INTO ?", (str(copy),))
    try:
        for number in range(version + 1, current_version() + 1):
            _apply(db, number)
    except (apsw.SQLError, apsw.ConstraintError) as error:
        copy.unlink(missing_ok=True)
        raise StoreError(
            f"{path} could not be upgraded ({error}).", "Nothing was lost. Use the aria that wrote it."
        ) from error
    if version and db.pragma("integrity_check") != "ok":
        raise StoreError(f"{path} failed its check after an upgrade.", f"Replace it with the copy {copy}.")
    copy.unlink(missing_ok=True)


def _apply(db: apsw.Connection, number: int) -> None:
    db.execute("BEGIN IMMEDIATE")
    try:
        if db.pragma("user_version") < number:  # another process may have been first
            for script in sorted((MIGRATIONS / f"{number:04}").glob("*.sql")):
                db.execute(script.read_text(encoding="utf-8")).fetchall()
            db.pragma("application_id", APPLICATION_ID)
            db.pragma("user_version", number)
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def safety_copy(path: Path) -> Path:
    """Where the file is copied to before a migration."""
    return path.with_name(f"{path.name}.before-upgrade")
