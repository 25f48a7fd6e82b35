import zipfile

import pytest

from aria_cli import limits
from tests.support.files import held, pdf, saved, tally, write
from tests.support.records import card

ANDROID = (
    "BEGIN:VCARD\r\nVERSION:2.1\r\nN;CHARSET=ISO-8859-1;ENCODING=QUOTED-PRINTABLE:M=FCller;J=\r\n=F6rg\r\n"
    "TEL;CELL;PREF:0171 555\r\nPHOTO;ENCODING=BASE64;JPEG:AAAA\r\n AAA\r\n\r\nEND:VCARD\r\n"
)
APPLE = (
    "BEGIN:VCARD\nVERSION:3.0\nFN:Ines Duarte\nORG:Acme;Sales\nitem1.TEL;type=pref:555-1234\n"
    "item1.X-ABLabel:boat\nADR;TYPE=HOME:;;1 Quay St;Porto;;4000;\nBDAY:1604-05-02\n"
    "NOTE:Has the spare\n  key\\, and a ladder\nCATEGORIES:Neighbours\nEND:VCARD\n"
)


def zipped(files):
    def save(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)

    return saved(save)


def book(**more):
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
            "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Tides</dc:title>'
            "<dc:creator>Ola Berg</dc:creator></metadata><manifest>"
            '<item id="b" href="a.xhtml" media-type="application/xhtml+xml"/>'
            '<item id="a" href="z%20z.xhtml" media-type="application/xhtml+xml"/></manifest>'
            '<spine><itemref idref="a"/><itemref idref="b"/></spine></package>',
            "OPS/a.xhtml": "<html><head><title/></head><body><h1>Ebb</h1><p>It falls.</p></body></html>",
            "OPS/z z.xhtml": '<?xml version="1.0"?><html><body><h1>Flood</h1><p>It rises.</p></body></html>',
            **more,
        }
    )


def test_each_contact_is_a_row_and_a_bad_one_fails_alone(aria):
    report = aria.import_bytes(f"{ANDROID}BEGIN:VCARD\nFN:Cut off\n{APPLE}".encode(), "people.vcf")

    assert tally(report) == {"added": 2, "failed": 1} and "Contact 2" in report.failed[0].reason
    assert held(aria) == [
        "Name: Jörg Müller; Phone number (mobile): 0171 555",
        "Name: Ines Duarte; Organisation: Acme, Sales; Phone number (boat): 555-1234;"
        " Address (home): 1 Quay St, Porto, 4000; Birthday: --05-02; Note: Has the spare key, and a ladder",
    ]
    assert [document.title for document in aria.documents(tag="neighbours")] == ["Ines Duarte"]
    assert "555-1234" in aria.recall("phone number of Ines")[0].text


def test_a_book_is_read_in_the_order_of_its_spine(aria, tmp_path):
    lock = '<encryption><CipherReference URI="OPS/a.xhtml"/></encryption>'
    files = {"a.epub": book(), "b.epub": book(**{"META-INF/encryption.xml": lock}), "c.epub": book()[:200]}

    report = aria.import_path(write(tmp_path / "books", files))

    assert "DRM" in report.failed[0].reason and "damaged" in report.failed[1].reason
    read = aria.document("Tides")
    assert read.author == "Ola Berg"
    assert [(c.heading, c.text.split("\n")[-1]) for c in read.contents] == [
        ("Flood", "It rises."),
        ("Ebb", "It falls."),
    ]


def test_a_zip_of_notes_is_read_as_its_folder_would_be(aria, tmp_path):
    files = {
        "vault/Beds.md": "Ask about [[Compost]]. #garden",
        "vault/Compost.md": "Turn it monthly.",
        "vault/lease.pdf": pdf("No pets."),
        "vault/people.vcf": APPLE,
        "vault/broken.pdf": b"%PDF-1.4 and no more",
        "vault/photo.png": b"\x89PNG",
        "vault/.obsidian/app.json": "{}",
        "vault/logseq/bak/Beds.md": "Old.",
        "__MACOSX/vault/._Beds.md": b"\0\5",
    }
    archive = write(tmp_path / "in", {"notes.zip": zipped(files)}) / "notes.zip"

    report = aria.import_path(archive)

    assert tally(report) == {"added": 4, "skipped": 1, "failed": 1}
    assert report.failed[0].source == f"{archive}/vault/broken.pdf"
    assert aria.document("Compost.md").backlinks == (f"{archive}/vault/Beds.md",)
    archive.write_bytes(zipped({"vault/Compost.md": "Turn it weekly."}))
    assert tally(aria.sync()) == {"updated": 1, "removed": 3} and held(aria) == ["Turn it weekly."]


