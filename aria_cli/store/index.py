"""Keeps the search index in step with the items. It can always be rebuilt from their text."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from aria_cli.store.ids import INDEXED, INDEXED_KINDS
from aria_cli.store.store import Store

_PAGE = 1_000
_OUTDATED = "keywords_outdated"  # set by a migration


def add(store: Store, key: int, kind: str, text: str, label: str, terms: str | None = None) -> None:
    """Index a new item's words and queue it for vectors, if it is of a kind that can be recalled.

    `terms` saves time under the write lock, if `terms_of` was called before taking it.
    """
    if kind in INDEXED_KINDS:
        terms = terms_of(kind, text, label) if terms is None else terms
        store.run("INSERT INTO keywords (rowid, terms) VALUES (?, ?)", (key, terms))
        store.vectors.queue(key)


def remove(store: Store, key: int) -> None:
    """Drop an item's words and vectors. Deleting the item does the same by trigger and cascade."""
    store.run("DELETE FROM keywords WHERE rowid = ?", (key,))
    store.run("DELETE FROM vectors WHERE item = ?", (key,))


@contextmanager
def dropping(store: Store, keys: Iterable[int]) -> Iterator[None]:
    """Drop the words of many items that are about to change or go, within `store.write()`.

    That is much quicker than one by one, but leaves the words in the index's bytes until `optimise`.
    """
    store.run("INSERT INTO keywords (keywords, rank) VALUES ('secure-delete', 0)")
    sql = "DELETE FROM keywords WHERE rowid IN (SELECT value FROM json_each(?))"
    store.run(sql, (json.dumps(sorted(keys)),))
    yield
    store.run("INSERT INTO keywords (keywords, rank) VALUES ('secure-delete', 1)")


def optimise(store: Store) -> None:
    """Merge the index, which also drops what deleted entries left behind."""
    store.run("INSERT INTO keywords (keywords) VALUES ('optimize')")


def check(store: Store) -> list[str]:
    """Each way in which the index disagrees with the text. Waiting for vectors is not one."""
    with store.read():
        counts = {
            "items whose keywords are missing or out of date": len(_stale(store)),
            "keyword entries without an item": store.value(
                f"SELECT count(*) FROM keywords WHERE rowid NOT IN (SELECT key FROM items WHERE {INDEXED})"
            ),
            "items that neither have vectors nor wait for them": store.value(
                f"SELECT count(*) FROM items WHERE {INDEXED}"
                " AND key NOT IN (SELECT item FROM vectors) AND key NOT IN (SELECT item FROM unembedded)"
            ),
            "items whose vectors are incomplete": store.value(
                "SELECT count(*) FROM vectors"
                " WHERE passages != (SELECT count(*) FROM sketches WHERE item = vectors.item)"
            ),
        }
    return [f"{count:,} {what}" for what, count in counts.items() if count]


def repair(store: Store) -> None:
    """Bring the keywords back in step with the text, in short transactions."""
    stale = _stale(store)
    for start in range(0, len(stale), _PAGE):
        with store.write():
            for key in stale[start : start + _PAGE]:
                for row in store.run("SELECT kind, text, label FROM items WHERE key = ?", (key,)):
                    store.run("REPLACE INTO keywords (rowid, terms) VALUES (?, ?)", (key, terms_of(*row)))
    with store.write():
        store.run(f"DELETE FROM keywords WHERE rowid NOT IN (SELECT key FROM items WHERE {INDEXED})")
        optimise(store)


def catch_up(store: Store) -> None:
    """Write the keywords again if an upgrade has changed how they are made. A killed run is taken up."""
    if store.get_meta(_OUTDATED):
        store.listener.notice("Updating the search index for this version of aria, once.")
        repair(store)
        with store.write():
            store.set_meta(_OUTDATED, None)


def terms_of(kind: str, text: str, label: str) -> str:
    from aria_cli.language.keywords import keywords  # slow to import, and only writers need it

    # A message's label is its speaker, who is a signal of their own rather than a word that was said.
    return " ".join(keywords(text if kind == "message" else f"{label}\n{text}"))


def _stale(store: Store) -> list[int]:
    stale, last = [], 0
    while rows := store.run(
        "SELECT key, terms, kind, text, label FROM items LEFT JOIN keywords ON keywords.rowid = key"
        f" WHERE key > ? AND +{INDEXED} ORDER BY key LIMIT {_PAGE}",
        (last,),
    ):
        stale += [key for key, stored, *item in rows if stored != terms_of(*item)]
        last = rows[-1][0]
    return stale
