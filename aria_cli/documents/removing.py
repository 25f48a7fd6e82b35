"""Takes documents out at the user's request, so that a sync does not bring them back."""

import os
from collections.abc import Container
from itertools import takewhile

from aria_cli.documents import forgotten, library, roots
from aria_cli.documents.library import Document
from aria_cli.errors import NotFoundError
from aria_cli.store import markers
from aria_cli.store.ids import key_of, make_id, parse_id
from aria_cli.store.store import Store


def remove(store: Store, target: str, *, dry_run: bool = False) -> list[Document]:
    """Remove the document with an id, or all that was imported from a path, and return what that was."""
    with store.write():
        tracked, followed = roots.tracked(store), roots.listed(store)
        if parse_id(target):
            documents = [library.get(store, target)]
            path = next((at for at, file in tracked.items() if file.document == key_of(target)), None)
        else:
            path = os.path.realpath(os.path.expanduser(target))  # noqa: PTH111
            keys = [file.document for at, file in tracked.items() if roots.is_within(at, path)]
            documents = list(library.by_ids(store, [make_id("document", k) for k in keys if k]).values())
            synced = os.path.lexists(path) and _is_inside(path, followed)  # perhaps one that always fails
            if not target or not (documents or synced or any(roots.is_within(r, path) for r in followed)):
                raise NotFoundError(
                    f"No document has the id or path {target}.", "Find it with: aria documents list"
                )
        if not dry_run:
            for document in documents:
                withdraw(store, key_of(document.id), keep_out=bool(document.feed))
            if path:
                roots.drop_within(store, path)
                if _is_inside(path, followed):
                    markers.mark(store, [_marker(roots.origin_of(path))])
    return documents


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
    with store.write():
        markers.unmark(store, _marker(roots.origin_of(path)))


def _is_inside(path: str, followed: Container[str]) -> bool:
    return any(above in followed for above in roots.upwards(path) if above != path)


def _marker(origin: str) -> str:
    return f"removed:{origin}"
