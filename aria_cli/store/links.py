"""Links: what came from what. `why` reads them; hiding and erasing walk them."""

import json
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from aria_cli.store.store import Store

# quotes:   a claim or proposal, from a span of the user's message
# replaces: a claim, from its earlier version
# used:     a reply, from a hit in its prompt
# derived:  anything that is worthless once its source changes, such as a rollup from a message
Relation = Literal["quotes", "replaces", "used", "derived"]


class Link(NamedTuple):
    item: int
    relation: Relation
    source: int
    position: int
    start: int | None
    stop: int | None


def add(
    store: Store, item: int, relation: Relation, sources: Iterable[int], span: tuple[int, int] | None = None
) -> None:
    """Link an item to its sources, in order. A source that was forgotten meanwhile is left out."""
    for position, source in enumerate(sources):
        store.run(
            "INSERT OR IGNORE INTO links SELECT ?, ?, key, ?, ?, ? FROM items WHERE key = ?",
            (item, relation, position, *(span or (None, None)), source),
        )


def remove(store: Store, item: int, relation: Relation, source: int) -> None:
    store.run("DELETE FROM links WHERE item = ? AND relation = ? AND source = ?", (item, relation, source))


def sources_of(store: Store, item: int, relation: Relation) -> list[Link]:
    """Where an item came from."""
    sql = "SELECT * FROM links WHERE item = ? AND relation = ? ORDER BY position, source"
    return [Link(*row) for row in store.run(sql, (item, relation))]


def made_from(store: Store, source: int, relation: Relation) -> list[Link]:
    """What came from an item."""
    sql = "SELECT * FROM links WHERE source = ? AND relation = ? ORDER BY item"
    return [Link(*row) for row in store.run(sql, (source, relation))]


def made_from_any(store: Store, sources: Collection[int], relation: Relation) -> list[Link]:
    """What came from any of these items."""
    sql = "SELECT * FROM links WHERE source IN (SELECT value FROM json_each(?)) AND relation = ?"
    return [Link(*row) for row in store.run(sql, (json.dumps(list(sources)), relation))] if sources else []


def count_around(store: Store, keys: Iterable[int]) -> int:
    """How many links lead to or from these items."""
    count = "SELECT count(*) FROM json_each(?1) CROSS JOIN links ON {} = value"
    sql = f"SELECT ({count.format('item')}) + ({count.format('source')})"
    return int(store.value(sql, [json.dumps(list(keys))]))
