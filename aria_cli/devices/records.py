"""A record as every device sees it: rows as in an export, with names in place of keys."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from aria_cli.devices import names
from aria_cli.devices.layout import TRAVELS_IF, Shape, layout_of
from aria_cli.devices.names import Key
from aria_cli.documents import elsewhere
from aria_cli.store import exported, tracking
from aria_cli.store.store import Store

Values = dict[str, Any]
Rows = dict[str, Values]  # by a row's name: its table, and if that can have several a digest of which it is

SUM_CHARS = 8
_SHARED_ID = re.compile(r"\b([a-z]{3})_([0-9a-f]{25,})\b")


class Record(NamedTuple):
    name: str
    owner: str
    rows: Rows | None  # None for a tombstone
    stamps: dict[str, str] = {}  # noqa: RUF012  # a row that has one and is absent was deleted
    edits: list[str] = []  # noqa: RUF012
    removed: bool = False
    key: Key | None = None  # of one that is its own key

    def line(self) -> str:
        defaults = self._field_defaults
        return exported.line(
            {n: v for n, v in self._asdict().items() if n not in defaults or v != defaults[n]}
        )

    @property
    def head(self) -> Values:
        """The row that the others belong to."""
        return (self.rows or {}).get(self.owner, {})


class Row(NamedTuple):
    """A row of this store."""

    shared: Values
    local: Values  # with its `rowid` if it is in a log


def parsed(line: bytes) -> Record:
    return Record(**json.loads(line, object_hook=_with_bytes if b'{"base64": ' in line else None))


def table_of(row_name: str) -> str:
    return row_name.partition(":")[0]


def checksums(shape: Shape, values: Values) -> str:
    return "".join([f"{crc32(ascii(values.get(column)).encode()):08x}" for column in shape.columns])


def read(store: Store, owner: str, keys: Sequence[Key]) -> dict[Key, dict[str, Row]]:
    """The rows of these records, by their names. One that refers to something without a name is left out."""
    found: dict[Key, dict[str, Row]] = defaultdict(dict)
    for shape in layout_of(store).owners[owner]:
        for local in _select(store, shape, keys):
            if (shared := _shared(store, shape, local)) is not None:
                which = [shared[column] for column in shape.identity]
                name = f"{shape.name}:{names.digest(*which)[:16]}" if which else shape.name
                found[local[shape.by]][name] = Row(shared, local)
    return found


def localised(store: Store, shape: Shape, values: Values) -> Values | None:
    """The values with this store's keys. None if they need a record that it lacks."""
    local = dict(values)
    for column, _, optional in shape.table.references:
        if values.get(column) is not None:
            local[column] = names.key_of(store, values[column])
            if local[column] is None and not optional:
                return None
    for column in exported.ID_COLUMNS.get(shape.name, ()):
        if not (text := values.get(column)):
            continue
        if _SHARED_ID.fullmatch(text):
            local[column] = local_id(store, text)
        else:
            local[column] = _SHARED_ID.sub(lambda found: local_id(store, found[0]) or f"{found[1]}_0", text)
    return None if values.get("thread") and not local["thread"] else local


def referred_to(shape: Shape, values: Values) -> list[str]:
    """The names of the other records that a row refers to."""
    return [values[one.column] for one in shape.table.references if values.get(one.column) is not None]


def local_id(store: Store, shared: str) -> str | None:
    """Undo `tracking.shared_id`. None if the record is unknown or deleted."""
    prefix, _, name = shared.partition("_")
    key = names.key_of(store, name)
    return f"{prefix}_{key}" if key else None


def _select(store: Store, shape: Shape, keys: Sequence[Key]) -> Iterator[Values]:
    columns = (shape.by, *shape.columns, *shape.carried, *(["rowid"] if shape.is_log else []))
    listed = '", "'.join(columns)
    sql = f'SELECT "{listed}" FROM "{shape.name}" WHERE "{shape.by}" IN ({", ".join("?" * len(keys))})'
    sql += f" AND {TRAVELS_IF.get(shape.name, 'true')}"
    for row in store.run(f"{sql} ORDER BY rowid" if shape.is_log else sql, keys):
        yield dict(zip(columns, row, strict=True))


def _shared(store: Store, shape: Shape, local: Values) -> Values | None:
    shared = {column: local[column] for column in (*shape.columns, *shape.carried)}
    for column, table, optional in shape.table.references:
        if shared.get(column) is not None:
            shared[column] = names.name_of(store, table, shared[column])
            if shared[column] is None and not optional:
                return None
    for column in exported.ID_COLUMNS.get(shape.name, ()):
        if not (text := shared[column]):
            continue
        if exported.ID.fullmatch(text):
            shared[column] = tracking.shared_id(store, text)
        else:
            shared[column] = exported.ID.sub(
                lambda found: tracking.shared_id(store, found[0]) or f"{found[0][:3]}_0", text
            )
    if shape.name == "documents" and elsewhere.is_file(shared["origin"]):
        shared["origin"] = None
    return shared


def _with_bytes(value: dict[str, Any]) -> object:
    return exported.bytes_in(value) if value.keys() == {"base64"} else value
