"""Reads an export: a header, one line for each row, and a line that marks the end."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from aria_cli.errors import AriaError
from aria_cli.importing.chats.json_stream import records
from aria_cli.importing.formats.decoding import open_text
from aria_cli.store.exported import HEADER_FIELD, Table, bytes_in
from aria_cli.store.migrating import current_version

_MAX_KEY = 2**48


class Header(NamedTuple):
    last_keys: dict[str, int]
    marker_salts: bytes


class Row(NamedTuple):
    where: str
    table: Table
    values: dict[str, Any]


class DamagedExportError(AriaError):
    def __init__(self, where: str, fault: str) -> None:
        super().__init__(
            f"{where.capitalize()}: {fault}, so nothing was restored.", "Mend the file, or export again."
        )


def is_export(path: Path) -> bool:
    """Whether the file begins as `aria export` begins its JSON Lines."""
    with open_text(path) as stream:
        start = stream.readline(10_000).strip() or stream.readline(10_000)
    return start.startswith("{") and f'"{HEADER_FIELD}"' in start and f'\\"{HEADER_FIELD}' not in start


def header(path: Path) -> Header:
    """The first line of an export that this release can read."""
    with open_text(path) as stream:
        where, first, _ = next(records(stream))
    if not isinstance(first, dict) or not isinstance(first.get(HEADER_FIELD), int):
        raise DamagedExportError(where, "it is not the header of an export")
    if first[HEADER_FIELD] > current_version():
        raise AriaError("This export was written by a newer aria.", "Upgrade aria, then import it again.")
    last_keys, salts = first.get("last_keys"), _value(where, first.get("marker_salts"))
    if not (
        isinstance(last_keys, dict) and all(map(_is_key, last_keys.values())) and isinstance(salts, bytes)
    ):
        raise DamagedExportError(where, "the header is incomplete")
    return Header(last_keys, salts)


def rows(path: Path, known: Mapping[str, Table]) -> Iterator[Row]:
    """The rows of an export, each checked against the schema. One that lacks its end is refused."""
    ended, where = False, "line 1"
    with open_text(path) as stream:
        for count, (where, record, fault) in enumerate(records(stream)):
            if fault or ended or not isinstance(record, dict):
                raise DamagedExportError(
                    where, fault or ("it follows the end" if ended else "it is not a row")
                )
            ended = record == {"end": True}
            if count and not ended:
                yield _row(where, record, known)
    if not ended:
        raise DamagedExportError(where, "the export is cut off after it")


def _row(where: str, record: dict[str, Any], known: Mapping[str, Table]) -> Row:
    table = known.get(str(record.pop("table", None)))
    if table is None:
        raise DamagedExportError(where, "it names no table that aria has")
    for column in record.keys() - table.columns:
        raise DamagedExportError(where, f"{table.name} has no column {column[:40]!r}")
    if table.is_keyed and not _is_key(record.get("key")):
        raise DamagedExportError(where, "it has no key")
    return Row(where, table, {column: _value(where, value) for column, value in record.items()})


def _value(where: str, value: Any) -> Any:
    if not isinstance(value, dict | list):
        return value
    try:
        return bytes_in(value)
    except (KeyError, TypeError, ValueError):
        raise DamagedExportError(where, "it holds a value that no column takes") from None


def _is_key(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < _MAX_KEY
