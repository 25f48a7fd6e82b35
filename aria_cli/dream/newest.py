"""The shelf, a dated list of the newest documents, and the digest of the last week's feed items."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from aria_cli.documents import library
from aria_cli.documents.library import Document
from aria_cli.language.sentences import sentences
from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_SHELF_DOCUMENTS = 20
_DIGEST_ENTRIES = 50
_LEAD_CHARS = 240

Line = tuple[str, list[Item]]  # a line, and the items whose words it holds


@dataclass(frozen=True, slots=True)
class Digest:
    id: str
    name: str  # "shelf" or "digest"
    text: str
    time: datetime


def listed(store: Store) -> list[Digest]:
    """The shelf and the digest, as far as a dream has written them."""
    found = items.select(store, "kind = 'digest' AND NOT hidden ORDER BY label DESC")
    return [Digest(item.id, item.label, item.text, item.time) for item in found]


def refresh(store: Store) -> tuple[str, ...]:
    """Write those that have changed, and name them."""
    with store.write():  # one transaction, so that nothing is forgotten between reading and writing
        made = {"shelf": _shelf(store), "digest": islice(_digest(store), _DIGEST_ENTRIES)}
        return tuple(name for name, lines in made.items() if _replace(store, name, list(lines)))


def _shelf(store: Store) -> Iterator[Line]:
    for document in library.newest(store, _SHELF_DOCUMENTS):
        yield _heading(store, document)


def _digest(store: Store) -> Iterator[Line]:
    from aria_cli.feeds import digest

    for entry in digest.entries(store):
        heading, titles = _heading(store, entry.document)
        first = [chunk for chunk in entry.chunks if not chunk.hidden][:1]
        body = "".join(chunk.text for chunk in first).removeprefix(f"{entry.document.title}\n")
        yield f"{heading} {_lead(body)}".strip(), titles + first


def _heading(store: Store, document: Document) -> Line:
    # From its items alone: a path or an address may still hold words that were forgotten.
    where = "thread = ? AND position IN (?, ?) AND +kind = 'title' AND NOT hidden ORDER BY position"
    titles = items.select(store, where, (document.id, library.TITLE, library.AUTHOR))
    named = ", by ".join(" ".join(title.text.split()) for title in titles) or "Untitled"
    return f"{document.date:%Y-%m-%d} {named} ({document.id}).", titles


def _lead(text: str) -> str:
    lead = ""
    for sentence in sentences(text):
        if len(lead) + len(sentence) > _LEAD_CHARS:
            return lead or sentence[:_LEAD_CHARS].rsplit(" ", 1)[0] + "…"
        lead = f"{lead} {sentence}".strip()
    return lead


def _replace(store: Store, name: str, lines: list[Line]) -> bool:
    text = "\n".join(line for line, _ in lines)
    sources = {item.key for _, held in lines for item in held}
    old = items.select(store, "kind = 'digest' AND label = ?", [name])
    linked = {link.source for item in old for link in links.sources_of(store, item.key, "derived")}
    if ("".join(item.text for item in old), linked) == (text, sources):
        return False
    items.delete(store, [item.key for item in old])
    if text:
        links.add(store, items.add(store, "digest", text, label=name).key, "derived", sorted(sources))
    return True
