"""The documents that aria holds."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from aria_cli.language.sameness import canonical
from aria_cli.store import items
from aria_cli.store.ids import key_of, make_id, unknown
from aria_cli.store.listing import Listing
from aria_cli.store.store import Store

# The positions of a document's items of the kind "title". NAME is its file's, if that is not the title.
# Each tag, alias and link target is an item of its own, so that forgetting one leaves the others.
TITLE, TAGS, AUTHOR, NAME, ALIASES, LINKS = range(6)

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
    tags: tuple[str, ...]  # with its aliases
    author: str | None
    kind: str = field(default="document", kw_only=True)  # or mail, event, contact


@dataclass(frozen=True, slots=True)
class Chunk:
    id: str
    text: str
    heading: str
    page: int | None
    line: int | None = None  # on which it starts in a Markdown or text file


@dataclass(frozen=True, slots=True)
class DocumentText(Document):
    """A document with its guide and all its chunks."""

    guide: str
    contents: tuple[Chunk, ...]
    links: tuple[str, ...] = ()  # the sources of the documents that it links to
    backlinks: tuple[str, ...] = ()  # the sources of those that link to it


def listed(
    store: Store,
    *,
    pinned: bool | None = None,
    catalogue: bool | None = None,
    collection: str | None = None,
    limit: int | None = None,
    offset: int = 0,
    tag: str | None = None,
) -> list[Document]:
    """The documents that match every filter given, in the order of their sources."""
    tagged = None if tag is None else json.dumps(_keys_tagged(store, tag))
    return select(
        store,
        f"{_FILTER} AND (?4 IS NULL OR key IN (SELECT value FROM json_each(?4)))"
        " ORDER BY source, key LIMIT ?5 OFFSET ?6",
        (pinned, catalogue, collection, tagged, -1 if limit is None else limit, offset),
    )


def in_collection(name: str | None) -> Listing:
    """The documents of a collection, or with None those in none, by title. Feed items are left out."""
    title = f"(SELECT text FROM items WHERE thread = {THREAD} AND position = {TITLE} AND +kind = 'title')"
    order = f"coalesce({title}, source) COLLATE NOCASE, key"
    return Listing("document", "documents WHERE collection IS :value AND feed IS NULL", order, name)


def feed_items() -> Listing:
    """The newest first."""
    return Listing("document", "documents WHERE feed NOTNULL", "date DESC, key DESC")


def collections(store: Store) -> list[str]:
    """The names of the collections that hold more than feed items, in alphabetical order."""
    return store.column(
        "SELECT DISTINCT collection FROM documents"
        " WHERE collection NOTNULL AND feed IS NULL ORDER BY collection COLLATE NOCASE"
    )


def tags(store: Store) -> set[str]:
    """Every tag in its canonical form, and each that one is nested in: `garden` for `garden/beds`."""
    return {tag for text in {text for _, text in names(store, TAGS)} for tag in _tags_in(text)}


def names(store: Store, position: int) -> list[tuple[str, str]]:
    """The visible titles, tags, aliases or link targets of all documents, each after its document's id."""
    return store.run(
        "SELECT thread, text FROM items INDEXED BY items_by_name"
        " WHERE kind = 'title' AND position = ? AND NOT hidden AND thread GLOB 'doc_*'",
        [position],
    )


def sources(store: Store, kind: str | None = None) -> dict[str, str]:
    """The source of each document, or of each of one kind, by its id."""
    return dict(store.run(f"SELECT {THREAD}, source FROM documents WHERE kind = coalesce(?, kind)", [kind]))


def _keys_tagged(store: Store, tag: str) -> list[int]:
    wanted = canonical(tag.strip("#/ "))
    return [key_of(document_id) for document_id, text in names(store, TAGS) if wanted in _tags_in(text)]


def _tags_in(text: str) -> set[str]:
    nested = [canonical(line).split("/") for line in text.split("\n")]  # format 1 kept all tags in one item
    return {"/".join(levels[: depth + 1]) for levels in nested for depth in range(len(levels))}


def ids_where(
    store: Store,
    *,
    pinned: bool | None = None,
    catalogue: bool | None = None,
    collection: str | None = None,
    kind: str | None = None,
) -> list[str]:
    """The ids of the documents that match every filter given."""
    sql = f"SELECT {THREAD} FROM documents WHERE {_FILTER} AND kind = coalesce(?4, kind)"
    return store.column(sql, (pinned, catalogue, collection, kind))


def has_any(store: Store, *, catalogue: bool | None = None) -> bool:
    return bool(store.value(f"SELECT 1 FROM documents WHERE {_FILTER} LIMIT 1", (None, catalogue, None)))


