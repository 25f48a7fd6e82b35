"""What is in one file: a header and records as JSON Lines, compressed and sealed."""

import gzip
import io
import json
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from aria_cli.devices import records, sealing
from aria_cli.devices.folder import File
from aria_cli.devices.forgets import Request
from aria_cli.devices.keys import Keys
from aria_cli.devices.records import Record
from aria_cli.devices.sealing import UnreadableFileError
from aria_cli.store.migrating import current_version


class Header(NamedTuple):
    format: int
    device: str
    number: int
    after: int
    name: str
    time: float
    clock: int
    salts: str  # of its markers
    forgets: dict[str, Request | None]  # all that it has carried out
    removed: list[str]  # devices


class Parcel(NamedTuple):
    file: File
    header: Header
    packed: bytes

    def records(self) -> Iterator[Record]:
        with io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(self.packed))) as lines:
            next(lines)
            yield from map(records.parsed, lines)


def pack(keys: Keys, header: Header, content: Iterable[Record]) -> bytes:
    packed = io.BytesIO()
    with io.TextIOWrapper(
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=3), "utf-8", newline="\n"
    ) as lines:
        lines.write(json.dumps(header._asdict()) + "\n")
        lines.writelines(record.line() for record in content)
    return sealing.seal(keys, packed.getvalue())


def unpack(keys: Keys, file: File, data: bytes) -> Parcel:
    packed = sealing.unseal(keys, data)
    first = json.loads(gzip.GzipFile(fileobj=io.BytesIO(packed)).readline())
    if first["format"] > current_version():
        raise UnreadableFileError(sealing.NEWER)
    header = Header(**first)
    if (header.device, header.number, header.after) != (file.device, file.number, file.after):
        raise UnreadableFileError("its name is that of another file")
    return Parcel(file, header, packed)


def checksum(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()
