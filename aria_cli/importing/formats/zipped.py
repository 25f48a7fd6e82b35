"""A zip of notes: its files, read in place."""

import zipfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from aria_cli import limits
from aria_cli.documents.content import UnreadableError
from aria_cli.importing.formats.clutter import is_clutter

_RATIO_APPLIES_FROM_BYTES = 10 * limits.MB
_REMEDY = "If you trust it, unzip it and import the folder."
_NAME_IS_UTF_8 = 0x800


class Zipped(NamedTuple):
    path: str
    date: datetime | None
    info: zipfile.ZipInfo
    archive: zipfile.ZipFile

    def open(self) -> IO[bytes]:
        if self.info.flag_bits & 1:
            raise UnreadableError("It is locked with a password.", "Unzip it and import the folder.")
        return self.archive.open(self.info)


def files(stream: IO[bytes]) -> Iterator[Zipped]:
    """The files that a folder's import would look at. An archive that expands too far is refused."""
    with zipfile.ZipFile(stream) as archive:
        listed = [info for info in archive.infolist() if not info.is_dir()]
        limits.check("It", len(listed), limits.RECORDS, "files", _REMEDY)
        expanded, packed = sum(i.file_size for i in listed), sum(i.compress_size for i in listed)
        limits.check("The unzipped archive", expanded, limits.ARCHIVE_BYTES, "bytes", _REMEDY)
        if expanded > _RATIO_APPLIES_FROM_BYTES:  # zipfile reads no further than the sizes stated
            ratio = expanded // max(min(packed, stream.seek(0, 2)), 1)
            limits.check("The unzipped archive", ratio, limits.ARCHIVE_RATIO, "times its size", _REMEDY)
        for info in listed:
            parts = [part for part in PurePosixPath(_name(info)).parts if part not in ("/", "..")]
            if parts and not any(map(is_clutter, parts, ["", *parts])):
                yield Zipped("/".join(parts), _date(info), info, archive)


def _name(info: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    name = info.filename.replace("\\", "/")
    try:
        return name if info.flag_bits & _NAME_IS_UTF_8 else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _date(info: zipfile.ZipInfo) -> datetime | None:
    try:
        return datetime(*info.date_time).astimezone()
    except ValueError:
        return None
