"""The documents that aria holds."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from aria_cli.store import items
from aria_cli.store.ids import key_of, make_id, unknown
from aria_cli.store.store import Store

# The positions of a document's items of the kind "title". NAME is its file's, if that is not the title.
TITLE, TAGS, AUTHOR, NAME = range(4)

THREAD = f"'{make_id('document', 0)[:-1]}' || documents.key"
_FILTER = "(?1 IS NULL OR pinned = ?1) AND (?2 IS NULL OR catalogue = ?2) AND (?3 IS NULL OR collection = ?3)"


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    source: str
    title: str
    chunks: int
    collection: str | None
    pinned: bool
    catalogue: bool
    date: datetime
    feed: str | None
    tags: tuple[str, ...]
    author: str | None


@dataclass(frozen=True, slots=True)
class Chunk:
    id: str
    text: str
    heading: str
    page: int | None


@dataclass(frozen=True, slots=True)
class DocumentText(Document):
    """A document with its guide and all its chunks."""

    guide: str
    contents: tuple[Chunk, ...]


def listed(
    store: Store,
    *,
    pinned: bool | None = None,
    catalogue: bool | None = None,
    collection: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> list[Document]:
    """The documents that match every filter given, in the order of their sources."""
    parameters = (pinned, catalogue, collection, -1 if limit is None else limit, offset)
    return select(store, f"{_FILTER} ORDER BY source, key LIMIT ?4 OFFSET ?5", parameters)


def ids_where(
    store: Store, *, pinned: bool | None = None, catalogue: bool | None = None, collection: str | None = None
) -> list[str]:
    """The ids of the documents that match every filter given."""
    return store.column(f"SELECT {THREAD} FROM documents WHERE {_FILTER}", (pinned, catalogue, collection))


def by_ids(store: Store, ids: Iterable[str]) -> dict[str, Document]:
    """Those of the documents that exist."""
    keys = json.dumps([key_of(document_id, "document") for document_id in ids])
    return {found.id: found for found in select(store, "key IN (SELECT value FROM json_each(?))", [keys])}


def get(store: Store, document_id: str) -> Document:
    for document in by_ids(store, [document_id]).values():
        return document
    raise unknown(document_id, "document")


def newest(store: Store, limit: int) -> list[Document]:
    """Documents and feed items by date, the newest first."""
    return select(store, "1 ORDER BY date DESC, key DESC LIMIT ?", [limit])


def text_of(store: Store, document_id: str) -> DocumentText:
    """One document in full."""
    with store.read():
        document = get(store, document_id)
        held = items.in_thread(store, document.id)
        page = pages(store, [item.key for item in held])
    return DocumentText(
        **{name: getattr(document, name) for name in Document.__dataclass_fields__},
        guide="".join(item.text for item in held if item.kind == "guide"),
        contents=tuple(
            Chunk(item.id, item.text, item.label, page.get(item.key)) for item in held if item.kind == "chunk"
        ),
    )


def pages(store: Store, chunk_keys: Iterable[int]) -> dict[int, int]:
    """The page of each chunk that has one."""
    sql = "SELECT item, page FROM pages WHERE item IN (SELECT value FROM json_each(?))"
    return dict(store.run(sql, [json.dumps(list(chunk_keys))]))


def origins_of(store: Store, document_id: str) -> list[str]:
    """What to mark so that the document stays out, even once its file is edited or moved."""
    key = key_of(document_id, "document")
    rows = store.run("SELECT origin, digest FROM documents WHERE key = ?", [key])
    return [mark for origin, digest in rows for mark in (origin, content_origin(digest))]


def content_origin(digest: str) -> str:
    return f"content:{digest}"


def remove(store: Store, document_id: str) -> None:
    """Delete a document with all its items. Only a marker keeps it from being imported again."""
    key = key_of(document_id, "document")
    with store.write():
        store.run("DELETE FROM items WHERE thread = ?", [make_id("document", key)])
        store.run("DELETE FROM roots WHERE path IN (SELECT path FROM files WHERE document = ?)", [key])
        store.run("DELETE FROM documents WHERE key = ?", [key])


def select(store: Store, where: str, parameters: Sequence[object] = ()) -> list[Document]:
    """The documents for an SQL condition, which may end in ORDER BY and LIMIT."""
    titles = ", ".join(
        f"(SELECT text FROM items WHERE thread = {THREAD} AND position = {at} AND +kind = 'title')"
        for at in (TITLE, TAGS, AUTHOR)
    )
    rows = store.run(
        f"SELECT {THREAD}, source, collection, pinned, catalogue, date, feed, {titles},"
        f" (SELECT count(*) FROM items WHERE thread = {THREAD} AND +kind = 'chunk')"
        f" FROM documents WHERE {where}",
        parameters,
    )
    return [
        Document(
            id=id_,
            source=source,
            title=title or source.replace("\\", "/").rstrip("/").rpartition("/")[2],
            chunks=chunks,
            collection=collection,
            pinned=bool(pinned),
            catalogue=bool(catalogue),
            date=items.local_time(date),
            feed=feed,
            tags=tuple(tags.split("\n")) if tags else (),
            author=author,
        )
        for id_, source, collection, pinned, catalogue, date, feed, title, tags, author, chunks in rows
    ]
