"""Picks the reader for a file, and turns its failures into reasons."""

import os
import re
import stat
from dataclasses import replace
from pathlib import Path

from aria_cli import limits
from aria_cli.documents.content import Content, UnreadableError, check_length, plain
from aria_cli.errors import AriaError
from aria_cli.importing.formats.decoding import text_of

_SUFFIXES = {
    "Markdown": ".md .markdown .mdown .mkd .mdx .qmd .rmd",
    "text": ".txt .text .rst .org .adoc",
    "HTML": ".html .htm .xhtml",
    "CSV": ".csv .tsv",
    "PDF": ".pdf",
    "DOCX": ".docx",
}
_FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def suffix_of(name: str) -> str:
    """A file's extension in lower case. Much quicker than a `Path`, which counts in a sync."""
    return os.path.splitext(name)[1].lower()  # noqa: PTH122


def format_of(name: str) -> str | None:
    """The format that a file's name promises, if it is one that aria reads."""
    return _FORMATS.get(suffix_of(name))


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
    try:
        content = _parse(data, kind, password, encoding)
    except AriaError:
        raise
    except Exception as error:  # parsers of damaged files raise every kind of error
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise UnreadableError(
            f"It is damaged, cut off or not {kind} ({detail}).", "Get a new copy, or save it again."
        ) from error
    check_length(sum(len(passage.text) for passage in content.passages))
    return content


def _sniff(data: bytes, named: str | None) -> str | None:
    if data.startswith(b"%PDF-"):
        return "PDF"
    if data.startswith(b"PK\x03\x04") and b"word/document" in data:
        return "DOCX"
    if named is None and re.match(rb"\W{0,200}<(?:!doctype html|html)", data, re.IGNORECASE):
        return "HTML"
    return named


def _parse(data: bytes, kind: str, password: str | None, encoding: str | None) -> Content:
    if kind == "PDF":
        from aria_cli.importing.formats import pdf

        return pdf.read(data, password)
    if kind == "DOCX":
        from aria_cli.importing.formats import word

        return word.read(data)
    text, warning = text_of(data, encoding)
    return replace(_from_text(text, kind), warning=warning)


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
