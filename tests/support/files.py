"""Makes the files that tests import."""

import io

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def write(folder, files):
    """Write `{relative path: text or bytes}` below the folder, and return the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def pdf(*pages, password=None):
    """A PDF with one page for each text. An empty text gives a page with only a drawing, as a scan has."""
    writer = PdfWriter()
    font = _dictionary(
        Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica")
    )
    for text in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = _dictionary(Font=_dictionary(F1=font))
        lines = " ".join(f"({line}) Tj T*" for line in text.split("\n"))
        stream = DecodedStreamObject()
        stream.set_data(
            (f"BT /F1 10 Tf 12 TL 50 800 Td {lines} ET" if text else "50 50 200 200 re f").encode()
        )
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    return saved(writer.write)


def saved(save):
    """The bytes that `save(stream)` writes."""
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def chunks(aria):
    """Every chunk that aria holds."""
    return [chunk for document in aria.documents() for chunk in aria.document(document.id).contents]


def held(aria):
    """The text of every chunk."""
    return [chunk.text for chunk in chunks(aria)]


def tally(report):
    """The counts of a report that are not zero."""
    names = ("added", "updated", "unchanged", "removed", "skipped", "moved")
    counts = {name: getattr(report, name) for name in names} | {"failed": len(report.failed)}
    return {name: count for name, count in counts.items() if count}


def _dictionary(**entries):
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})
