"""Which rows make a record. It is read from the schema, so a new table or column travels from the start."""

from collections.abc import Iterator
from typing import NamedTuple

from aria_cli.store import exported
from aria_cli.store.exported import Table
from aria_cli.store.migrating import current_version
from aria_cli.store.store import Store
from aria_cli.store.tracking import TRACKED

_LOCAL_TABLES = ("roots", "files", "gaps")  # this device's paths, and what its files lack
# Each device works out for itself what a suspended claim hides.
TRAVELS_IF = {"hides": "(SELECT kind FROM items WHERE key = cause) != 'claim'"}
_LOCAL_COLUMNS = {"items": ("hidden",), "schedules": ("held_until",)}
# These go along when their row changes, but are no change: each device gives out its own reminders.
CARRIED = {"schedules": ("reminder",)}
_TRIGGER = "changed_"


class Shape(NamedTuple):
    """How a table's rows appear in records."""

    table: Table
    owner: str  # the table whose record they belong to
    by: str  # the column that holds its key
    columns: tuple[str, ...]  # those that travel and are compared

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def carried(self) -> tuple[str, ...]:
        return CARRIED.get(self.name, ())

    @property
    def is_log(self) -> bool:
        return not self.table.primary

    @property
    def identity(self) -> tuple[str, ...]:
        """The columns that tell a record's rows apart. In a log that takes all of them."""
        return tuple(column for column in self.table.primary or self.columns if column != self.by)


class Layout:
    def __init__(self, store: Store) -> None:
        tables = [table for table in exported.exported(store).values() if table.name not in _LOCAL_TABLES]
        self.shapes = {table.name: _shape(table) for table in tables}
        owners = [name for name, shape in self.shapes.items() if shape.owner == name]
        # What holds another's id comes after it. Markers come last, and so screen nothing they came with.
        owners.sort(key=lambda name: (not self.is_keyed(name), name in exported.ID_COLUMNS))
        self.owners = {
            name: [shape for shape in self.shapes.values() if shape.owner == name] for name in owners
        }

    def is_keyed(self, owner: str) -> bool:
        """Whether its keys differ from device to device. A marker is its own key."""
        return self.shapes[owner].table.is_keyed


def layout_of(store: Store) -> Layout:
    return store.attached(Layout)


def track(store: Store) -> None:
    """Watch every table from now on, within `store.write()`. All that is there counts as changed."""
    if store.get_meta(TRACKED) == current_version():
        return
    untrack(store)
    layout = layout_of(store)
    for shape in layout.shapes.values():
        for trigger in _triggers(shape):
            store.run(trigger)
    for owner in layout.owners:
        sql = (
            f'INSERT OR IGNORE INTO changes (owner, key) SELECT ?, "{layout.shapes[owner].by}" FROM "{owner}"'
        )
        store.run(sql, [owner])
    store.set_meta(TRACKED, current_version())


def untrack(store: Store) -> None:
    for name in store.column(
        f"SELECT name FROM sqlite_schema WHERE type = 'trigger' AND name GLOB '{_TRIGGER}*'"
    ):
        store.run(f'DROP TRIGGER "{name}"')
    store.set_meta(TRACKED, None)


def _shape(table: Table) -> Shape:
    owning = {one.column: one.table for one in table.references if not (one.optional or table.is_keyed)}
    by = next((column for column in table.columns if column in owning), (table.primary or table.columns)[0])
    left_out = (by, *_LOCAL_COLUMNS.get(table.name, ()), *CARRIED.get(table.name, ()))
    return Shape(table, owning.get(by, table.name), by, tuple(c for c in table.columns if c not in left_out))


def _triggers(shape: Shape) -> Iterator[str]:
    watched = '", "'.join((shape.by, *shape.columns))
    for event, sides in (
        ("INSERT", ["new"]),
        (f'UPDATE OF "{watched}"', ["old", "new"]),
        ("DELETE", ["old"]),
    ):
        rows = ", ".join(f"""('{shape.owner}', {side}."{shape.by}")""" for side in sides)
        yield (
            f'CREATE TRIGGER "{_TRIGGER}{shape.name}_{event[:6].lower()}" AFTER {event} ON "{shape.name}"'
            f" BEGIN INSERT INTO changes (owner, key) VALUES {rows} ON CONFLICT DO NOTHING; END"
        )
