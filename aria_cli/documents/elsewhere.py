"""Documents whose file is on another of the user's devices, and those that several devices have a copy of."""

from aria_cli.store import items
from aria_cli.store.ids import make_id
from aria_cli.store.store import Store

_FILE, _ELSEWHERE = "file:", "elsewhere:"


def is_file(origin: str) -> bool:
    """Whether the origin is a path, here or on another device. An address means the same on all of them."""
    return origin.startswith((_FILE, _ELSEWHERE))


def origin_of(name: str) -> str:
    """An origin that no path here can have, so that no sync touches the document."""
    return f"{_ELSEWHERE}{name}"


def is_followed(store: Store, key: int) -> bool:
    """Whether this device imported the document from a file."""
    return bool(store.value("SELECT origin GLOB ? FROM documents WHERE key = ?", (f"{_FILE}*", key)))


def doubles(store: Store) -> list[tuple[int, int]]:
    """The key of each document that is followed here, with that of one from the same bytes that is not."""
    return store.run(
        "SELECT own.key, other.key FROM documents AS other CROSS JOIN documents AS own USING (digest)"
        " WHERE other.origin GLOB ? AND own.origin GLOB ? ORDER BY own.key, other.key",
        (f"{_ELSEWHERE}*", f"{_FILE}*"),
    )


def take_over(store: Store, own: int, other: int) -> None:
    """Let the other document follow the file of this device's own, which goes. Within `store.write()`."""
    store.run("UPDATE files SET document = ? WHERE document = ?", (other, own))
    items.delete(store, [item.key for item in items.in_thread(store, make_id("document", own))])
    columns = "origin, source, collection, pinned, catalogue"
    [row] = store.run(f"DELETE FROM documents WHERE key = ? RETURNING {columns}", [own])
    store.run(f"UPDATE documents SET ({columns}) = (?, ?, ?, ?, ?) WHERE key = ?", (*row, other))


def read_again(store: Store, key: int) -> None:
    """Have the next sync read the document's file even if it is unchanged. No file has this encoding."""
    store.run("UPDATE documents SET encoding = '' WHERE key = ?", [key])
