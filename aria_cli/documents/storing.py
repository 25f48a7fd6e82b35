"""Writes a document, changing only the chunks that differ from those it has."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import blake2b
from pathlib import PurePath
from typing import NamedTuple

from aria_cli.documents import chunking, events, forgotten, gaps, library, mentions, records
from aria_cli.documents.content import READER_VERSION, Content, Passage
from aria_cli.language.timestamps import parse_date
from aria_cli.store import items, markers, replies
from aria_cli.store.ids import make_id
from aria_cli.store.store import Store

_TITLE_CHARS = 300


@dataclass(frozen=True, slots=True)
class Entry:
    """Where a document comes from and how it is filed. `date` counts if its content names none."""

    origin: str
    source: str
    digest: str
    date: datetime
    collection: str | None = None
    pinned: bool = False
    catalogue: bool = False
    feed: str | None = None
    encoding: str | None = None  # as the user has named it


class Stored(NamedTuple):
    key: int
    withheld: list[gaps.Place]  # of each sentence, row and list item that was left out as forgotten
    changed: bool  # some of them only seem to be what was forgotten, edited


class _Part(NamedTuple):
    kind: str
    label: str
    text: str
    position: int
    page: int | None = None
    line: int | None = None
    shown_as: tuple[str, ...] = ()  # how a tag or link reads within the text


class Draft:
    """A document cut into items, which is slow enough to do before taking the write lock."""

    def __init__(self, content: Content, name: str) -> None:
        day = re.match(r"(\d{4})[-_.](\d\d)[-_.](\d\d)(?!\d)", name)  # a daily note
        self.date = content.date or (parse_date("-".join(day.groups())) if day else None)
        self.kind, self.record, self.times = content.kind, content.record, content.times
        self.is_converted = not any(passage.lines for passage in content.passages)
        titles = [
            (library.TITLE, " ".join((content.title or name).split())[:_TITLE_CHARS]),
            (library.AUTHOR, content.author),
            (library.NAME, name if content.title not in ("", name) and content.kind == "document" else ""),
            *((library.TAGS, tag) for tag in dict.fromkeys(content.tags)),
            *((library.ALIASES, alias) for alias in dict.fromkeys(content.aliases)),
        ]
        self.parts = [_Part("title", "", items.storable(text), at) for at, text in titles if text]
        self.parts += [
            _Part("title", "", text, at, shown_as=shown)
            for (at, text), shown in mentions.distinct(content).items()
        ]
        self.parts += [
            _Part(
                "chunk", items.storable(chunk.heading), items.storable(chunk.text), at, chunk.page, chunk.line
            )
            for at, chunk in enumerate(chunking.chunks(content.passages))
        ]


def draft_of(content: Content, path: str) -> Draft | None:
    """The draft of a file, or None if it says nothing. An empty note still says its title."""
    file = PurePath(path)
    if not content.passages:
        title = content.title or file.stem
        if file.suffix.lower() not in (".md", ".markdown", ".txt") or not _reads_as_title(title):
            return None
        content = replace(content, passages=[Passage(title, lines=[1])])
    return Draft(content, file.stem)


def _reads_as_title(name: str) -> bool:
    """Whether it is "Zorba" or "call the sweep", rather than a date, "Untitled 2" or a stub like "index"."""
    words = re.findall(r"[^\W\d_]{2,}", name)
    return bool(words) and words != ["Untitled"] and (len(words) > 1 or not words[0].islower())


def digest_of(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


def find(store: Store, origin: str) -> tuple[int, str] | None:
    """The key and digest of the document from this origin."""
    rows = store.run("SELECT key, digest FROM documents WHERE origin = ?", [origin])
    return rows[0] if rows else None


def is_read_as(store: Store, key: int, entry: Entry) -> bool:
    """Whether the document was read as the entry's bytes would be now."""
    rows = store.run("SELECT reader, encoding FROM documents WHERE key = ?", [key])
    return rows == [(READER_VERSION, entry.encoding)]


def in_feed_at(store: Store, entry: Entry) -> list[int]:
    """The keys of the documents that have the entry's feed and link."""
    return store.column("SELECT key FROM documents WHERE feed = ? AND source = ?", (entry.feed, entry.source))


def with_digest(store: Store, digest: str, limit: int = -1) -> list[int]:
    """The keys of the documents that were made from the same bytes, the oldest first."""
    return store.column("SELECT key FROM documents WHERE digest = ? ORDER BY key LIMIT ?", (digest, limit))


