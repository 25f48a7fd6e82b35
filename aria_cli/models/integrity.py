"""Spares each start the check of a model's files: they are read again only after a change, or a week."""

import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

_TRUSTED_S = 7 * 86_400  # a disk can change a file without a trace
_BLOCK_BYTES = 1 << 20


def is_sound(
    files: Sequence[Path], check: Callable[[], bool], receipt: Path, *, afresh: bool = False
) -> bool:
    """Whether the files pass the check. `receipt` is a file that says how they were when they last did."""
    try:
        stamps = _stamps(files)
        with suppress(OSError):
            is_recent = 0 <= time.time() - receipt.stat().st_mtime < _TRUSTED_S
            if is_recent and not afresh and receipt.read_bytes() == stamps:
                return True
        if not check():
            receipt.unlink(missing_ok=True)
            return False
    except FileNotFoundError:
        return False
    with suppress(OSError):  # a cache that cannot be written can still be used
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_bytes(stamps)
    return True


def checksums(files: Sequence[Path]) -> bytes:
    """A line for each file, which differs once it is damaged."""
    lines = []
    for path in files:
        checksum = 0
        with path.open("rb") as file:
            while block := file.read(_BLOCK_BYTES):
                checksum = zlib.crc32(block, checksum)
        lines.append(f"{checksum:08x} {path.name}\n")
    return "".join(lines).encode()


def _stamps(files: Sequence[Path]) -> bytes:
    found = (path.stat() for path in files)
    return "".join(f"{one.st_size} {one.st_mtime_ns} {one.st_ctime_ns}\n" for one in found).encode()
