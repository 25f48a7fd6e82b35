"""Documents whose file is on another of the user's devices, and those that several devices have a copy of."""

from collections.abc import Mapping

from aria_cli.store import items
from aria_cli.store.ids import make_id
from aria_cli.store.items import Item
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
    note_cuts(store, own, {one.position: one.text for one in _chunks(store, other)})
    store.run("UPDATE files SET document = ? WHERE document = ?", (other, own))
    items.delete(store, [item.key for item in items.in_thread(store, make_id("document", own))])
    columns = "origin, source, collection, pinned, catalogue"
    [row] = store.run(f"DELETE FROM documents WHERE key = ? RETURNING {columns}", [own])
    store.run(f"UPDATE documents SET ({columns}) = (?, ?, ?, ?, ?) WHERE key = ?", (*row, other))


def note_cuts(store: Store, key: int, theirs: Mapping[int, str]) -> dict[Item, str]:
    """Keep out of a document's file what another device has forgotten of the same bytes.

    `theirs` are its chunks by position. Returns those here that must be cut, each with what is left of it.
    """
    from aria_cli.documents import forgotten  # slow to import, and every exchange needs this module
    from aria_cli.language import units

    cuts = {}
    for chunk in _chunks(store, key):
        left = theirs.get(chunk.position, chunk.text)
        lost = [span for span in units.unit_spans(chunk.text) if chunk.text[slice(*span)] not in left]
        if lost and units.cut(chunk.text, lost) == left:
            cuts[chunk] = lost
    if cuts:
        found, _ = forgotten.after_cuts(store, key, {chunk.key: cuts[chunk] for chunk in cuts}, (), None)
        forgotten.save_gaps(store, key, found)
    return {chunk: theirs[chunk.position] for chunk in cuts}


def followed(store: Store) -> dict[int, str]:
    """By key, the digest of each document that this device imported from a file."""
    return dict(store.run("SELECT key, digest FROM documents WHERE origin GLOB ?", [f"{_FILE}*"]))


def _chunks(store: Store, key: int) -> list[Item]:
    return items.in_thread(store, make_id("document", key), "chunk")


def read_again(store: Store, key: int) -> None:
    """Have the next sync read the document's file even if it is unchanged. No file has this encoding."""
    store.run("UPDATE documents SET encoding = '' WHERE key = ?", [key])
