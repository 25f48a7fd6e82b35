"""Picks the reader for a file, and turns its failures into reasons."""

import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from aria_cli import limits
from aria_cli.documents.content import Content, UnreadableError, check_length, plain
from aria_cli.errors import AriaError, Remedy
from aria_cli.importing.formats.decoding import text_of
from aria_cli.importing.formats.members import Member

_SUFFIXES = {
    "Markdown": ".md .markdown .mdown .mkd .mdx .qmd .rmd",
    "text": ".txt .text .rst .org .adoc",
    "HTML": ".html .htm .xhtml",
    "CSV": ".csv .tsv",
    "PDF": ".pdf",
    "DOCX": ".docx",
    "EPUB": ".epub",
    "mail": ".eml .emlx",
    "mbox": ".mbox .mbx",
    "iCalendar": ".ics .ical",
    "vCard": ".vcf .vcard",
}
BUNDLES = ("mbox", "iCalendar", "vCard")  # one file of these holds many documents
_BUNDLE_STARTS = {
    "mbox": rb"From \S* [^\n]*\d\d:\d\d[^\n]*\n[\w-]+:",
    "iCalendar": rb"(?i)\W{0,10}BEGIN:VCALENDAR",
    "vCard": rb"(?i)\W{0,10}BEGIN:VCARD",
}
_MAIL_START = (
    rb"(?=(?:.+\n)*?(?:Message-I[Dd]|MIME-Version|Received):)(?=(?:.+\n)*?From:)(?:\d+ *\n)?[\w-]+: "
)
_FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def suffix_of(name: str) -> str:
    """A file's extension in lower case. Much quicker than a `Path`, which counts in a sync."""
    return os.path.splitext(name)[1].lower()  # noqa: PTH122


def format_of(name: str) -> str | None:
    """The format that a file's name promises, if it is one that aria reads."""
    return "mail" if is_in_maildir(name) else _FORMATS.get(suffix_of(name))


def is_in_maildir(path: str) -> bool:
    """Whether a file lies in a Maildir's `cur` or `new`, where its name says nothing of its format."""
    folder = path.rpartition(os.sep)[0]
    return folder.endswith((f"{os.sep}cur", f"{os.sep}new")) and is_maildir(folder[:-4])


def is_maildir(folder: str) -> bool:
    return Path(folder, "cur").is_dir() and any(Path(folder, name).is_dir() for name in ("new", "tmp"))


def bundle_of(name: str, data: bytes) -> str | None:
    """The kind of bundle that a file is, going by its name or else by its bytes, or the first of them."""
    if named := format_of(name):
        return named if named in BUNDLES else None
    if data.startswith(b"PK\x03\x04"):  # so do Word files, books and spreadsheets
        return "zip" if suffix_of(name) == ".zip" or not (name or _sniff(data, None)) else None
    start = data[:1_000]
    return next((kind for kind, pattern in _BUNDLE_STARTS.items() if re.match(pattern, start)), None)


def members(stream: IO[bytes], kind: str, encoding: str | None = None) -> Iterator[Member]:
    """The documents in one of the `BUNDLES`."""
    if kind == "mbox":
        from aria_cli.importing.formats import mail

        return mail.members(stream)
    data = stream.read(limits.DOCUMENT_BYTES + 1)
    check_size(len(data))
    if kind == "vCard":
        from aria_cli.importing.formats import contacts

        return contacts.members(data, encoding)
    from aria_cli.importing.formats import calendars

    return calendars.members(data, encoding)


def read_text(path: Path) -> str:
    """All the text of a file in any supported format."""
    try:
        return read(load(path), path.name).text
    except OSError as error:
        raise AriaError(f"Cannot read {path}: {error.strerror}.", "Check the path.") from error
    except AriaError as error:
        raise AriaError(f"Cannot read {path}. {error.cause}", error.remedy) from error


def load(path: Path) -> bytes:
    """The bytes of an ordinary file within the size limit."""
    check_size(regular(path).st_size)
    return path.read_bytes()


def regular(path: Path) -> os.stat_result:
    """The status of an ordinary file. Opening a pipe or a device could wait for ever."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableError("It is not an ordinary file.", "Name a file, or pipe the text in.")
    return status


def check_size(size: int) -> None:
    limits.check("It", size, limits.DOCUMENT_BYTES, "bytes", "Split it into smaller files.")


def read(
    data: bytes, name: str, password: str | None = None, default: str = "text", encoding: str | None = None
) -> Content:
    """The content of a file, with no passages if it is empty. `default` is the format if nothing tells."""
    kind = _sniff(data, format_of(name)) or default
    with explained(kind):
        content = _parse(data, kind, password, encoding)
    check_length(sum(len(passage.text) for passage in content.passages))
    return content


@contextmanager
def explained(kind: str) -> Iterator[None]:
    """Turn a parser's failure into a reason. Parsers of damaged files raise every kind of error."""
    try:
        yield
    except AriaError:
        raise
    except Exception as error:
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise UnreadableError(
            f"It is damaged, cut off or not {kind} ({detail}).", "Get a new copy, or save it again."
        ) from error


def _sniff(data: bytes, named: str | None) -> str | None:
    if data.startswith(b"%PDF-"):
        return "PDF"
    if data.startswith(b"PK\x03\x04") and data[30:38] == b"mimetype" and b"META-INF/container.xml" in data:
        return "EPUB"
    if data.startswith(b"PK\x03\x04") and b"word/document" in data:
        return "DOCX"
    if named is None and re.match(rb"\W{0,200}<(?:!doctype html|html)", data, re.IGNORECASE):
        return "HTML"
    if named is None and re.match(_MAIL_START, data[:8_000].replace(b"\r", b"")):
        return "mail"
    return named


def _parse(data: bytes, kind: str, password: str | None, encoding: str | None) -> Content:
    if kind == "PDF":
        from aria_cli.importing.formats import pdf

        return pdf.read(data, password)
    if kind == "DOCX":
        from aria_cli.importing.formats import word

        return word.read(data)
    if kind == "EPUB":
        from aria_cli.importing.formats import epub

        return epub.read(data)
    if kind == "mail":
        from aria_cli.importing.formats import mail

        return mail.read(data) if data.strip() else Content([])
    if kind in BUNDLES:  # as material for one conversation, it is one text
        return Content(
            [
                passage
                for each in members(io.BytesIO(data), kind, encoding)
                for passage in each.read().passages
            ]
        )
    text, warning = text_of(data, encoding)
    return replace(_from_text(text, kind), warning=warning, remedy=Remedy.NAME_ENCODING)


def _from_text(text: str, kind: str) -> Content:
    if kind == "HTML":
        from aria_cli.importing.formats import html

        return html.read(text)
    if kind == "CSV":
        from aria_cli.importing.formats import delimited

        return delimited.read(text)
    if kind == "Markdown":
        from aria_cli.importing.formats import markdown

        return markdown.read(text)
    return plain(text)
