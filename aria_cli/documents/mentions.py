"""The tags and links within a note's text, as items that go when the words that show them are forgotten."""

from collections import defaultdict

from aria_cli.documents import library
from aria_cli.documents.content import Content
from aria_cli.language.sameness import canonical
from aria_cli.store import items, links
from aria_cli.store.store import Store

Mentions = dict[tuple[int, str], tuple[str, ...]]  # an item's position and text, and each way it reads

_MOST = 2_000  # of one note


def distinct(content: Content) -> Mentions:
    """Each tag and link target once. A tag that the frontmatter gives too does not depend on the text."""
    stated = {canonical(tag) for tag in content.tags}
    spellings: dict[tuple[str, str], str] = {}
    found: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
    for kind, name, shown in content.mentions:
        if len(found) < _MOST and not (kind == "tag" and canonical(name) in stated):
            spelling = spellings.setdefault((kind, canonical(name)), items.storable(name))
            found[library.TAGS if kind == "tag" else library.LINKS, spelling][shown] = None
    return {item: tuple(forms) for item, forms in found.items()}


def add(store: Store, thread: str, mentions: Mentions) -> None:
    """Add each that a chunk shows as a quote of it, within `store.write()` and after the chunks.

    The order matters: forgetting follows a quote only to an item that is newer than its source.
    """
    chunks = items.in_thread(store, thread, "chunk") if mentions else []
    for (position, text), forms in mentions.items():
        spans = {
            chunk.key: (start, start + len(shown))
            for shown in forms
            for chunk in chunks
            if (start := chunk.text.find(shown)) >= 0
        }
        if spans:
            item = items.add(store, "title", text, time=chunks[0].time, thread=thread, position=position)
            for key, span in spans.items():
                links.add(store, item.key, "quotes", [key], span)
