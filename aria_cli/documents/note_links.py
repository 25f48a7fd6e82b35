"""Which notes link to which.

Only a link's target is stored, as it was written. It is resolved when read, so a link to a note that is
written or moved later leads there without the linking note being read again.
"""

import posixpath
from collections import defaultdict
from dataclasses import replace

from aria_cli.documents import library
from aria_cli.documents.library import Document, DocumentText
from aria_cli.language.sameness import canonical
from aria_cli.store.store import Store


class NoteLinks:
    """The links between all documents, as they are now."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._targets = library.names(store, library.LINKS)
        self._paths: dict[str, str] = {}
        self._by_file_name: dict[str, list[str]] = defaultdict(list)
        self._by_title: dict[str, list[str]] = defaultdict(list)
        if not self._targets:
            return
        for key, source in library.sources(store, kind="document").items():
            self._paths[key] = _comparable(source)
            self._by_file_name[posixpath.basename(self._paths[key])].append(key)
        for position in (library.TITLE, library.ALIASES):
            for key, title in library.names(store, position):
                if key in self._paths:
                    self._by_title[canonical(title)].append(key)

    def links(self, document: Document) -> list[Document]:
        """The documents that it links to. A link that leads to none is left out."""
        found = {self._resolve(key, target) for key, target in self._targets if key == document.id}
        return self._others(document, found)

    def backlinks(self, document: Document) -> list[Document]:
        """The documents that link to it."""
        found = {key for key, target in self._targets if self._resolve(key, target) == document.id}
        return self._others(document, set(found))

    def _others(self, document: Document, ids: set[str | None]) -> list[Document]:
        found = library.by_ids(self._store, [key for key in ids if key and key != document.id])
        return sorted(found.values(), key=lambda other: other.source)

    def _resolve(self, linking: str, target: str) -> str | None:
        """A path from the linking note, else the nearest file whose path ends so, else a title or alias."""
        folder, wanted = posixpath.dirname(self._paths.get(linking, "")), _comparable(target)
        relative = posixpath.normpath(posixpath.join(folder, wanted))
        named = self._by_file_name.get(posixpath.basename(wanted), [])
        candidates = (
            [key for key in named if self._paths[key] == relative]
            or [key for key in named if f"/{self._paths[key]}".endswith("/" + wanted.lstrip("/"))]
            or self._by_title.get(wanted, [])
        )

        def distance(key: str) -> tuple[int, int, str]:
            path = self._paths[key]
            shared = posixpath.commonpath([f"/{path}", f"/{folder}"])
            return -len(shared), path.count("/"), path

        return min(candidates, key=distance, default=None)


def text_with_links(store: Store, document: Document) -> DocumentText:
    """One document in full, with its links and backlinks."""
    between = NoteLinks(store)
    return replace(
        library.text_of(store, document.id),
        links=tuple(other.source for other in between.links(document)),
        backlinks=tuple(other.source for other in between.backlinks(document)),
    )


def _comparable(path: str) -> str:
    return canonical(path.replace("\\", "/")).removesuffix(".md")