def by_ids(store: Store, ids: Iterable[str]) -> dict[str, Document]:
    """Those of the documents that exist."""
    keys = json.dumps([key_of(document_id, "document") for document_id in ids])
    return {found.id: found for found in select(store, "key IN (SELECT value FROM json_each(?))", [keys])}


def get(store: Store, document_id: str) -> Document:
    for document in by_ids(store, [document_id]).values():
        return document
    raise unknown(document_id, "document")


def newest(store: Store, limit: int, *, feeds_only: bool = False) -> list[Document]:
    """Documents and feed items by date, the newest first. Events and contacts are no news."""
    where = "feed IS NOT NULL" if feeds_only else "kind IN ('document', 'mail')"
    return select(store, f"{where} ORDER BY date DESC, key DESC LIMIT ?", [limit])


def chunk_keys(store: Store, document_id: str, limit: int = -1) -> list[int]:
    """The keys of a document's visible chunks, in order."""
    return store.column(
        "SELECT key FROM items WHERE thread = ? AND +kind = 'chunk' AND NOT hidden ORDER BY position LIMIT ?",
        (document_id, limit),
    )


def chunks_holding(store: Store, words: str, *, document_id: str | None = None) -> list[items.Item]:
    """The visible chunks with these very words, in order: of one document, or of all the user's own files."""
    own = f"SELECT {THREAD} FROM documents WHERE kind = 'document' AND NOT catalogue"
    return items.select(
        store,
        f"thread IN ({'?2' if document_id else own}) AND +kind = 'chunk' AND NOT hidden"
        " AND instr(text, ?1) ORDER BY thread, position",
        [words, document_id] if document_id else [words],
    )


def senders(store: Store) -> list[str]:
    """Each sender of mail once."""
    return store.column(
        "SELECT DISTINCT text FROM items INDEXED BY items_by_name"
        f" WHERE kind = 'title' AND position = {AUTHOR} AND NOT hidden AND thread GLOB 'doc_*'"
    )


def mail_from(store: Store, senders: Iterable[str]) -> list[tuple[str, datetime]]:
    """The id and date of each of their mails, the newest first."""
    rows = store.run(
        "SELECT thread, date FROM items INDEXED BY items_by_name"
        " CROSS JOIN documents ON documents.key = CAST(substr(thread, 5) AS INTEGER)"
        f" WHERE items.kind = 'title' AND position = {AUTHOR} AND text IN (SELECT value FROM json_each(?))"
        " AND NOT hidden AND documents.kind = 'mail' ORDER BY date DESC, documents.key DESC",
        [json.dumps(list(senders))],
    )
    return [(thread, items.local_time(date)) for thread, date in rows]


def text_of(store: Store, document_id: str) -> DocumentText:
    """One document in full."""
    with store.read():
        document = get(store, document_id)
        held = items.in_thread(store, document.id)
        page, line = (found(store, [item.key for item in held]) for found in (pages, lines))
    return DocumentText(
        **{name: getattr(document, name) for name in Document.__dataclass_fields__},
        guide="".join(item.text for item in held if item.kind == "guide"),
        contents=tuple(
            Chunk(item.id, item.text, item.label, page.get(item.key), line.get(item.key))
            for item in held
            if item.kind == "chunk"
        ),
    )


def pages(store: Store, chunk_keys: Iterable[int]) -> dict[int, int]:
    """The page of each chunk that has one."""
    sql = "SELECT item, page FROM pages WHERE item IN (SELECT value FROM json_each(?))"
    return dict(store.run(sql, [json.dumps(list(chunk_keys))]))


def lines(store: Store, chunk_keys: Iterable[int]) -> dict[int, int]:
    """The line of its file on which each chunk starts, for those from Markdown or text."""
    sql = "SELECT item, line FROM lines WHERE item IN (SELECT value FROM json_each(?))"
    return dict(store.run(sql, [json.dumps(list(chunk_keys))]))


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
        f"(SELECT group_concat(text, char(10) ORDER BY position, key) FROM items WHERE thread = {THREAD}"
        f" AND position IN ({positions}) AND +kind = 'title' AND NOT hidden)"
        for positions in (TITLE, f"{TAGS}, {ALIASES}", AUTHOR)
    )
    rows = store.run(
        f"SELECT {THREAD}, source, collection, pinned, catalogue, date, feed, kind, {titles},"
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
            kind=kind,
        )
        for id_, source, collection, pinned, catalogue, date, feed, kind, title, tags, author, chunks in rows
    ]
