"""PDFs with embedded text, page by page. PDFium gives the characters and where they stand."""

import logging
import threading
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from aria_cli import limits
from aria_cli.documents.content import Content, LockedError, Passage, UnreadableError, check_length
from aria_cli.errors import Remedy
from aria_cli.importing.formats.pdf import annotations, characters, columns, paragraphs
from aria_cli.importing.formats.pdf.layout import Line

# Its advice to programmers would be printed for want of a handler.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())

_ONE_THREAD = threading.Lock()  # PDFium must never run in two at once, even on different files
_NAMED_PAGES = 8
_STAMP_CHARS = 200
_LOST_SHARE = 0.05  # symbols and bullets often have no letter


def read(data: bytes, password: str | None = None) -> Content:
    """A passage for each page that has text."""
    pages: list[list[str | Line]] = []
    scanned, garbled, size = [], [], 0
    tables = columns.TableFinder()
    with _ONE_THREAD, closing(_open(data, password)) as document:
        limits.check("This PDF", len(document), limits.PDF_PAGES, "pages", "Split it into smaller files.")
        document.init_forms()
        for index in range(len(document)):
            with closing(document[index]) as page:
                lines, lost_share = characters.lines_of(page, annotations.strokes(page))
                if lost_share > _LOST_SHARE:
                    garbled.append(index + 1)
                elif _looks_scanned(page, lines):
                    scanned.append(index + 1)
                annotations.fill_in(page, lines)
            check_length(size := size + sum(len(line.text) for line in lines))
            pages.append(tables.with_rows(lines))
        warning = _warning(document, scanned, garbled)
    passages = [Passage(text, page=number) for number, text in enumerate(paragraphs.joined(pages), 1) if text]
    if not passages:
        raise UnreadableError(
            "This PDF has no text to extract: it looks scanned, and needs OCR.",
            "Add a text layer, for example with ocrmypdf, and import the result.",
        )
    return Content(passages, warning=warning)


def _looks_scanned(page: pypdfium2.PdfPage, lines: list[Line]) -> bool:
    """Whether it shows something and has no text, or is a picture with only a stamp or a page number."""
    if not lines:
        return bool(raw.FPDFPage_CountObjects(page))
    if sum(len(line.text) for line in lines) > _STAMP_CHARS:
        return False
    boxes = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(2 * covered > page.get_width() * page.get_height())


def _open(data: bytes, password: str | None) -> pypdfium2.PdfDocument:
    for attempt in dict.fromkeys([None, password or None]):
        try:
            return pypdfium2.PdfDocument(data, attempt)
        except pypdfium2.PdfiumError as error:
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise
    raise LockedError(
        "The password does not open this PDF." if password else "This PDF needs a password.",
        Remedy.GIVE_PASSWORD,
    )


def _warning(document: pypdfium2.PdfDocument, scanned: list[int], garbled: list[int]) -> str:
    said = []
    if scanned:
        verb = "has" if len(scanned) == 1 else "have"
        said.append(
            f"{len(scanned):,} of its {len(document):,} pages {verb} no text, and may need OCR:"
            f" {_listed(scanned)}."
        )
    if garbled:
        said.append(f"A font does not say what its letters are, so text is missing on {_listed(garbled)}.")
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        said.append("It is an XFA form, whose entries aria cannot read. Print it to a PDF and import that.")
    if attached := document.count_attachments():
        said.append(f"Files attached to it are not read: it has {attached:,}.")
    return " ".join(said)


def _listed(pages: list[int]) -> str:
    numbers = ", ".join(map(str, pages[:_NAMED_PAGES])) + (", …" if len(pages) > _NAMED_PAGES else "")
    return f"page {numbers}" if len(pages) == 1 else f"pages {numbers}"
