"""Keeps the search index in step with the items. It can always be rebuilt from their text."""

from aria_cli.language.tokens import terms
from aria_cli.store.store import Store

INDEXED_KINDS = ("claim", "message", "chunk", "rollup", "guide")


def add(store: Store, key: int, kind: str, text: str, label: str) -> None:
    """Index a new item's words, if it is of a kind that can be recalled."""
    if kind in INDEXED_KINDS:
        store.run(
            "INSERT INTO keywords (rowid, terms) VALUES (?, ?)", (key, " ".join(terms(f"{label} {text}")))
        )


def remove(store: Store, key: int) -> None:
    """Drop an item's words and vectors. Deleting the item does the same by trigger."""
    store.run("DELETE FROM keywords WHERE rowid = ?", (key,))


def optimise(store: Store) -> None:
    """Merge the index, which also drops what deleted entries left behind."""
    store.run("INSERT INTO keywords (keywords) VALUES ('optimize')")
