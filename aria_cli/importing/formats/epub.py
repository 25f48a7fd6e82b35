"""EPUB books: their chapters in reading order."""

import io
import posixpath
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

from aria_cli import limits
from aria_cli.decoding import decode
from aria_cli.documents.content import Content, Passage, UnreadableError, check_length
from aria_cli.importing.formats import html

_PAGES = ("application/xhtml+xml", "text/html")


def read(data: bytes) -> Content:
    """A book with its title and author. Its subjects are its tags."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        sizes = {member.filename: member.file_size for member in book.infolist()}
        unpacked = 0

        def load(name: str) -> bytes:
            nonlocal unpacked
            unpacked += sizes[name]
            limits.check("Unpacked, it", unpacked, limits.DOCUMENT_BYTES, "bytes", "Split the book.")
            return book.read(name)

        container = ElementTree.fromstring(load("META-INF/container.xml"))
        package_path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
        package = ElementTree.fromstring(load(package_path))
        chapters = _chapters(package, posixpath.dirname(package_path))
        if "META-INF/encryption.xml" in sizes:  # it may list only fonts, which does no harm
            locked = ElementTree.fromstring(load("META-INF/encryption.xml")).findall(".//{*}CipherReference")
            if {unquote(each.get("URI", "")) for each in locked}.intersection(chapters):
                raise UnreadableError("The book is locked with DRM.", "Import a copy that has none.")
        passages: list[Passage] = []
        length = 0
        for name in filter(sizes.__contains__, chapters):
            page = load(name)
            chapter = html.read(html.from_xhtml(decode(page)))
            check_length(length := length + len(chapter.text))
            passages += chapter.passages
    missing = sum(name not in sizes for name in chapters)
    return Content(
        passages,
        title=next(iter(_stated(package, "title")), ""),
        author=", ".join(_stated(package, "creator")),
        tags=tuple(_stated(package, "subject")),
        warning=f"{missing} of its {len(chapters)} chapters are missing from the file." if missing else "",
    )


def _chapters(package: ElementTree.Element, folder: str) -> list[str]:
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.findall("{*}manifest/{*}item")
        if item.get("media-type") in _PAGES
    }
    order = (reference.get("idref") for reference in package.findall("{*}spine/{*}itemref"))
    return list(dict.fromkeys(pages[name] for name in order if name in pages))


def _stated(package: ElementTree.Element, name: str) -> list[str]:
    found = (" ".join((node.text or "").split()) for node in package.findall(f"{{*}}metadata//{{*}}{name}"))
    return list(filter(None, found))
