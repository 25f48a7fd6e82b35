"""RSS and Atom as a list of posts."""

import io
import re
from collections import Counter
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import urljoin

import feedparser

from aria_cli.decoding import decode
from aria_cli.documents.content import Content, Passage
from aria_cli.importing.feeds.fetching import FeedError, Reply
from aria_cli.importing.formats import html

_TITLE_CHARS = 300
_REFERENCES = re.compile(rb"(?:&#(?:5[5-7]\d{3}|[xX][dD][0-9a-fA-F]{3});)+")


class Post(NamedTuple):
    identity: str
    link: str
    content: Content  # its authors are parted by commas
    has_own_link: bool  # no other post has it, nor is it the link of the site


def parse(reply: Reply) -> tuple[str, list[Post]]:
    """The feed's title and its entries that say anything. Malformed XML is read as far as it goes."""
    body = _REFERENCES.sub(_without_surrogates, reply.body or b"")
    headers = {"content-type": reply.content_type if "xml" in reply.content_type else "application/xml"}
    try:
        # Given bytes rather than a stream, feedparser would try them as the name of a file.
        parsed = feedparser.parse(
            io.BytesIO(body), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
        )
    except Exception as error:  # its fallback for broken XML raises every kind of error
        raise FeedError("It is too damaged to read.", "The next sync tries again.") from error
    # feedparser also flags sound XML whose encoding is not the one that its content type implies.
    damaged = parsed.bozo and not isinstance(parsed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe)
    if not parsed.entries and (not parsed.get("version") or damaged):
        raise FeedError("It is not an RSS or Atom feed, or it is cut off.", _advice(body, reply.address))
    repeats = Counter(entry.get("id") or entry.get("link") for entry in parsed.entries)
    links = [_absolute(entry.get("link") or "", reply.address) for entry in parsed.entries]
    site = [reply.address, _absolute(parsed.feed.get("link") or "", reply.address)]
    uses = Counter(link.rstrip("/") for link in [*links, *site])
    posts = []
    for entry, link in zip(parsed.entries, links, strict=True):
        content = _content(entry, parsed.feed)
        identity = entry.get("id") or entry.get("link")
        if not identity or repeats[identity] > 1:  # some feeds give every entry the link of the site
            identity = f"{identity} {content.title or content.text}"
        if content.passages:
            posts.append(Post(identity, link, content, uses[link.rstrip("/")] == 1))
    return _line(parsed.feed.get("title_detail")), posts


def _without_surrogates(run: re.Match[bytes]) -> bytes:
    """Some publishers write an emoji as references to its two UTF-16 halves, which feedparser fails on."""
    numbers = re.findall(rb"#(x?)(\w+)", run[0].lower())
    units = b"".join(int(digits, 16 if base else 10).to_bytes(2) for base, digits in numbers)
    return units.decode("utf-16-be", "replace").encode("ascii", "xmlcharrefreplace")


def _content(entry: Any, feed: Any) -> Content:
    title = _line(entry.get("title_detail"))
    versions = [_passages(detail) for detail in [*entry.get("content", ()), entry.get("summary_detail")]]
    passages = max(versions, key=lambda version: sum(len(passage.text) for passage in version))
    if title and not (passages and passages[0].text.startswith(title.rstrip(".… "))):
        first = passages[0] if passages else Passage("")
        passages = [first._replace(text=f"{title}\n\n{first.text}".strip()), *passages[1:]]
    return Content(
        passages,
        title=title or (passages[0].text.partition("\n")[0][:80] if passages else ""),
        date=_date(entry),
        tags=tuple(
            dict.fromkeys(" ".join(tag.term.split()) for tag in entry.get("tags", ()) if tag.get("term"))
        ),
        author=_authors(entry) or _authors(entry.get("source") or {}) or _authors(feed),
    )


def _passages(detail: Any) -> list[Passage]:
    text = (detail.get("value") or "").strip() if detail else ""
    if text and "html" in detail.get("type", ""):
        return html.read(text).passages
    return [Passage(text)] if text else []


def _line(detail: Any) -> str:
    return " ".join(Content(_passages(detail)).text.split())[:_TITLE_CHARS]


def _authors(element: Any) -> str:
    names = (author.get("name") or author.get("email") or "" for author in element.get("authors", ()))
    return ", ".join(dict.fromkeys(filter(None, map(str.strip, names))))


def _date(entry: Any) -> datetime | None:
    for name in ("published_parsed", "updated_parsed"):
        if name in entry and entry[name] and 1971 < entry[name].tm_year < 3000:
            year, month, day, hour, minute = entry[name][:5]
            return datetime(year, month, day, hour, minute, min(entry[name].tm_sec, 59), tzinfo=UTC)
    return None


def _absolute(link: str, base: str) -> str:
    """A link as a web address; the feed's own if it is anything else."""
    try:
        address = urljoin(base, link.strip())
    except ValueError:
        return base
    return address if address.startswith(("http://", "https://")) and address.isprintable() else base


def _advice(body: bytes, address: str) -> str:
    page = html.parse(decode(body[:200_000]))
    link = page.css_first('link[type="application/rss+xml"], link[type="application/atom+xml"]')
    if link and (href := link.attributes.get("href")):
        return f"The page names its feed, so follow this instead: {_absolute(href, address)}"
    return "Check the address."
