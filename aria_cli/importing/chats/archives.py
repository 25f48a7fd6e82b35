"""The JSON files within a zip and within the zips inside it, read in place."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, TextIO

from aria_cli import limits
from aria_cli.decoding import encoding_of

# What zipfile raises for a damaged, encrypted or oddly compressed archive.
ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_DEPTH = 3
_SAMPLE_BYTES = 4_000
_RATIO_APPLIES_FROM_BYTES = 10 * limits.MB
_REMEDY = "If you trust it, unzip it and import the folder."


class TextFile(NamedTuple):
    name: str
    open: Callable[[], TextIO]


def json_files(path: Path) -> Iterator[TextFile]:
    """Each can be opened until the next is asked for. An archive that expands too far is refused."""
    expanded, packed = 0, path.stat().st_size

    def walk(file: Path | IO[bytes], name: str, depth: int) -> Iterator[TextFile]:
        nonlocal expanded
        limits.check("The archive", depth, _DEPTH, "zips within each other", _REMEDY)
        with zipfile.ZipFile(file) as archive:
            members = [member for member in archive.infolist() if _is_wanted(member.filename)]
            expanded += sum(member.file_size for member in members)  # zipfile reads no further than this
            limits.check("The unzipped archive", expanded, limits.ARCHIVE_BYTES, "bytes", _REMEDY)
            if expanded > _RATIO_APPLIES_FROM_BYTES:
                ratio = expanded // packed
                limits.check("The unzipped archive", ratio, limits.ARCHIVE_RATIO, "times its size", _REMEDY)
            # In the order they lie in: seeking backwards in an inner zip unpacks it from its start.
            for member in sorted(members, key=lambda member: member.header_offset):
                inner_name = f"{name}/{member.filename}"
                if member.filename.lower().endswith(".zip"):
                    with archive.open(member) as inner:
                        if zipfile.is_zipfile(inner):
                            yield from walk(inner, inner_name, depth + 1)
                else:
                    yield TextFile(inner_name, partial(_open_text, archive, member))

    return walk(path, str(path), 1)


def _is_wanted(name: str) -> bool:
    return name.lower().endswith((*JSON_SUFFIXES, ".zip")) and "__MACOSX/" not in name


def _open_text(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> TextIO:
    with archive.open(member) as start:
        encoding = encoding_of(start.read(_SAMPLE_BYTES))
    return io.TextIOWrapper(archive.open(member), encoding=encoding, errors="replace")
