"""Downloads a feed or a page that the user named, within limits of time and size."""

import time
from collections.abc import Mapping
from typing import NamedTuple

import httpx

from aria_cli import limits
from aria_cli.errors import AriaError
from aria_cli.models.chat.endpoint import new_client

_REDIRECTS = 5


class Bounds(NamedTuple):
    timeout_s: float  # for the download as a whole, as well as for each wait
    size: int  # in bytes, unpacked
    if_too_large: str  # the remedy
    if_passing: str  # the remedy for a failure that may pass


class Download(NamedTuple):
    body: bytes | None  # None if a conditional request found no change
    address: str  # where it was found, after redirects, without any password
    headers: httpx.Headers


def download(url: str, headers: Mapping[str, str], bounds: Bounds) -> Download:
    """What is at the address. Nothing else is requested, but for the redirects that lead there."""
    deadline = time.monotonic() + bounds.timeout_s
    try:
        with new_client(url, bounds.timeout_s) as client:
            following: httpx.Request | None = client.build_request(
                "GET", url, headers={"Accept-Encoding": "gzip", **headers}
            )
            # httpx would read the body of a redirect whatever its size.
            for _ in range(_REDIRECTS + 1):
                assert following is not None
                response = client.send(following, stream=True, follow_redirects=False)
                try:
                    if (following := response.next_request) is None:
                        address = str(response.url.copy_with(userinfo=b""))
                        return Download(_body(response, bounds, deadline), address, response.headers)
                finally:
                    response.close()
    except httpx.TimeoutException as error:
        raise AriaError(
            f"It did not arrive within {bounds.timeout_s:g} seconds.", bounds.if_passing
        ) from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, ImportError) as error:
        raise AriaError(f"It cannot be fetched ({error}).", "Check the address and the network.") from error
    raise AriaError(f"It redirects more than {_REDIRECTS} times.", "Check the address.")


def _body(response: httpx.Response, bounds: Bounds, deadline: float) -> bytes | None:
    if response.status_code == httpx.codes.NOT_MODIFIED:
        return None
    if not response.is_success:
        passing = response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS
        raise AriaError(
            f"The server answered {response.status_code} {response.reason_phrase}.",
            bounds.if_passing if passing else "Check the address.",
        )
    body = bytearray()
    for piece in response.iter_bytes():
        body += piece
        limits.check("It", len(body), bounds.size, "bytes", bounds.if_too_large)
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("too slow")
    return bytes(body)
