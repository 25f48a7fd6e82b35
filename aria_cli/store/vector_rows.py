"""How vectors are kept in the file and searched there."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from aria_cli.models.embedding.embedder import Matrix, unit
from aria_cli.store.database import Database

_DISTANCE = "vec_distance_hamming(vec_bit(bits), vec_bit(?))"


def save(store: Database, key: int, group: str, rows: Matrix) -> None:
    """Keep an item's passage vectors, within `store.write()`."""
    scaled = np.rint(rows * (127 / np.abs(rows).max(axis=1, keepdims=True).clip(min=1e-9)))
    store.run("DELETE FROM vectors WHERE item = ?", (key,))
    store.run("INSERT INTO vectors VALUES (?, ?, ?)", (key, len(rows), scaled.astype(np.int8).tobytes()))
    for passage, bits in enumerate(np.packbits(rows > 0, axis=1)):
        # The column `shelf` holds the group that recall searches the item in.
        store.run("INSERT INTO sketches VALUES (?, ?, ?, ?)", (key, passage, group, bits.tobytes()))


def load(store: Database, keys: Iterable[int]) -> dict[int, Matrix]:
    """The passage vectors of those items that have any."""
    rows = store.run(
        "SELECT item, passages, data FROM vectors WHERE item IN (SELECT value FROM json_each(?))",
        (json.dumps(list(keys)),),
    )
    if not rows:
        return {}
    ends = np.cumsum([passages for _, passages, _ in rows]).tolist()
    data = np.frombuffer(b"".join(row[2] for row in rows), dtype=np.int8)
    matrix = unit(data.reshape(ends[-1], -1).astype(np.float32))
    return {key: matrix[end - passages : end] for (key, passages, _), end in zip(rows, ends, strict=True)}


def nearest(
    store: Database, vector: Matrix, where: str, parameters: Sequence[Any], passages: int
) -> list[int]:
    """The items of the passages roughly nearest to the vector, among the sketches that meet a condition."""
    sql = f"SELECT item FROM sketches WHERE {where} ORDER BY {_DISTANCE} LIMIT ?"
    return list(dict.fromkeys(store.column(sql, (*parameters, np.packbits(vector > 0).tobytes(), passages))))
