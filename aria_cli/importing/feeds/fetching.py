"""Downloads a feed, if it has changed, within limits of time and size."""

import time
from typing import NamedTuple

import httpx

from aria_cli import limits
from aria_cli.errors import AriaError
from aria_cli.feeds.subscriptions import Request
from aria_cli.models.chat.endpoint import new_client

_HEADERS = {
    "User-Agent": "aria-cli (feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
}
_REDIRECTS = 5
_RETRY = "The next sync tries again."


class FeedError(AriaError):
    """A feed cannot be fetched or read."""


class Reply(NamedTuple):
    body: bytes | None  # None if the feed has not changed
    version: Request
    address: str  # where it was found, after redirects
    content_type: str


def fetch(request: Request, timeout_s: float) -> Reply:
    """The feed's bytes. `timeout_s` bounds the download as a whole as well as each wait."""
    conditions = {"If-None-Match": request.etag, "If-Modified-Since": request.modified}
    headers = _HEADERS | {name: value for name, value in conditions.items() if value and value.isascii()}
    deadline = time.monotonic() + timeout_s
    try:
        with new_client(request.url, timeout_s) as client:
            following: httpx.Request | None = client.build_request("GET", request.url, headers=headers)
            # httpx would read the body of a redirect whatever its size.
            for _ in range(_REDIRECTS + 1):
                assert following is not None
                response = client.send(following, stream=True, follow_redirects=False)
                try:
                    if (following := response.next_request) is None:
                        return _reply(request, response, deadline)
                finally:
                    response.close()
    except httpx.TimeoutException as error:
        raise FeedError(f"It did not arrive within {timeout_s:g} seconds.", _RETRY) from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, ImportError) as error:
        raise FeedError(f"It cannot be fetched ({error}).", "Check the address and the network.") from error
    raise FeedError(f"It redirects more than {_REDIRECTS} times.", "Check the address.")


def _reply(request: Request, response: httpx.Response, deadline: float) -> Reply:
    address = str(response.url.copy_with(userinfo=b""))
    if response.status_code == httpx.codes.NOT_MODIFIED:
        return Reply(None, request, address, "")
    if not response.is_success:
        passing = response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS
        raise FeedError(
            f"The server answered {response.status_code} {response.reason_phrase}.",
            _RETRY if passing else "Check the address.",
        )
    body = bytearray()
    for piece in response.iter_bytes():
        body += piece
        limits.check("It", len(body), limits.FEED_BYTES, "bytes", "Follow a shorter feed of the same site.")
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("too slow")
    version = Request(request.url, response.headers.get("etag"), response.headers.get("last-modified"))
    return Reply(bytes(body), version, address, response.headers.get("content-type", ""))
