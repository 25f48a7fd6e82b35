"""The feeds that the user follows."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from aria_cli.documents import feed_items, removing
from aria_cli.errors import UsageError
from aria_cli.store import items, markers
from aria_cli.store.ids import key_of, make_id, unknown
from aria_cli.store.store import Store

# The positions of a feed's items of the kind "title".
_TITLE, _AUTHOR = range(2)


@dataclass(frozen=True, slots=True)
class Feed:
    id: str
    url: str  # without any user name and password in it
    title: str
    authors: tuple[str, ...]
    collection: str | None
    items: int
    synced: datetime | None


class Request(NamedTuple):
    """Where a feed is, and which version of it was last seen."""

    url: str
    etag: str | None
    modified: str | None


def add(store: Store, url: str, authors: Iterable[str] | None = None, collection: str | None = None) -> Feed:
    """Follow a feed. For one already followed, set what is given and keep the rest."""
    with store.write():
        key = store.value(
            "INSERT INTO feeds (url, collection) VALUES (?1, nullif(?2, '')) ON CONFLICT DO UPDATE"
            " SET collection = nullif(coalesce(?2, collection), ''),"
            " etag = NULL, modified = NULL RETURNING key",
            (_checked(url), collection),
        )
        feed_id = make_id("feed", key)
        if collection is not None:
            feed_items.set_collection(store, feed_id, collection)
        if authors is not None:
            _set_titles(store, feed_id, _AUTHOR, [authors] if isinstance(authors, str) else authors)
        return get(store, feed_id)


def listed(store: Store) -> list[Feed]:
    """Every feed, in the order they were added."""
    feeds = []
    for key, url, collection, synced in store.run(
        "SELECT key, url, collection, synced FROM feeds ORDER BY key"
    ):
        feed_id, address = make_id("feed", key), urlsplit(url)
        host = address.netloc.rpartition("@")[2]
        held = items.in_thread(store, feed_id)
        feed = Feed(
            id=feed_id,
            url=address._replace(netloc=host).geturl(),
            title=next((item.text for item in held if item.position == _TITLE), host),
            authors=tuple(item.text for item in held if item.position == _AUTHOR),
            collection=collection,
            items=feed_items.count(store, feed_id),
            synced=synced and items.local_time(synced),
        )
        feeds.append(feed)
    return feeds


def get(store: Store, id_or_url: str) -> Feed:
    for feed in listed(store):
        if id_or_url.strip() in (feed.id, feed.url, request_for(store, feed).url):
            return feed
    raise unknown(id_or_url, "feed")


def remove(store: Store, id_or_url: str, *, keep_items: bool = False) -> Feed:
    """Stop following a feed and delete its items, or keep them as catalogue documents."""
    with store.write():
        feed = get(store, id_or_url)
        if keep_items:
            feed_items.detach(store, feed.id)
        for document in feed_items.of_feed(store, feed.id):
            removing.withdraw(store, key_of(document.id))
        store.run("DELETE FROM items WHERE thread = ?", [feed.id])
        store.run("DELETE FROM feeds WHERE key = ?", [key_of(feed.id)])
    return feed


def request_for(store: Store, feed: Feed) -> Request:
    for row in store.run("SELECT url, etag, modified FROM feeds WHERE key = ?", [key_of(feed.id)]):
        return Request(*row)
    raise unknown(feed.id, "feed")


def record_sync(store: Store, feed: Feed, seen: Request, title: str) -> None:
    """Note the version that was stored, within `store.write()`. An empty title changes nothing."""
    still_followed = store.run(
        "UPDATE feeds SET etag = ?, modified = ?, synced = ? WHERE key = ? RETURNING key",
        (seen.etag, seen.modified, store.now().timestamp(), key_of(feed.id)),
    )
    if still_followed and title and title != feed.title:
        _set_titles(store, feed.id, _TITLE, [markers.without_forgotten(store, title)])


def _set_titles(store: Store, feed_id: str, position: int, texts: Iterable[str]) -> None:
    store.run("DELETE FROM items WHERE thread = ? AND position = ?", (feed_id, position))
    for text in dict.fromkeys(filter(None, map(str.strip, texts))):
        items.add(store, "title", text, thread=feed_id, position=position)


def _checked(url: str) -> str:
    url = url.strip()
    try:
        address = urlsplit(url)
        valid = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        valid = False
    if not valid or not url.isprintable():
        raise UsageError(
            f"{url} is not the address of a feed.", "Give one that starts with https:// or http://"
        )
    return url
