"""Reads the keyword index. A question's words reach it only as quoted terms, never as syntax."""

import json
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from aria_cli.store.store import Store

Keys = NDArray[np.int64]


def holding(store: Store, terms: Iterable[str], *, prefix: bool = False) -> Keys:
    """The keys of the items that hold any of the terms, or a term that starts with one."""
    match = " OR ".join('"' + term.replace('"', '""') + '"' + "*" * prefix for term in terms)
    # One string is several times quicker to fetch than a row for each key.
    keys = store.value("SELECT group_concat(rowid) FROM keywords WHERE keywords MATCH ?", (match or '""',))
    return np.fromstring(keys or "", dtype=np.int64, sep=",")


def terms_of(store: Store, keys: Iterable[int]) -> dict[int, str]:
    """Each item's terms, in order, with spaces between them."""
    sql = "SELECT rowid, terms FROM keywords WHERE rowid IN (SELECT value FROM json_each(?))"
    return dict(store.run(sql, (json.dumps(list(keys)),)))


def size(store: Store) -> int:
    """How many items the index holds."""
    # Every indexed item is in one of these two, and counting them reads no text.
    return int(store.value("SELECT (SELECT count(*) FROM vectors) + (SELECT count(*) FROM unembedded)"))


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
