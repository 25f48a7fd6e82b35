import json
import zipfile
from datetime import UTC, datetime

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aria_cli import limits
from aria_cli.errors import AriaError
from aria_cli.importing.formats import readers
from tests.support.files import chunks, held, pdf, saved, tally, write


def read(name, content):
    return readers.read(content if isinstance(content, bytes) else content.encode(), name)


def test_odd_frontmatter_blocks_nothing(aria, tmp_path):
    notes = {
        "a.md": "---\ntitle: Plan: phase two\n---\nThe fence needs painting.",
        "b.md": "---\ntitle: *draft*\n---\nThe oven runs hot.",
        "c.md": "---\nThe canoe is in the barn.",
        "d.md": "The violin wants new strings.",
    }
    folder = write(tmp_path / "notes", notes)
    assert tally(aria.import_path(folder)) == {"added": 4}
    for word in ("fence", "oven", "canoe", "violin"):
        assert word in aria.recall(word)[0].text
    assert [document.title for document in aria.documents()] == ["Plan: phase two", "*draft*", "c", "d"]
    assert {file.name: file.read_text() for file in folder.iterdir()} == notes


@pytest.mark.parametrize(
    "head",
    [
        "---\ntitle: Beds\ndate: 2025-06-13\ntags: [garden/beds, soil]\n---",
        "\ufeff---\r\nTitle: 'Beds'\r\nCreated: 13.06.2025\r\ntag: garden/beds, soil\r\n---",
        '---\n{"title": "Beds", "date": "June 13, 2025", "tags": ["#garden/beds", "soil"]}\n---',
        "---\ntitle: Beds\ndate: 6/13/2025\ntags:\n\t- garden/beds\n\t- soil\n...",
        '+++\ntitle = "Beds"\ndate = 2025-06-13T00:00:00Z\ntags = ["garden/beds", "soil"]\n+++',
    ],
)
def test_frontmatter_gives_title_date_and_tags(head):
    content = read("note.MD", f"{head}\nDig in spring.")
    assert (content.title, content.tags, content.text) == ("Beds", ("garden/beds", "soil"), "Dig in spring.")
    assert content.date == datetime(2025, 6, 13, tzinfo=UTC)


@pytest.mark.parametrize("date", ["01/02/2024", "March", "2024", "{{date}}", "2024-13-45", "0001-01-01"])
def test_an_unclear_date_is_kept_as_text_rather_than_guessed(date):
    content = read("a.md", f"---\ndate: {date}\n---\nBody")
    assert content.date is None and f"date: {date}" in content.text


def test_a_daily_note_is_dated_by_its_name(aria):
    aria.import_bytes(b"Ran in the rain.", "2025-06-13 Friday.md")
    assert aria.documents()[0].date == datetime(2025, 6, 13, tzinfo=UTC)


def test_embedded_image_data_is_left_out():
    data = "QUJD" * 64
    text = f"![plan](data:image/png;base64,{data})\n```compressed-json\n{data}\n\n{data}\n```\nEnd"
    assert read("a.md", text).text == "![plan](data:image/png;base64,…)\n```compressed-json…\n```\nEnd"


def test_other_properties_and_prose_between_rules_stay_findable():
    assert "plate: AB 123" in read("a.md", "---\nplate: AB 123\n---\nThe van.").text
    assert "An opening thought." in read("a.md", "---\nAn opening thought.\n---\nMore.").text


@pytest.mark.parametrize(
    "text",
    [
        'Item,Price\nTea,"4,50"\nRye bread,3',
        "Item;Price\r\nTea;4,50\r\n;\r\nRye bread;3\r\n",
        "sep=|\nItem|Price\nTea|4,50\nRye bread|3",
        'Item\tPrice\t\nTea\t4,50\t\nItem\tPrice\t\n"Rye\nbread"\t3\t',
    ],
)
def test_each_row_of_a_table_has_its_header(text):
    assert read("a.csv", text).text == "Item: Tea; Price: 4,50\n\nItem: Rye bread; Price: 3"


