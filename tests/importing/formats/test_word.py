import zipfile

import docx
import pytest

from aria_cli.importing.formats import readers
from tests.support.files import saved

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMESPACES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="{OFFICE}/math"'
    f' xmlns:r="{OFFICE}/relationships" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
ROOTS = {"header1": "hdr", "footer1": "ftr"}


def read(body, **parts):
    def save(stream):
        with zipfile.ZipFile(stream, "w") as archive:
            for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
                root = ROOTS.get(name, name)
                archive.writestr(f"word/{name}.xml", f"<w:{root} {NAMESPACES}>{xml}</w:{root}>")

    return readers.read(saved(save), "a.docx")


def lines(body, **parts):
    return [line for line in read(body, **parts).text.split("\n") if line]


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, properties=""):
    inner = "".join(part if part.startswith("<") else run(part) for part in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>"


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"


def row(*cells):
    return f"<w:tr>{''.join(part if part.startswith('<') else cell(part) for part in cells)}</w:tr>"


def control(xml):
    return f"<w:sdt><w:sdtPr/><w:sdtContent>{xml}</w:sdtContent></w:sdt>"


def numbered(text, depth=0, listed=1):
    return paragraph(
        text, properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{listed}"/></w:numPr>'
    )


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def test_cells_in_content_controls_and_merged_cells_stay_under_their_columns():
    rows = [
        row("Jab", "Given", "Due"),
        row(cell("Tetanus", '<w:vMerge w:val="restart"/>'), control(cell("2020")), "2030"),
        control(row(cell("", "<w:vMerge/>"), "2010", "2020")),
        row("Flu", cell("yearly", '<w:gridSpan w:val="2"/>')),
        row('<w:trPr><w:gridBefore w:val="1"/></w:trPr>', "never", "soon"),
    ]
    assert lines(f"<w:tbl>{''.join(rows)}</w:tbl>") == [
        "Jab: Tetanus; Given: 2020; Due: 2030",
        "Jab: Tetanus; Given: 2010; Due: 2020",
        "Jab: Flu; Given: yearly; Due: yearly",
        "Given: never; Due: soon",
    ]


@pytest.mark.parametrize(
    "gone",
    [
        run("480", "<w:strike/>"),
        run("480", "<w:dstrike/>"),
        run("480", "<w:vanish/>"),
        run("480", '<w:rStyle w:val="Void"/>'),
        "<w:del><w:r><w:delText>480</w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('480')}</w:moveFrom>",
    ],
)
def test_what_is_struck_out_is_left_out(gone):
    styles = '<w:style w:styleId="Void"><w:rPr><w:strike/></w:rPr></w:style>'
    kept = f"""<w:moveTo>{run("390", '<w:strike w:val="0"/>')}</w:moveTo>"""
    assert lines(paragraph("Rent: ", gone, kept), styles=styles) == ["Rent: 390"]


def test_a_superscript_or_a_footnote_mark_leaves_the_number_unchanged():
    raised = '<w:vertAlign w:val="superscript"/>'
    body = paragraph("10", run("3", raised), " in 2019", '<w:r><w:footnoteReference w:id="1"/></w:r>')
    note = f'<w:footnote w:id="1">{paragraph("By the council.")}</w:footnote>'
    assert lines(body, footnotes=note) == ["10³ in 2019[1]", "1. By the council."]


def test_the_letterhead_and_the_footer_are_kept():
    link = f'<w:hyperlink r:id="rId9">{run("Oxe Roofing")}</w:hyperlink><w:r><a:blip r:embed="rId8"/></w:r>'
    body = paragraph("Quote", properties='<w:pStyle w:val="Title"/>')
    content = read(body, header1=paragraph(link), footer1=paragraph("VAT 552 19") + paragraph("2"))
    assert content.text.split("\n\n") == ["Oxe Roofing", "Quote", "VAT 552 19"]
    assert (content.title, content.warning) == ("Quote", "")


def test_clauses_have_the_numbers_that_word_shows():
    levels = [("upperRoman", "Article %1"), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"), ("bullet", "o")]
    scheme = "".join(
        f'<w:lvl w:ilvl="{at}"><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (kind, text) in enumerate(levels)
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{scheme}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{key}"><w:abstractNumId w:val="0"/>{inner}</w:num>'
        for key, inner in [(1, ""), (2, restart)]
    )
    styles = '<w:style w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    body = [
        numbered("Rent"),
        numbered("Monthly", 1),
        numbered("by transfer", 2),
        numbered("or cash", 2),
        numbered("exact", 3),
        paragraph("Pets", properties='<w:pStyle w:val="Clause"/>'),
        numbered("None", 1),
        numbered("Notice", listed=2),
    ]
    assert lines("".join(body), numbering=numbering, styles=styles) == [
        "Article I Rent", "I.1 Monthly", "(a) by transfer", "(b) or cash", "- exact",
        "Article II Pets", "II.1 None", "Article IX Notice",
    ]  # fmt: skip


def test_an_equation_is_kept_on_one_line():
    power = f"<m:sSup><m:e>{math('h')}</m:e><m:sup>{math('2')}</m:sup></m:sSup>"
    formula = f"<m:oMath>{math('b=')}<m:f><m:num>{math('w+1')}</m:num><m:den>{power}</m:den></m:f></m:oMath>"
    assert lines(paragraph("Use ", formula, ".")) == ["Use b=((w+1)/(h²))."]


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph('Gate code 12')}</w:txbxContent>"
    forms = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
    forms += f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    for shape in f"<mc:AlternateContent>{forms}</mc:AlternateContent>", f"<w:drawing>{box}</w:drawing>":
        assert lines(paragraph("Map", f"<w:r>{shape}</w:r>")) == ["Map", "Gate code 12"]


def test_what_cannot_be_read_is_counted():
    picture = '<w:r><w:drawing><a:blip r:embed="rId1"/></w:drawing></w:r>'
    content = read(paragraph("Damage:", picture, picture, "<w:r><w:drawing><a:chart/></w:drawing></w:r>"))
    assert content.text == "Damage:" and content.warning.endswith("cannot read: 2 pictures, 1 chart.")


def test_lists_and_comments_as_a_program_writes_them():
    document = docx.Document()
    for text, style in ("Pack", "List Number"), ("Socks", "List Bullet"), ("Leave", "List Number"):
        last = document.add_paragraph(text, style)
    document.add_comment(last.runs, "Before nine.", initials="OB")
    text = readers.read(saved(document.save), "a.docx").text
    assert text.startswith("1. Pack\n\n- Socks\n\n2. Leave[OB1]") and text.endswith("Before nine.")
