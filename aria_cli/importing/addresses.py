"""Imports what is at a web address that the user names. It is fetched once: sync leaves it be."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from aria_cli import limits
from aria_cli.decoding import decode
from aria_cli.documents import storing
from aria_cli.documents.content import UnreadableError
from aria_cli.errors import UsageError
from aria_cli.importing.batch import Batch
from aria_cli.importing.formats import readers

_HEADERS = {"User-Agent": "aria-cli", "Accept": "text/html, application/xhtml+xml, */*;q=0.8"}
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "text/calendar": ".ics",
    "text/vcard": ".vcf",
    "application/pdf": ".pdf",
    "application/epub+zip": ".epub",
    "application/zip": ".zip",
    "message/rfc822": ".eml",
}


def is_address(given: str) -> bool:
    return bool(re.match(r"(?:https?|webcal)://", given, re.IGNORECASE))


def shown(address: str) -> str:
    """The address without a password or a fragment."""
    return re.sub(r"(?<=://)[^/?#]*@", "", address, count=1).partition("#")[0]


def take(batch: Batch, address: str) -> None:
    """Import one page or file. The same address again replaces it. No link in it is followed."""
    from email.message import Message

    from aria_cli.importing import uploads
    from aria_cli.importing.downloading import Bounds, download

    if batch.options.claims or batch.options.pin:
        raise UsageError("What is on the web cannot be pinned or be your own claims.", "Import it as it is.")
    bounds = Bounds(
        limits.WEB_SECONDS, limits.WEB_BYTES, "Download it, and import the file.", "Try again later."
    )
    found = download(re.sub("(?i)^webcal:", "https:", address), _HEADERS, bounds)
    described = Message()
    described["Content-Type"] = found.headers.get("content-type", "")
    kind, charset, data = described.get_content_type(), described.get_content_charset(), found.body or b""
    if re.search(rb"<(?:rss|feed|rdf:RDF)\b", data[:1_000]) and "html" not in kind:
        raise UnreadableError("It is a feed.", "To follow it, run: aria feeds add ADDRESS")
    if "json" in kind:
        raise UnreadableError(
            "It is JSON, not a document.", "If it holds chats, download it and import that."
        )
    file = PurePosixPath(unquote(urlsplit(found.address).path).replace("\0", ""))
    # A server calls what it does not know plain text or bytes, and then the file's name says more.
    name = (file.stem or urlsplit(found.address).hostname or "") + _SUFFIXES.get(kind, file.suffix)
    if charset and readers.format_of(name) not in ("PDF", "DOCX", "EPUB", "mail", "mbox"):
        data = _as_utf_8(data, charset) if kind.startswith("text/") else data
    source = shown(address)
    uploads.take_bytes(batch, data, f"web:{storing.digest_of(source.encode(errors='replace'))}", source, name)


def _as_utf_8(data: bytes, charset: str) -> bytes:
    """The server's word on the encoding outranks the page's own, and a byte order mark passes that on."""
    return decode(data, charset).encode("utf-8-sig", errors="replace")
