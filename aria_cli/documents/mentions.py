"""The tags and links within a note's text, as items that go when the words that show them are forgotten."""

from collections import defaultdict

from aria_cli.documents import library
from aria_cli.documents.content import Content
from aria_cli.language.sameness import canonical
from aria_cli.store import items, links
from aria_cli.store.store import Store

Mentions = dict[tuple[int, str], list[str]]  # an item's position and text, and each way it reads in the note

_MOST = 2_000  # of one note


def distinct(content: Content) -> Mentions:
    """Each tag and link target once. A tag that the frontmatter gives too does not depend on the text."""
    stated = {canonical(tag) for tag in content.tags}
    spellings: dict[tuple[str, str], str] = {}
    found: Mentions = defaultdict(list)
    for kind, name, shown in content.mentions:
        if len(found) < _MOST and not (kind == "tag" and canonical(name) in stated):
            spelling = spellings.setdefault((kind, canonical(name)), items.storable(name))
            found[library.TAGS if kind == "tag" else library.LINKS, spelling].append(shown)
    return found


def tie_to_chunks(store: Store, thread: str, mentions: Mentions) -> None:
    """Let each quote the chunks that show it, within `store.write()`. One that none shows any more goes."""
    if not mentions:
        return
    held = items.in_thread(store, thread)
    chunks = [(item.key, item.text) for item in held if item.kind == "chunk"]
    for item in held:
        if item.kind == "title" and (forms := mentions.get((item.position, item.text))):
            spans = {
                key: (start, start + len(shown))
                for shown in dict.fromkeys(forms)
                for key, text in chunks
                if (start := text.find(shown)) >= 0
            }
            # Forgetting follows a quote only to an item that is newer than its source, so it is made anew.
            items.delete(store, [item.key])
            if spans:
                new = items.add(
                    store, "title", item.text, time=item.time, thread=thread, position=item.position
                )
                for key, span in spans.items():
                    links.add(store, new.key, "quotes", [key], span)
