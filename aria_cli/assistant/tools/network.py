"""The tools that reach the network. Each exists only once the user has configured it."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from aria_cli import limits
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.tools.tool import (
    Arguments,
    Observation,
    RefusedError,
    Tool,
    ask_first,
    outside_hit,
    text_arguments,
    users_words,
)
from aria_cli.config.settings import ToolSettings
from aria_cli.decoding import decode
from aria_cli.errors import AriaError
from aria_cli.language.tokens import terms
from aria_cli.models.chat.endpoint import new_client

if TYPE_CHECKING:
    import httpx

TIMEOUT_S = 20.0
MAX_REDIRECTS = 5
WEB_RESULTS = 5
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def tools(settings: ToolSettings) -> list[Tool]:
    found = []
    if settings.searxng_url:
        found.append(Tool("web_search", "search the web", text_arguments("query"), _search, "the web"))
    if settings.http_hosts:
        schema = text_arguments("url", optional=("body",))
        schema["properties"]["method"] = {"type": "string", "enum": list(METHODS)}
        description = f"send an HTTP request, only to {', '.join(settings.http_hosts)}"
        found.append(Tool("http_request", description, schema, _request, "the web"))
    return found


def _search(situation: Situation, arguments: Arguments, read: frozenset[str]) -> Observation:
    query = arguments["query"]
    if read and not set(terms(query)) <= set(terms(users_words(situation))):
        ask_first(situation, f"Search the web for: {query}")
    base = situation.store.settings.tools.searxng_url.rstrip("/").removesuffix("/search")
    url = f"{base if '://' in base else f'http://{base}'}/search?{urlencode({'q': query, 'format': 'json'})}"
    remedy = "Check tools.searxng_url, and that its settings.yml lists json under search.formats."
    with _sent("GET", url, "") as response:
        if response.status_code == 429:
            raise AriaError(
                "SearXNG's limiter refused the search.",
                "Turn off server.limiter in its settings.yml, or add your IP to pass_ip in limiter.toml.",
            )
        if response.status_code != 200:
            raise AriaError(f"The search engine answered with status {response.status_code}.", remedy)
        body = _body(response)
    try:
        return Observation(
            [
                outside_hit(situation, "web", str(r["url"]), f"{r.get('title', '')}: {r.get('content', '')}")
                for r in json.loads(body)["results"][:WEB_RESULTS]
            ]
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise AriaError("The search engine's reply is not a list of results.", remedy) from error


def _request(situation: Situation, arguments: Arguments, read: frozenset[str]) -> Observation:
    url, method, body = arguments["url"].strip(), arguments.get("method", "GET"), arguments.get("body", "")
    typed = {word.rstrip(".,;:!?)/") for word in re.findall(r"https?://[^\s<>\"']+", users_words(situation))}
    for hop in range(MAX_REDIRECTS + 1):
        url = _permitted(url, situation.store.settings.tools.http_hosts)
        body = "" if method == "GET" else body
        if method != "GET" or (read and not hop and arguments["url"].rstrip("/") not in typed):
            ask_first(situation, f"Send {method} {url} {body}".strip())
        with _sent(method, url, body) as response:
            if not response.has_redirect_location:
                if response.is_error:
                    raise AriaError(f"{response.url.host} answered with status {response.status_code}.")
                text = _readable(response) or f"Status {response.status_code}, with no text."
                return Observation([outside_hit(situation, "web", url, text)])
            url = str(response.url.join(response.headers["location"]))
            method = method if response.status_code in (307, 308) else "GET"
    raise AriaError(f"The address redirects more than {MAX_REDIRECTS} times.")


def _permitted(url: str, hosts: tuple[str, ...]) -> str:
    """The address as the client reads it, if its host is listed. `host:port` allows that port only."""
    import httpx

    try:
        parsed = httpx.URL(url if "://" in url else f"https://{url}")
    except (httpx.InvalidURL, UnicodeError) as error:
        raise AriaError(f"That is not an address: {url}") from error
    host = f"[{parsed.host}]" if ":" in parsed.host else parsed.host
    names = {host, f"{host}:{parsed.port or (443 if parsed.scheme == 'https' else 80)}"}
    listed = {entry.lower().rpartition("://")[2].strip("/ ") for entry in hosts}
    below = any(host.endswith(entry[1:]) for entry in listed if entry.startswith("*."))
    if parsed.scheme not in ("http", "https") or not (names & listed or below):
        shown = f"{host}:{parsed.port}" if parsed.port else host or url
        raise RefusedError(f"{shown} is not among the hosts listed in tools.http_hosts.")
    return str(parsed)


@contextmanager
def _sent(method: str, url: str, body: str) -> Iterator["httpx.Response"]:
    import httpx

    kind = "application/json" if body.lstrip().startswith(("{", "[")) else "text/plain; charset=utf-8"
    headers = {"User-Agent": "aria", "Accept-Encoding": "identity"} | ({"Content-Type": kind} if body else {})
    try:
        with (
            new_client(url, TIMEOUT_S) as client,
            client.stream(method, url, content=body or None, headers=headers) as response,
        ):
            yield response
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError) as error:
        raise AriaError(f"The request failed ({str(error) or type(error).__name__}).") from error


def _body(response: "httpx.Response") -> bytes:
    body, deadline = bytearray(), time.monotonic() + TIMEOUT_S
    for data in response.iter_bytes():
        body += data
        limits.check("The reply", len(body), limits.HTTP_REPLY_BYTES, "bytes", "Download and import it.")
        if time.monotonic() > deadline:
            raise AriaError(f"The reply took more than {TIMEOUT_S:g} seconds.")
    return bytes(body)


def _readable(response: "httpx.Response") -> str:
    kind = response.headers.get("content-type", "text/plain")
    if not any(word in kind for word in ("text", "json", "xml")):
        raise AriaError(f"The reply is not text but {kind}.", "Download and import it.")
    text = decode(_body(response), response.charset_encoding)
    if "html" not in kind:
        return text.strip()
    from aria_cli.importing.formats import html

    return html.read(text).text
