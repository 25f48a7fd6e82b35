"""The shared folder. It may be slow or hang, so every call on it has a time limit."""

import os
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar
from zlib import crc32

_Result = TypeVar("_Result")

# A sync tool may add to either end of a name: for a copy in conflict, or a file that is still arriving.
_NAME = r"([0-9a-f]{12})-([0-9]{1,12})-([0-9]{1,12})-([0-9a-f]{16})"
_SLOWEST_BYTES_PER_S = 2_000_000


class File(NamedTuple):
    name: str
    device: str
    number: int
    after: int  # the number of the file that it follows; 0 if it holds everything
    checksum: str
    size: int

    @property
    def is_draft(self) -> bool:
        return self.name.startswith((".", "~"))


def file_name(device: str, number: int, after: int, checksum: str) -> str:
    return f"{device}-{number}-{after}-{checksum}.aria"


class Folder:
    """Raises `OSError`, and `TimeoutError` after `patience_s` and what a file of its size may take."""

    def __init__(self, path: str, patience_s: float) -> None:
        self.path = Path(path)
        self._patience_s = patience_s
        self._listing = self._in_time(self._list)

    def signature(self) -> int:
        """A number that changes when a file comes, goes or changes."""
        return crc32(ascii(sorted(self._listing.items())).encode())

    def files(self, device: str | None = None) -> list[File]:
        found = [
            File(name, parts[1], int(parts[2]), int(parts[3]), parts[4], size)
            for name, (size, _) in sorted(self._listing.items())
            if (parts := re.search(_NAME, name))
        ]
        return [file for file in found if device in (None, file.device)]

    def strays(self) -> list[str]:
        """The names of the visible files that no device has written."""
        return sorted(name for name in self._listing if not (name.startswith(".") or re.search(_NAME, name)))

    def read(self, file: File, limit: int = -1) -> bytes:
        def read() -> bytes:
            with (self.path / file.name).open("rb") as stream:
                return stream.read(limit)

        return self._in_time(read, file.size)

    def write(self, name: str, data: bytes) -> None:
        """The file appears whole or not at all."""

        def write() -> tuple[int, int]:
            draft, path = self.path / f".{name}.partial", self.path / name
            with draft.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            return _look(draft.replace(path).stat())

        self._listing[name] = self._in_time(write, len(data))

    def delete(self, file: File) -> None:
        self._in_time(lambda: (self.path / file.name).unlink(missing_ok=True))
        del self._listing[file.name]

    def _list(self) -> dict[str, tuple[int, int]]:
        listing = {}
        with os.scandir(self.path) as entries:
            for entry in entries:
                try:
                    if entry.is_file():
                        listing[entry.name] = _look(entry.stat())
                except FileNotFoundError:  # the sync tool has just taken it away
                    continue
        return listing

    def _in_time(self, action: Callable[[], _Result], size: int = 0) -> _Result:
        results: list[_Result] = []
        errors: list[BaseException] = []

        def act() -> None:
            try:
                results.append(action())
            except BaseException as error:
                errors.append(error)

        # Not an executor, whose threads would keep the process from ending.
        thread = threading.Thread(target=act, daemon=True)
        thread.start()
        thread.join(self._patience_s + size / _SLOWEST_BYTES_PER_S)
        if results:
            return results[0]
        raise errors[0] if errors else TimeoutError(0, "It does not answer")


def _look(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
