"""The store as JSON Lines: a header, one line for each row, and a line that marks the end."""

from collections.abc import Iterator

from aria_cli.store import exported, markers
from aria_cli.store.migrating import current_version
from aria_cli.store.store import Store


def written(store: Store) -> Iterator[str]:
    """Every line of an export, within `store.read()`."""
    yield exported.line(
        {
            exported.HEADER_FIELD: current_version(),
            "time": store.now().isoformat(timespec="seconds"),
            "last_keys": exported.last_keys(store),
            "marker_salts": markers.salts(store),
        }
    )
    for table in exported.exported(store).values():
        for row in store.db.execute(f'SELECT * FROM "{table.name}" NOT INDEXED'):
            yield exported.line({"table": table.name, **dict(zip(table.columns, row, strict=True))})
    yield exported.line({"end": True})
