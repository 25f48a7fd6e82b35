"""The one writer of output files.

A file is whole or absent, only its owner can read it, and it replaces nothing that aria did not write.
"""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from aria_cli.errors import AriaError, UsageError
from aria_cli.store.store import Store


@contextmanager
def private_file(
    store: Store, path: Path, *, replaces: Callable[[Path], bool], force: bool
) -> Iterator[Path]:
    """An empty file to fill, which then takes the path. `replaces` knows an earlier one of its kind."""
    target, draft = Path(os.path.realpath(path)), None
    try:
        _check(store, target, replaces, force)
        if target.parent == store.home.database.resolve().parent:
            store.listener.notice(
                f"{target.name} lies beside the database, and `aria forget` does not reach it."
            )
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".aria-", suffix=".partial")
        os.close(descriptor)
        yield (draft := Path(name))
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        _check(store, target, replaces, force)  # a file may have come while this one was written
        draft.replace(target)
    except OSError as error:
        raise AriaError(
            f"Cannot write {path}: {error.strerror}.",
            "Check that the folder exists, is writable and has room.",
        ) from error
    finally:
        if draft:
            draft.unlink(missing_ok=True)


def _check(store: Store, target: Path, replaces: Callable[[Path], bool], force: bool) -> None:
    database = store.home.database.resolve()
    own = [store.home.config.resolve(), *(Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm"))]
    if target in own or (target.exists() and any(file.exists() and target.samefile(file) for file in own)):
        raise UsageError(f"{target} is one of the files that aria is using.", "Name another file.")
    if target.exists() and not target.is_file():
        raise UsageError(f"{target} is not a file.", "Give the name of the file to write.")
    if target.exists() and target.stat().st_size and not (force or replaces(target)):
        raise UsageError(f"{target} exists and holds something else.", "Name another file, or add --force.")
