"""What an export holds. It is read from the schema, so a new table or column is in it from the start."""

import base64
import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from aria_cli.store import index
from aria_cli.store.store import Store

HEADER_FIELD = "aria_export"  # holds the format version, in an export's first line
# The search index and the readings are rebuilt from the text, and `meta` is the state of this one file.
_LEFT_OUT = ("vectors", "sketches", "unembedded", "readings", "parts", "borrowings", "meta", "undo_log")
_OF_THIS_DEVICE = ("names", "changes", "forgets", "sent")
# Columns that name rows by id, such as "cnv_3", which no foreign key can declare.
ID_COLUMNS = {
    "items": ("thread",),
    "claims": ("conversation",),
    "documents": ("feed",),
    "turns": ("figures",),
}
ID = re.compile(r"\b[a-z]{3}_[0-9]+\b")
TABLE_OF_ID = {"conversation": "conversations", "document": "documents", "feed": "feeds"}


class Reference(NamedTuple):
    column: str
    table: str
    optional: bool  # the row outlives what it refers to


class Table(NamedTuple):
    name: str
    columns: tuple[str, ...]
    primary: tuple[str, ...]  # empty in a log, whose rows are known by their order
    unique: tuple[str, ...]
    references: tuple[Reference, ...]

    @property
    def is_keyed(self) -> bool:
        """Whether its rows have keys of their own, which others refer to."""
        return self.columns[0] == "key"


def exported(store: Store) -> dict[str, Table]:
    """The tables, those with keys first, and of these `items` last."""
    names = store.column("SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'")
    tables = [
        _table(store, name)
        for name in names
        if name not in _LEFT_OUT + _OF_THIS_DEVICE and not name.startswith("sqlite_")
    ]
    return {t.name: t for t in sorted(tables, key=lambda t: (not t.is_keyed, t.name == "items", t.name))}


def last_keys(store: Store) -> dict[str, int]:
    """The highest key that each table has ever given out."""
    return dict(store.run("SELECT name, seq FROM sqlite_sequence"))


def line(record: Mapping[str, object]) -> str:
    """One line of JSON Lines, in which bytes are `{"base64": ...}`."""
    text = json.dumps(
        record, ensure_ascii=False, default=lambda raw: {"base64": base64.b64encode(raw).decode()}
    )
    for separator in "\x85\u2028\u2029":  # some programs take these for the end of a line
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text + "\n"


def bytes_in(value: Any) -> bytes:
    """Undo what `line` makes of bytes."""
    return base64.b64decode(dict(value)["base64"], validate=True)


def insert(store: Store, table: Table, values: Mapping[str, Any]) -> int:
    """Add a row within `store.write()`, and return its key. One that has none may be there already."""
    columns, holes = '", "'.join(values), ", ".join("?" * len(values))
    conflict = "" if table.is_keyed else " ON CONFLICT DO NOTHING"
    store.run(f'INSERT INTO "{table.name}" ("{columns}") VALUES ({holes}){conflict}', list(values.values()))
    key = store.db.last_insert_rowid()
    if table.name == "items":
        index.add(store, key, values["kind"], values["text"], values["label"])
    return key


def _table(store: Store, name: str) -> Table:
    unique = store.column(
        "SELECT info.name FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS info"
        ' WHERE list."unique" GROUP BY list.name HAVING count(*) = 1',
        (name,),
    )
    references = store.run('SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)', (name,))
    return Table(
        name,
        tuple(store.column("SELECT name FROM pragma_table_info(?) ORDER BY cid", (name,))),
        tuple(store.column("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (name,))),
        tuple(unique),
        tuple(
            Reference(column, _keyed(store, table), action == "SET NULL")
            for column, table, action in references
        ),
    )


def _keyed(store: Store, name: str) -> str:
    """The table that gives out this one's keys: `items`, for `claims`."""
    sql = (
        'SELECT keys."table" FROM pragma_foreign_key_list(?1) AS keys, pragma_table_info(?1) AS info'
        ' WHERE info.pk = 1 AND info.name = keys."from"'
    )
    parent = store.value(sql, (name,))
    return _keyed(store, parent) if parent else name
