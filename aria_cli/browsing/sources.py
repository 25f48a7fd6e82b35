"""Reads a document or conversation for a model: a page at a time, and nothing that is hidden."""

from dataclasses import dataclass, replace
from datetime import datetime

from aria_cli.conversations import log
from aria_cli.documents import library
from aria_cli.privacy.gate import Gate, Outgoing
from aria_cli.store import items, links
from aria_cli.store.ids import key_of, parse_id, unknown
from aria_cli.store.items import Item
from aria_cli.store.store import Store

PASSAGE_CHARS = 4_000
PAGE_CHARS = 12_000
_READABLE = ("claim", "message", "chunk", "rollup")


@dataclass(frozen=True, slots=True)
class Passage:
    id: str
    text: str
    label: str  # speaker, heading or period
    time: datetime


@dataclass(frozen=True, slots=True)
class Source:
    id: str
    title: str
    passages: tuple[Passage, ...]
    next_start: int | None  # None at the end


def read(store: Store, source_id: str, start: int | None = None) -> Source:
    """A page of a document or conversation. The id of a hit opens its source just before that hit."""
    with store.read():
        kind = (parse_id(source_id) or ("",))[0]
        entry = None if kind in ("document", "conversation") else _entry(store, source_id)
        thread = entry.thread if entry else source_id.strip().lower()
        if entry and not thread:
            thread, title, held = entry.id, entry.label or entry.kind, [entry]
        else:
            title, held = _title(store, str(thread)), items.in_thread(store, str(thread))
    passages = [
        Passage(item.id, item.text[at : at + PASSAGE_CHARS], item.label or item.role or "", item.time)
        for item in held
        if item.kind in _READABLE and not item.hidden
        for at in range(0, len(item.text), PASSAGE_CHARS)
    ]
    if start is None:
        start = next((at - 1 for at, one in enumerate(passages) if entry and one.id == entry.id), 0)
    stop = start = max(start, 0)
    room = PAGE_CHARS
    while stop < len(passages) and (room := room - len(passages[stop].text) - 100) >= 0:
        stop += 1
    return Source(str(thread), title, tuple(passages[start:stop]), stop if stop < len(passages) else None)


def shareable(store: Store, source: Source) -> Source:
    """The page as it may go to a tool."""
    gate, is_document = Gate(store), source.id.startswith("doc_")
    texts = gate.texts([Outgoing(passage.text, key_of(passage.id)) for passage in source.passages])
    passages = tuple(
        replace(passage, text=text, label=gate.text(passage.label, bears=True))
        for passage, text in zip(source.passages, texts, strict=True)
    )
    # A conversation is named after its first message.
    first = [] if is_document else [item.key for item in items.in_thread(store, source.id, "message")[:1]]
    [title] = gate.texts([Outgoing(source.title, bears=is_document, used=first)])
    return replace(source, title=title, passages=passages)


def _entry(store: Store, item_id: str) -> Item:
    """The item, or for a claim the message it quotes."""
    item = items.get(store, item_id)
    if item.hidden or item.kind not in _READABLE:
        raise unknown(item_id)
    quoted = items.by_keys(store, [link.source for link in links.sources_of(store, item.key, "quotes")])
    return next((message for message in quoted.values() if not message.hidden), item)


def _title(store: Store, thread: str) -> str:
    return (library.get(store, thread) if thread.startswith("doc") else log.get(store, thread)).title