def test_a_zip_that_holds_nothing_or_expands_too_far_is_refused(aria):
    for files, reason in [
        ({"a.png": "x"}, "no file that aria reads"),
        ({"a.md": " " * 11 * limits.MB}, "limit"),
    ]:
        assert reason in aria.import_bytes(zipped(files), "a.zip").failed[0].reason
    assert not aria.documents()


def test_another_upload_of_a_bundle_under_the_same_name_is_not_replaced_unasked(aria):
    aria.import_bytes(APPLE.encode(), "people.vcf")

    assert tally(aria.import_bytes(APPLE.encode(), "people.vcf", same_name="refuse")) == {"unchanged": 1}
    assert tally(aria.import_bytes(ANDROID.encode(), "people.vcf", same_name="refuse")) == {"failed": 1}


def test_piped_bytes_are_known_by_their_content(aria):
    for data in (APPLE.encode(), book(), zipped({"Beds.md": "Dig."})):
        aria.import_bytes(data)
    assert {document.title for document in aria.documents()} == {"Ines Duarte", "Tides", "Beds"}


def test_too_many_contacts_or_files_are_refused(aria, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 1)
    for data in ((APPLE + ANDROID).encode(), zipped({"a.md": "A.", "b.md": "B."})):
        assert "past the limit of 1 " in aria.import_bytes(data).failed[0].reason
    assert not aria.documents()


@pytest.mark.parametrize(
    ("line", "read"),
    [
        (
            "TEL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=42=C3=BC=72=6F):030 1",
            "Phone number (Büro): 030 1",
        ),
        ("NOTE;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Owes 5 =80", "Note: Owes 5 \ufffd"),
        ("NOTE;CHARSET=nonesuch;QUOTED-PRINTABLE:Tea=0D=0A=\r\nCake", "Note: Tea, Cake"),
        ("URL:https\\://example.org", "Website: https://example.org"),
        ("NOTE:Tea, no milk\\nC:\\\\new", "Note: Tea, no milk, C:\\new"),
        ('TEL;VALUE=uri;TYPE="work,voice";LABEL="a:b":tel:+1-555', "Phone number (work): +1-555"),
        ("a line that is no field\r\nROLE:Cook", "Role: Cook"),
    ],
)
def test_an_odd_field_is_read_and_costs_no_other(aria, line, read):
    aria.import_bytes(card("FN:Ola", line, "EMAIL:ola@example.org"), "a.vcf")
    assert set(held(aria)[0].split("; ")) == {"Name: Ola", read, "Email: ola@example.org"}


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('Bake for <span epub:type="pagebreak">12</span>40 minutes.', "Bake for 40 minutes."),
        ('Bake <span role="doc-pagebreak" title="12"/>it well.', "Bake it well."),
        (
            "<ruby>東<rt>とう</rt>京<rp>(</rp><rt>きょう</rt></ruby>で<ruby>食<rt>た</rt></ruby>べる",
            "東京で食べる (とうきょう) (た)",
        ),
        ("Keep <![CDATA[salt & <pepper>]]> dry.", "Keep salt & <pepper> dry."),
    ],
)
def test_a_book_reads_as_a_reader_shows_it(aria, written, read):
    aria.import_bytes(book(**{"OPS/a.xhtml": f"<html><body><p>{written}</p></body></html>"}), "a.epub")
    assert held(aria)[-1] == read


def test_two_words_that_a_pdf_breaks_at_their_hyphen_are_found_by_either_spelling(aria):
    aria.import_bytes(pdf("The model is chat-\noptimized, says the land-\nlord of the flat."), "a.pdf")

    assert held(aria) == ["The model is chat-optimized, says the landlord of the flat."]
    for word in "chat-optimized", "chatoptimized", "optimized", "landlord":
        assert aria.recall(word), word
