"""Reads the keyword index. A question's words reach it only as quoted terms, never as syntax."""

import json
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from aria_cli.store.ids import INDEXED_KINDS, PREFIXES
from aria_cli.store.store import Store

Keys = NDArray[np.int64]
Mask = NDArray[np.bool_]


def is_empty(store: Store) -> bool:
    return not store.value("SELECT 1 FROM keywords LIMIT 1")


def holding(store: Store, terms: Iterable[str], *, prefixes: Iterable[str] = ()) -> Keys:
    """The keys of the items that hold any of the terms, or one with any of the prefixes, in rising order."""
    match = " OR ".join([*map(_quoted, terms), *(_quoted(prefix) + "*" for prefix in prefixes)])
    # One string is several times quicker to fetch than a row for each key.
    keys = store.value("SELECT group_concat(rowid) FROM keywords WHERE keywords MATCH ?", (match or '""',))
    return np.sort(np.fromstring(keys or "", dtype=np.int64, sep=","))


def holding_all(store: Store, terms: list[str], kind: str) -> list[int]:
    """The keys of the items of a kind that hold all these terms; with no terms, of those that hold none."""
    if not terms:
        sql = (
            "SELECT key FROM items CROSS JOIN keywords ON keywords.rowid = key WHERE kind = ? AND terms = ''"
        )
        return store.column(sql, (kind,))
    return store.column(
        "SELECT key FROM keywords CROSS JOIN items ON key = keywords.rowid"
        " WHERE keywords MATCH ? AND +kind = ?",
        (" AND ".join(map(_quoted, terms[:40])), kind),
    )


def terms_of(store: Store, keys: Iterable[int]) -> dict[int, str]:
    """Each item's terms, in order, with spaces between them."""
    sql = "SELECT rowid, terms FROM keywords WHERE rowid IN (SELECT value FROM json_each(?))"
    return dict(store.run(sql, (json.dumps(list(keys)),)))


def size(store: Store) -> int:
    """How many items the index holds."""
    # Counting a whole table is much quicker than counting its many rows of some kinds.
    kinds = tuple(kind for kind in PREFIXES if kind not in INDEXED_KINDS)
    others = f"SELECT count(*) FROM items WHERE kind IN {kinds}"
    return int(store.value(f"SELECT (SELECT count(*) FROM items) - ({others})"))


def speakers(store: Store) -> list[str]:
    """The names that imported messages were said under."""
    following = (
        "SELECT min(label) FROM items INDEXED BY items_by_speaker"
        " WHERE kind = 'message' AND label != '' AND label > name"
    )
    return store.column(
        f"WITH RECURSIVE names(name) AS (VALUES ('') UNION ALL SELECT ({following}) FROM names"
        " WHERE name IS NOT NULL) SELECT name FROM names WHERE name != ''"
    )


def _quoted(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'
