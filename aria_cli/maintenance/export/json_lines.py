"""The store as JSON Lines: a header, one line for each row, and a line that marks the end."""

import base64
import json
from collections.abc import Iterator, Mapping

from aria_cli.store import exported, markers
from aria_cli.store.migrating import current_version
from aria_cli.store.store import Store


def written(store: Store) -> Iterator[str]:
    """Every line of an export, within `store.read()`."""
    yield _line(
        {
            exported.HEADER_FIELD: current_version(),
            "time": store.now().isoformat(timespec="seconds"),
            "last_keys": exported.last_keys(store),
            "marker_salts": markers.salts(store),
        }
    )
    for table in exported.exported(store).values():
        for row in store.db.execute(f'SELECT * FROM "{table.name}" NOT INDEXED'):
            yield _line({"table": table.name, **dict(zip(table.columns, row, strict=True))})
    yield _line({"end": True})


def _line(record: Mapping[str, object]) -> str:
    text = json.dumps(
        record, ensure_ascii=False, default=lambda raw: {"base64": base64.b64encode(raw).decode()}
    )
    for separator in "\x85\u2028\u2029":  # some programs take these for the end of a line
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text + "\n"