def put(store: Store, entry: Entry, draft: Draft, *, again: bool = False) -> Stored:
    """Add the document, or replace the one from the same origin, all at once.

    What was forgotten stays out of it, unless the user has asked for it `again`.
    """
    date = draft.date or entry.date
    with store.write():
        found = find(store, entry.origin)
        if again:
            screened = forgotten.allow_again(store, entry.origin, draft.parts, draft.kind)
        else:
            earlier = found[0] if found else next(iter(with_digest(store, entry.digest, limit=1)), None)
            reader = store.value("SELECT reader FROM documents WHERE key = ?", [earlier])
            sees_more = draft.is_converted and reader not in (None, READER_VERSION)
            screened = forgotten.screen(
                store,
                entry.origin,
                earlier,
                draft.parts,
                draft.kind,
                pinned=entry.pinned,
                is_identified=draft.record is not None,
                sees_more=sees_more,
            )
        gaps.save(store, entry.origin, screened.gaps)
        markers.unmark(store, entry.origin)  # it may have taken the name of a forgotten file
        key: int = store.value(
            "INSERT INTO documents (key, origin, source, digest, sentences, date, feed, reader, encoding)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)"
            " ON CONFLICT DO UPDATE SET source = ?3, digest = ?4, sentences = ?5, date = ?6,"
            " reader = ?8, encoding = ?9 RETURNING key",
            (
                found and found[0],
                entry.origin,
                entry.source,
                entry.digest,
                b"",  # see the table `gaps`
                date.timestamp(),
                entry.feed,
                READER_VERSION,
                entry.encoding,
            ),
        )
        refile(store, key, entry.collection, entry.pinned, entry.catalogue)
        allowed = zip(draft.parts, screened.parts, strict=True)
        parts = [part._replace(label=label, text=text) for part, (label, text) in allowed if text]
        thread = make_id("document", key)
        _replace_items(store, thread, [part for part in parts if not part.shown_as], date)
        mentions.add(store, thread, {(p.position, p.text): p.shown_as for p in parts if p.shown_as})
        if found or draft.kind != "document":
            records.save(store, key, draft.kind, draft.record)
        if draft.kind == "event":
            events.save(store, key, draft.times)
    return Stored(key, _places(draft, screened), screened.changed)


def _places(draft: Draft, screened: forgotten.Screened) -> list[gaps.Place]:
    withheld, places, after = set(screened.withheld), [], ""
    for unit in gaps.units_of(draft.parts, draft.kind) if withheld else []:
        part = draft.parts[unit.part]
        if unit in withheld:
            line = part.line and part.line + part.text.count("\n", 0, unit.span[0])
            places.append(gaps.Place(unit.section, screened.parts[unit.part][0], part.page, line, after))
        elif unit.section == gaps.BODY:
            after = part.text[slice(*unit.span)]
    return places


def refile(store: Store, key: int, collection: str | None, pinned: bool, catalogue: bool) -> bool:
    """Set a document's collection and standing, and tell whether that changed them."""
    sql = (
        "UPDATE documents SET collection = ?2, pinned = ?3, catalogue = ?4"
        " WHERE key = ?1 AND (collection, pinned, catalogue) IS NOT (?2, ?3, ?4) RETURNING key"
    )
    with store.write():
        return bool(store.run(sql, (key, collection, pinned, catalogue)))


def move(store: Store, key: int, entry: Entry, old_name: str, new_name: str) -> None:
    """Give a document a new origin. A title that was its file's name follows that name."""
    with store.write():
        forgotten.follow_move(store, key, entry.origin)
        store.run(
            "UPDATE documents SET origin = ?, source = ? WHERE key = ?", (entry.origin, entry.source, key)
        )
        refile(store, key, entry.collection, entry.pinned, entry.catalogue)
        held = items.select(store, "thread = ? AND +kind != 'chunk'", [make_id("document", key)])
        for title in held:
            if title.position in (library.TITLE, library.NAME) and title.text == old_name != new_name:
                items.rewrite(store, title, new_name)
                items.delete(store, [item.key for item in held if item.kind == "guide"])


def _replace_items(store: Store, thread: str, parts: Iterable[_Part], date: datetime) -> None:
    spare: dict[tuple[str, str, str], deque[int]] = defaultdict(deque)
    for item in items.in_thread(store, thread):
        spare[item.kind, item.label, item.text].append(item.key)
    key = None
    for kind, label, text, position, page, line, _ in parts:
        if same := spare[kind, label, text]:
            key = same.popleft()
            store.run(
                "UPDATE items SET position = ?, time = ? WHERE key = ?", (position, date.timestamp(), key)
            )
        else:
            key = items.add(store, kind, text, time=date, thread=thread, position=position, label=label).key
        if page is not None:
            store.run("INSERT OR REPLACE INTO pages VALUES (?, ?)", (key, page))
        if line is not None:
            store.run("INSERT OR REPLACE INTO lines VALUES (?, ?)", (key, line))
    replaced = items.by_keys(store, [old for keys in spare.values() for old in keys])
    if key is not None:
        replies.hand_over(store, list(replaced.values()), key)
    items.delete(store, replaced)
