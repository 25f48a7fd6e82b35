"""Takes documents out at the user's request, so that a sync does not bring them back."""

import os

from aria_cli.documents import library, roots
from aria_cli.documents.library import Document
from aria_cli.errors import NotFoundError
from aria_cli.store import markers
from aria_cli.store.ids import key_of, make_id, parse_id
from aria_cli.store.store import Store


def remove(store: Store, target: str, *, dry_run: bool = False) -> list[Document]:
    """Remove the document with an id, or all that was imported from a path, and return what that was."""
    with store.write():
        if parse_id(target):
            followed, documents = [], [library.get(store, target)]
        else:
            path = os.path.realpath(os.path.expanduser(target))  # noqa: PTH111
            followed = [root for root in roots.listed(store) if roots.is_within(root, path)]
            keys = [file.document for at, file in roots.tracked(store).items() if roots.is_within(at, path)]
            documents = list(
                library.by_ids(store, [make_id("document", key) for key in keys if key]).values()
            )
            if not target or not (followed or documents):
                raise NotFoundError(
                    f"No document has the id or path {target}.", "Find it with: aria documents list"
                )
        if not dry_run:
            for root in followed:
                roots.drop(store, root)
            for document in documents:
                _take_out(store, document)
    return documents


def is_removed(store: Store, origin: str) -> bool:
    return markers.is_marked(store, _marker(origin))


def allow_again(store: Store, origin: str) -> None:
    with store.write():
        markers.unmark(store, _marker(origin))


def _take_out(store: Store, document: Document) -> None:
    """A marker is left only where something would bring the document back unasked."""
    origin = store.value("SELECT origin FROM documents WHERE key = ?", [key_of(document.id)])
    library.remove(store, document.id)
    if document.feed or any(
        roots.is_within(document.source, roots.shown(path)) for path in roots.listed(store)
    ):
        markers.mark(store, [_marker(origin)])


def _marker(origin: str) -> str:
    return f"removed:{origin}"
