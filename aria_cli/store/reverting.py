"""Records which rows a piece of work changed, in any table, and puts them back."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import apsw

from aria_cli.store import items, links
from aria_cli.store.exported import Table, exported, insert
from aria_cli.store.store import Store

Row = dict[str, Any]

_WORDS = ("text", "label")  # the columns of `items` that hold free text


class RowChange(NamedTuple):
    table: str
    before: Row | None  # None if it was added
    after: Row | None  # None if it was deleted
    former: int | None = None  # the trace that holds what an item said before


class SourceGoneError(Exception):
    """Something that the rows would need has been deleted since."""


@contextmanager
def recording(store: Store) -> Iterator[list[RowChange]]:
    """Gives a list that holds, once the block is left, the net changes that were made through this store."""
    tables = store.attached(_tables)
    changes: list[RowChange] = []
    with closing(apsw.Session(store.db, "main")) as session:
        session.config(apsw.SQLITE_SESSION_OBJCONFIG_ROWID, 1)
        for name in tables:
            session.attach(name)
        store.attached(_under_way).append(session)
        try:
            yield changes
        finally:
            store.attached(_under_way).pop()
            with store.read():
                found = [
                    _whole_rows(store, tables[change.name], change)
                    for change in apsw.Changeset.iter(session.changeset())
                ]
            changes += [change for change in found if not _only_hides(change)]


def is_recording(store: Store) -> bool:
    return bool(store.attached(_under_way))


def _under_way(_: Store) -> list[apsw.Session]:
    return []


def items_in(store: Store, changes: Sequence[RowChange]) -> set[int]:
    """The keys of the items that the rows are, or refer to."""
    keys = set()
    for table, before, after, _ in changes:
        references = store.attached(_tables)[table].references
        columns = ["key"] if table == "items" else [one.column for one in references]
        keys |= {row[column] for row in (before, after) if row for column in columns if row[column]}
    return keys


def loses_words(change: RowChange) -> bool:
    """Whether an item was deleted or reworded."""
    before, after = change.before, change.after
    if change.table != "items" or before is None:
        return False
    return after is None or any(before[name] != after[name] for name in _WORDS)


def without_words(store: Store, changes: Sequence[RowChange]) -> list[RowChange]:
    """The changes as they may be stored, within `store.write()`.

    Words that were lost move to a trace, where forgetting finds them. It goes if any of the items does.
    """
    sources, stored = sorted(items_in(store, changes)), []
    for change in changes:
        if change.before and loses_words(change):
            trace = items.add(store, "trace", change.before["text"], label=change.before["label"])
            links.add(store, trace.key, "derived", sources)
            change = change._replace(former=trace.key)
        if change.table == "items":
            change = change._replace(before=_wordless(change.before), after=_wordless(change.after))
        stored.append(change)
    return stored


def revert(store: Store, changes: Sequence[RowChange]) -> None:
    """Put back the rows that `without_words` gave, within `store.write()`. Other columns stay as they are."""
    # An item must be there before the rows that refer to it, and takes them along when it goes.
    for change in sorted(changes, key=lambda one: (one.before is None, one.table != "items")):
        try:
            _put_back(store, change)
        except apsw.ConstraintError as error:
            raise SourceGoneError from error


def _put_back(store: Store, change: RowChange) -> None:
    table, before, after = store.attached(_tables)[change.table], change.before, change.after
    words = _former_words(store, change.former) if change.former else {}
    if before is None:
        where, values = _locating(table, after or {})
        store.run(f'DELETE FROM "{table.name}" WHERE {where}', values)
    elif after is None:
        insert(store, table, before | words)
    else:
        _update(store, table, before, after)
        for item in items.by_keys(store, [before["key"]] if words else []).values():
            items.rewrite(store, item, words["text"], words["label"])


def _tables(store: Store) -> dict[str, Table]:
    """Those that hold what the user said and what became of it. The rest is derived, or bookkeeping."""
    return {
        name: table
        for name, table in exported(store).items()
        if name == "items" or (table.references and all(one.table == "items" for one in table.references))
    }


def _whole_rows(store: Store, table: Table, change: apsw.TableChange) -> RowChange:
    """SQLite gives only the columns that an update changed, and the rowid first if there is no other key."""
    by_rowid = change.column_count > len(table.columns)
    columns = ("rowid", *table.columns) if by_rowid else table.columns
    before, after = (row and dict(zip(columns, row, strict=True)) for row in (change.old, change.new))
    if before and after:
        primary = [columns[at] for at in change.pk_columns]
        where = " AND ".join(f'"{name}" = ?' for name in primary)
        [now] = store.run(f'SELECT * FROM "{table.name}" WHERE {where}', [before[name] for name in primary])
        after = dict(zip(table.columns, now, strict=True))
        before = after | {name: value for name, value in before.items() if value is not apsw.no_change}
    # Rewriting the file may give out other rowids.
    kept = ({name: row[name] for name in table.columns} if row else None for row in (before, after))
    return RowChange(table.name, next(kept), next(kept))


def _only_hides(change: RowChange) -> bool:
    """`items.hidden` follows the table `hides` by itself."""
    table, before, after, _ = change
    return bool(table == "items" and before and after and before | {"hidden": after["hidden"]} == after)


def _wordless(row: Row | None) -> Row | None:
    return row and {name: value for name, value in row.items() if name not in _WORDS}


def _former_words(store: Store, trace: int) -> Row:
    for item in items.by_keys(store, [trace]).values():
        return {"text": item.text, "label": item.label}
    raise SourceGoneError


def _locating(table: Table, row: Row) -> tuple[str, list[Any]]:
    """The condition that finds a row: by its key, or else as the last one with its values."""
    names = table.primary or tuple(row)
    where = " AND ".join(f'"{name}" IS ?' for name in names)
    if not table.primary:
        where = f'rowid = (SELECT max(rowid) FROM "{table.name}" WHERE {where})'
    return where, [row[name] for name in names]


def _update(store: Store, table: Table, before: Row, after: Row) -> None:
    if changed := {name: value for name, value in before.items() if value != after[name]}:
        where, values = _locating(table, after)
        settings = ", ".join(f'"{name}" = ?' for name in changed)
        store.run(f'UPDATE "{table.name}" SET {settings} WHERE {where}', [*changed.values(), *values])