def test_a_title_above_the_header_is_not_the_header():
    assert read("a.csv", "Prices,,\n\nItem,Size,Price\nTea,,4\nJam,big,2").text.split("\n\n") == [
        "Prices",
        "Item: Tea; Price: 4",
        "Item: Jam; Size: big; Price: 2",
    ]


def test_a_row_of_units_joins_the_header():
    assert read("a.csv", "Item,Price\n,EUR\nTea,4").text == "Item: Tea; Price (EUR): 4"


def test_a_stray_quote_swallows_no_rows():
    assert "Item: Jam; Price: 2" in read("a.csv", 'Item,Price\n"Tea,4\nJam,2\n').text


def test_html_gives_what_a_reader_sees():
    content = read(
        "a.html",
        '<meta charset="koi8-r"><title>Flat &amp; rules</title><style>p{}</style>'
        "<nav>Menu</nav><h1>Lease</h1>"
        "<p>No <b>ca</b>ts,\n да.<script>alert(1)</script><!-- hm --><ul><li>One<li>Two</ul><h2>Rent</h2>"
        "<table><tr><th>Year<th>Sum<tr><td>2026<td>900</table><pre>a\n  b</pre>".encode("koi8-r"),
    )
    assert content.title == "Flat & rules"
    assert [(passage.heading, passage.text) for passage in content.passages] == [
        ("Lease", "Lease\n\nNo cats, да.\n\n- One\n- Two"),
        ("Lease > Rent", "Rent\n\nYear: 2026; Sum: 900\n\n```\na\n  b\n```"),
    ]


def test_deeply_nested_html_is_read():
    assert read("a.html", "<span>" * 3000 + "Deep").text == "Deep"


def test_docx_gives_headings_paragraphs_and_tables_in_order():
    document = docx.Document()
    document.add_heading("Lease", 0)
    document.add_heading("Rent", 1)
    cells = [cell for row in document.add_table(2, 3).rows for cell in row.cells]
    for cell, text in zip(cells, ["Year", "Sum", "Due", "2026", "900", "May"], strict=True):
        cell.text = text
    document.add_heading("Pets", 1)
    document.add_paragraph("No ").add_run("cats.").bold = True
    content = read("a.DOCX", saved(document.save))
    assert content.title == "Lease"
    assert [(passage.heading, passage.text) for passage in content.passages] == [
        ("Lease > Rent", "Lease\n\nRent\n\nYear: 2026; Sum: 900; Due: May"),
        ("Lease > Pets", "Pets\n\nNo cats."),
    ]


def test_pdf_chunks_know_their_page_and_mend_broken_words(aria, tmp_path):
    data = pdf("A well-known rule.", "", "The well-\nknown land-\nlord allows\nno cats.")
    aria.import_path(write(tmp_path, {"lease.pdf": data}) / "lease.pdf")
    assert [(chunk.page, chunk.text) for chunk in chunks(aria)] == [
        (1, "A well-known rule."),
        (3, "The well-known landlord allows no cats."),
    ]
    hit = aria.recall("landlord cats")[0]
    assert (hit.source, hit.page) == (str(tmp_path / "lease.pdf"), 3)


def test_the_rows_of_a_pdf_table_stay_apart():
    rows = "Austria 8.9 83,879 Vienna German\nBelgium 11.5 30,689 Brussels Dutch"
    assert read("a.pdf", pdf(rows)).text == rows


def test_a_mostly_scanned_pdf_says_so(cli):
    result = cli("import", "-", stdin=pdf("Cover", "", ""))
    assert result.code == 0 and "2 of its 3 pages" in result.err


def test_each_unreadable_file_is_named_and_stops_nothing(process, aria, tmp_path):
    files = {
        "cut.pdf": pdf("Text")[:100],
        "locked.pdf": pdf("Text", password="sesame"),
        "noise.txt": bytes(range(256)) * 4,
        "old.docx": b"\xd0\xcf\x11\xe0",
        "scan.pdf": pdf(""),
        "z.txt": "The boiler is serviced in autumn.",
    }
    result = process("import", write(tmp_path / "in", files), "--json")
    report = json.loads(result.out)
    assert (result.code, report["added"]) == (1, 1)
    reasons = ["damaged", "password", "not in a format", "damaged", "OCR"]
    for failure, name, reason in zip(report["failed"], list(files)[:-1], reasons, strict=True):
        assert failure["source"].endswith(name) and reason in failure["reason"]
    assert "EOF" not in result.err
    assert "boiler" in aria.recall("boiler")[0].text


