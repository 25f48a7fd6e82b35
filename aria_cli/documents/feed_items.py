"""The documents that came from feeds."""

from datetime import datetime

from aria_cli.documents import library
from aria_cli.documents.library import Document
from aria_cli.store.store import Store


def of_feed(store: Store, feed_id: str) -> list[Document]:
    return library.select(store, "feed = ?", [feed_id])


def between(store: Store, first: datetime, last: datetime) -> list[Document]:
    """The items of all feeds from that time, the newest first."""
    period = (first.timestamp(), last.timestamp())
    return library.select(store, "feed NOT NULL AND date BETWEEN ? AND ? ORDER BY date DESC", period)


def count(store: Store, feed_id: str) -> int:
    return int(store.value("SELECT count(*) FROM documents WHERE feed = ?", [feed_id]))


def set_collection(store: Store, feed_id: str, collection: str) -> None:
    """Put a feed's items in a collection, or with "" in none."""
    store.run("UPDATE documents SET collection = nullif(?, '') WHERE feed = ?", (collection, feed_id))


def detach(store: Store, feed_id: str) -> None:
    """Keep a feed's items as documents of their own."""
    store.run("UPDATE documents SET feed = NULL WHERE feed = ?", [feed_id])
