"""What an export holds. It is read from the schema, so a new table or column is in it from the start."""

from typing import NamedTuple

from aria_cli.store.store import Store

HEADER_FIELD = "aria_export"  # holds the format version, in an export's first line
# The search index and the readings are rebuilt from the text, and `meta` is the state of this one file.
_LEFT_OUT = ("vectors", "sketches", "unembedded", "readings", "parts", "borrowings", "meta", "undo_log")
# Columns that name rows by id, such as "cnv_3", which no foreign key can declare.
ID_COLUMNS = {
    "items": ("thread",),
    "claims": ("conversation",),
    "documents": ("feed",),
    "turns": ("figures",),
}
TABLE_OF_ID = {"conversation": "conversations", "document": "documents", "feed": "feeds"}


class Reference(NamedTuple):
    column: str
    table: str
    optional: bool  # the row outlives what it refers to


class Table(NamedTuple):
    name: str
    columns: tuple[str, ...]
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
        _table(store, name) for name in names if name not in _LEFT_OUT and not name.startswith("sqlite_")
    ]
    return {t.name: t for t in sorted(tables, key=lambda t: (not t.is_keyed, t.name == "items", t.name))}


def last_keys(store: Store) -> dict[str, int]:
    """The highest key that each table has ever given out."""
    return dict(store.run("SELECT name, seq FROM sqlite_sequence"))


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
        tuple(unique),
        tuple(Reference(column, table, action == "SET NULL") for column, table, action in references),
    )
