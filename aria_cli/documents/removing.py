"""Takes documents out at the user's request, so that a sync does not bring them back."""

import os
from collections.abc import Container
from itertools import takewhile

from aria_cli.documents import bundled, forgotten, library, naming, roots
from aria_cli.documents.library import Document
from aria_cli.store import markers, tracking
from aria_cli.store.ids import key_of, make_id, parse_id
from aria_cli.store.store import Store


def remove(store: Store, target: str, *, dry_run: bool = False) -> list[Document]:
    """Remove all that was imported from a path, or the document with an id or name, and return that."""
    with store.write():
        tracked, followed = roots.tracked(store), roots.listed(store)
        path: str | None = None
        documents: list[Document] = []
        if target and not parse_id(target):
            path = os.path.realpath(os.path.expanduser(target))  # noqa: PTH111
            files = {at: file.document for at, file in tracked.items() if roots.is_within(at, path)}
            keys = [key for at, document in files.items() for key in _keys_from(store, at, document)]
            documents = list(library.by_ids(store, [make_id("document", key) for key in keys]).values())
            synced = os.path.lexists(path) and _is_inside(path, followed)  # perhaps one that always fails
            if not (documents or synced or any(roots.is_within(root, path) for root in followed)):
                path = None
        if path is None:
            documents = naming.all_from(store, target) or [naming.resolve(store, target)]
            path = next(
                (at for at, file in tracked.items() if file.document == key_of(documents[0].id)), None
            )
        if not dry_run:
            alone = not path and len(documents) == 1  # a bundle that stays would bring it back
            for document in documents:
                key = key_of(document.id)
                tracking.note_removal(store, key)
                withdraw(
                    store, key, keep_out=bool(document.feed) or (alone and bundled.is_member(store, key))
                )
            if path:
                roots.drop_within(store, path)
                if _is_inside(path, followed):
                    markers.mark(store, [_marker(roots.origin_of(path))])
    return documents


def _keys_from(store: Store, path: str, document: int | None) -> list[int]:
    return (
        [document]
        if document
        else [held.key for held in bundled.members(store, roots.origin_of(path)).values()]
    )


def withdraw(store: Store, key: int, *, keep_out: bool = False) -> None:
    """Delete a document that may return, within `store.write()`. What was forgotten of it will not."""
    if keep_out:
        markers.mark(store, [_marker(store.value("SELECT origin FROM documents WHERE key = ?", [key]))])
    forgotten.keep_after_removal(store, key)
    library.remove(store, make_id("document", key))


def is_removed(store: Store, origin: str) -> bool:
    return markers.is_marked(store, _marker(origin))


def removed_paths(store: Store, path: str, followed: Container[str]) -> list[str]:
    """Which of the file and the folders between it and its root the user has removed."""
    between = takewhile(lambda above: above not in followed, roots.upwards(path))
    return [above for above in between if is_removed(store, roots.origin_of(above))]


def allow_again(store: Store, path: str) -> None:
    allow_origin_again(store, roots.origin_of(path))


def allow_origin_again(store: Store, origin: str) -> None:
    with store.write():
        markers.unmark(store, _marker(origin))


def _is_inside(path: str, followed: Container[str]) -> bool:
    return any(above in followed for above in roots.upwards(path) if above != path)


def _marker(origin: str) -> str:
    return f"removed:{origin}"
