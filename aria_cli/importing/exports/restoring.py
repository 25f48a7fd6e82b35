"""Restores an export into an empty or a filled store. What the store already has is left as it is."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apsw

from aria_cli.claims import lifecycle, queries
from aria_cli.importing.exports import lines
from aria_cli.importing.exports.lines import DamagedExportError, Row
from aria_cli.importing.exports.matching import Matching
from aria_cli.store import exported, items, markers
from aria_cli.store.ids import make_id
from aria_cli.store.store import Store

_TASK = "Restoring"


@dataclass(frozen=True, slots=True)
class Restored:
    """The first three count claims, messages and documents alike."""

    added: int
    unchanged: int
    left_out: int  # forgotten in this store
    claims: int  # of the added
    messages: int  # of the added
    withheld: int  # left out as forgotten, or restored without a forgotten part


def restore(store: Store, path: Path, *, again: bool = False) -> Restored:
    """Add what the store lacks, all or nothing, and what it has forgotten only if asked for `again`.

    Vectors are left to fill.
    """
    header = lines.header(path)
    counted: list[tuple[str, tuple[str, int]]] = []
    with store.write():
        known, matching, total = exported.exported(store), Matching(store, again), 0
        for row in lines.rows(path, known):
            total += 1
            with _blaming(row.where):
                matching.consider(row)
                kind = row.values["kind"] if row.table.name == "items" else row.table.name
            if kind in ("claim", "message", "documents"):
                counted.append((kind, (row.table.name, row.values["key"])))
        matching.conclude()
        for done, row in enumerate(lines.rows(path, known)):
            store.listener.progress(_TASK, done, total)
            with _blaming(row.where):
                _insert(store, row, matching)
        store.listener.progress(_TASK, total, total)
        markers.adopt(store, header.marker_salts)
        _reserve_keys(store, header, matching)
        with _blaming("a claim"):
            queries.listed(store, status=None)
        if matching.new and matching.offsets["items"]:
            lifecycle.hide_again(store)  # the suspended claims of each side reach the other
    added = Counter(kind for kind, name in counted if name in matching.new)
    unchanged = sum(name in matching.present for _, name in counted)
    left_out = len(counted) - added.total() - unchanged
    return Restored(added.total(), unchanged, left_out, added["claim"], added["message"], matching.withheld())


def _insert(store: Store, row: Row, matching: Matching) -> None:
    table, values = row.table, dict(row.values)
    if table.is_keyed:
        if (table.name, values["key"]) not in matching.new:
            return
        values["key"] = matching.key(table.name, values["key"])
    references = [reference for reference in table.references if values.get(reference.column) is not None]
    # A row that only describes what the store already had would undo what the user has done since.
    is_news = any((reference.table, values[reference.column]) in matching.new for reference in references)
    if references and not (is_news or table.is_keyed):
        return
    for column, target, optional in references:
        values[column] = matching.key(target, values[column])
        if values[column] is None and not optional:
            return
    for column in exported.ID_COLUMNS.get(table.name, ()):
        values[column] = values.get(column) and exported.ID.sub(
            lambda found: matching.id(found[0]), values[column]
        )
    if table.name == "items":
        values |= _item_changes(row.values, matching)
    elif table.name == "links" and row.values["source"] in matching.shortened:
        values |= _moved_span(store, values)
    exported.insert(store, table, values)


def _item_changes(values: dict[str, Any], matching: Matching) -> dict[str, Any]:
    # Both raise on a value that would otherwise break every later read of the item.
    make_id(values["kind"], values["key"])
    items.local_time(values["time"])
    label, text = matching.shortened.get(values["key"], (values["label"], values["text"]))
    return {
        "label": items.storable(label),
        "text": items.storable(text),
        "hidden": 0,
    }  # `hides` sets it again


def _moved_span(store: Store, link: dict[str, Any]) -> dict[str, int | None]:
    """Where a claim stands in a message that has lost a sentence, if it stands there word for word."""
    claim, message = (items.by_keys(store, [link[end]])[link[end]].text for end in ("item", "source"))
    start = message.find(claim) if link.get("start") is not None else -1
    return {"start": start, "stop": start + len(claim)} if start >= 0 else {"start": None, "stop": None}


def _reserve_keys(store: Store, header: lines.Header, matching: Matching) -> None:
    """Keep the ids of what the export's store had deleted from being given out again."""
    for table, last in header.last_keys.items():
        if not matching.offsets[table] and table in exported.exported(store):
            last = max(last, exported.last_keys(store).get(table, 0))
            store.run("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            store.run("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    """Put what a file edited by hand can cause into words."""
    try:
        yield
    except KeyError as error:
        raise DamagedExportError(where, f"{error} is missing or unknown") from error
    except (
        apsw.ConstraintError,
        apsw.MismatchError,
        ValueError,
        TypeError,
        AttributeError,
        OverflowError,
    ) as error:
        raise DamagedExportError(where, f"a value does not fit ({error})") from error