def test_a_locked_pdf_asks_until_the_password_fits_and_not_again(aria, tmp_path):
    locked = {name: pdf(f"Secret {name}", password="sesame") for name in ("a.pdf", "b.pdf")}
    folder = write(tmp_path / "in", locked | {"open.pdf": pdf("No password", password="")})
    assert tally(aria.import_path(folder, password="wrong")) == {"added": 1, "failed": 2}
    answers = ["sesame", "wrong"]
    assert aria.import_path(folder, password=lambda _: answers.pop()).added == 2
    assert held(aria) == ["Secret a.pdf", "Secret b.pdf", "No password"]
    assert tally(aria.sync()) == {"unchanged": 3}


def test_the_password_is_asked_for_on_a_terminal_without_echo(command, tmp_path):
    pexpect = pytest.importorskip("pexpect")
    write(tmp_path, {"a.pdf": pdf("Secret", password="sesame")})
    child = pexpect.spawn(command[0], [*command[1:], "import", str(tmp_path / "a.pdf")], timeout=60)
    child.expect("Password for")
    child.sendline("sesame")
    shown = child.read()
    assert b"1 added" in shown and b"sesame" not in shown


def test_files_past_a_limit_are_refused_by_name(aria, tmp_path, monkeypatch):
    def bomb(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", " " * 100_000)

    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 50_000)
    monkeypatch.setattr(limits, "DOCUMENT_CHARS", 10_000)
    monkeypatch.setattr(limits, "PDF_PAGES", 2)
    monkeypatch.setattr(limits, "HTML_DEPTH", 50)
    files = {
        "big.txt": "a" * 50_001,
        "bomb.docx": saved(bomb),
        "d/" * (limits.NESTING_DEPTH + 1) + "deep.txt": "Deep",
        "nested.html": "<div>" * 51,
        "long.md": "a " * 6_000,
        "pages.pdf": pdf("a", "b", "c"),
        "wide.csv": "h" * 1_000 + ",b\n" + "1,2\n" * 20,
    }
    report = aria.import_path(write(tmp_path / "in", files))
    assert tally(report) == {"failed": 7}
    assert all("past the limit of" in failure.reason for failure in report.failed)


def test_huge_files_are_refused_under_a_cap_on_memory_and_time(process, tmp_path):
    resource = pytest.importorskip("resource")
    folder = write(tmp_path / "in", {"nested.html": "<div>" * 1_000_000})
    with (folder / "huge.txt").open("wb") as file:
        file.truncate(10 * limits.DOCUMENT_BYTES)
    bomb = zipfile.ZipFile(folder / "bomb.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with bomb, bomb.open("word/document.xml", "w") as member:
        for _ in range(limits.DOCUMENT_BYTES // limits.MB + 1):
            member.write(b" " * limits.MB)

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (limits.DOCUMENT_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    result = process("import", folder, preexec_fn=cap)
    assert (result.code, result.out, result.err.count("past the limit of")) == (1, "3 failed.\n", 3)


@given(st.sampled_from([".md", ".txt", ".csv", ".html"]), st.text('-+:"\n#[]{},;<>&ab 1\t*|=é'))
def test_any_text_can_be_read(suffix, text):
    for data in (text, f"---\n{text}\n---\nBody"):
        assert isinstance(read(f"a{suffix}", data).text, str)


def test_read_text_names_the_file_it_cannot_read(tmp_path):
    assert readers.read_text(write(tmp_path, {"scan": pdf("One", "Two")}) / "scan") == "One\n\nTwo"
    with pytest.raises(AriaError, match=r"missing\.md"):
        readers.read_text(tmp_path / "missing.md")
