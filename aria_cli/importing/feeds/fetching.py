"""Downloads a feed, if it has changed."""

from typing import NamedTuple

from aria_cli import limits
from aria_cli.errors import AriaError
from aria_cli.feeds.subscriptions import Request
from aria_cli.importing.downloading import Bounds, download

_HEADERS = {
    "User-Agent": "aria-cli (feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.5",
}


class FeedError(AriaError):
    """A feed cannot be read."""


class Reply(NamedTuple):
    body: bytes | None  # None if the feed has not changed
    version: Request
    address: str  # where it was found, after redirects
    content_type: str


def fetch(request: Request, timeout_s: float) -> Reply:
    """The feed's bytes. `timeout_s` bounds the download as a whole as well as each wait."""
    conditions = {"If-None-Match": request.etag, "If-Modified-Since": request.modified}
    headers = _HEADERS | {name: value for name, value in conditions.items() if value and value.isascii()}
    bounds = Bounds(
        timeout_s, limits.FEED_BYTES, "Follow a shorter feed of the same site.", "The next sync tries again."
    )
    body, address, found = download(request.url, headers, bounds)
    if body is None:
        return Reply(None, request, address, "")
    version = Request(request.url, found.get("etag"), found.get("last-modified"))
    return Reply(body, version, address, found.get("content-type", ""))
