"""The recent feed items that belong in a digest."""

from datetime import timedelta
from typing import NamedTuple

from aria_cli.documents import feed_items
from aria_cli.documents.library import Document
from aria_cli.feeds import filters, subscriptions
from aria_cli.feeds.subscriptions import Feed
from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store


class DigestEntry(NamedTuple):
    document: Document
    feed: Feed
    chunks: list[Item]


def entries(store: Store, days: int = 7) -> list[DigestEntry]:
    """The last days' items that pass their feed's watchlist and the substance filter, the newest first."""
    now = store.now()
    found = []
    with store.read():
        feeds = {feed.id: feed for feed in subscriptions.listed(store)}
        for document in feed_items.between(store, now - timedelta(days=days), now):
            feed = feeds.get(document.feed or "")
            if feed and filters.is_watched(feed.authors, document.author, document.title):
                chunks = items.in_thread(store, document.id, "chunk")
                if filters.has_substance("\n".join(chunk.text for chunk in chunks)):
                    found.append(DigestEntry(document, feed, chunks))
    return found
