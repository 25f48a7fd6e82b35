"""What `sync` keeps track of: the folders and files that were imported, and each file as last read."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from aria_cli.store.store import Store

Standing = Literal["ordinary", "pinned", "catalogue"]


class Root(NamedTuple):
    """A folder or file named in an import. None takes the value of the folder around it."""

    path: str
    folder: bool
    collection: str | None = None
    standing: Standing | None = None
    encoding: str | None = None  # "" to have it guessed

    def over(self, earlier: "Root | None") -> "Root":
        """This root, keeping what an earlier import set and this one did not."""
        if earlier is None:
            return self
        collection = earlier.collection if self.collection is None else self.collection
        encoding = earlier.encoding if self.encoding is None else self.encoding
        return self._replace(
            collection=collection, standing=self.standing or earlier.standing, encoding=encoding
        )


class Tracked(NamedTuple):
    """A file as last read, with how its document is filed."""

    stamp: str
    digest: str  # of the bytes, or "". The document's own may be that of another device's copy
    document: int | None
    records: int
    collection: str | None
    pinned: bool
    catalogue: bool
    reader: int | None
    encoding: str | None


def shown(path: str) -> str:
    """A path as text that can be stored and printed, even if its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def origin_of(path: str) -> str:
    return f"file:{shown(path)}"


def is_within(path: str, folder: str) -> bool:
    """Whether the path is the folder or lies below it."""
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def upwards(path: str) -> Iterator[str]:
    """The path, then each folder above it."""
    yield path
    yield from map(str, Path(path).parents)


def stamp_of(status: os.stat_result) -> str:
    """What changes whenever a file does."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def settled_stamp(status: os.stat_result) -> str:
    """The stamp to record. It matches nothing while another edit could fall in the same clock tick."""
    changed_ns = max(status.st_mtime_ns, status.st_ctime_ns)
    tick_ns = 2_000_000_000 if changed_ns % 10_000_000 == 0 else 20_000_000
    return "" if 0 <= time.time_ns() - changed_ns < tick_ns else stamp_of(status)


def listed(store: Store) -> dict[str, Root]:
    """Every root by its path, a folder before what lies in it."""
    rows = store.run("SELECT path, folder, collection, standing, encoding FROM roots ORDER BY path")
    return {os.fsdecode(row[0]): Root(os.fsdecode(row[0]), bool(row[1]), *row[2:]) for row in rows}


def save(store: Store, root: Root) -> None:
    """Follow a root from now on."""
    with store.write():
        store.run("INSERT OR REPLACE INTO roots VALUES (?, ?, ?, ?, ?)", (os.fsencode(root.path), *root[1:]))


def drop(store: Store, path: str) -> None:
    """Stop following a root or a file."""
    with store.write():
        store.run("DELETE FROM roots WHERE path = ?", [os.fsencode(path)])
        store.run("DELETE FROM files WHERE path = ?", [os.fsencode(path)])


def drop_within(store: Store, folder: str) -> None:
    """Stop following everything at or below a path."""
    for path in [*listed(store), *tracked(store)]:
        if is_within(path, folder):
            drop(store, path)


def tracked(store: Store) -> dict[str, Tracked]:
    """Every file that was read, by its path."""
    rows = store.run(
        "SELECT path, stamp, document, records, collection, pinned, catalogue, reader, encoding"
        " FROM files LEFT JOIN documents ON document = key"
    )
    return {os.fsdecode(path): Tracked(*stamp.partition("#")[::2], *rest) for path, stamp, *rest in rows}


def track(
    store: Store, path: str, stamp: str, document: int | None, records: int = 1, *, digest: str = ""
) -> None:
    """Record a file as read, unless another process has removed its document meanwhile."""
    with store.write():
        store.run(
            "INSERT OR REPLACE INTO files SELECT ?1, ?2, ?3, ?4"
            " WHERE ?3 IS NULL OR EXISTS (SELECT 1 FROM documents WHERE key = ?3)",
            (os.fsencode(path), f"{stamp}#{digest}" if digest else stamp, document, records),
        )
