import pytest
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    TextStringObject,
)

from aria_cli.importing.formats import readers
from tests.support.files import pdf, saved


def as_object(value):
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{name}"): as_object(inner) for name, inner in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(as_object, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return FloatObject(value) if isinstance(value, int) else value


def read(*pages, annotations=(), letters=None):
    """Reads a PDF made of these drawing commands, with the annotations on its last page."""
    writer = PdfWriter()
    for commands in pages:
        page = writer.add_blank_page(595, 842)
        font = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
        if letters:
            font["Encoding"] = {"Differences": [ord("A"), *(f"/uni{ord(letter):04X}" for letter in letters)]}
            font |= {"FirstChar": 32, "LastChar": 126, "Widths": [500] * 95}
        page[NameObject("/Resources")] = as_object({"Font": {"F1": font}})
        stream = DecodedStreamObject()
        stream.set_data(commands.encode())
        page.replace_contents(stream)
    added = [writer.add_annotation(page, as_object(annotation)) for annotation in annotations]
    fields = [one.indirect_reference for one in added if one["/Subtype"] == "/Widget"]
    writer.root_object[NameObject("/AcroForm")] = as_object({"Fields": fields})
    return readers.read(saved(writer.write), "a.pdf")


def at(x, y, text, size=10):
    return f"BT /F1 {size} Tf {x} {y} Td ({text}) Tj ET "


def grid(*rows, top=760):
    return "".join(
        at(70 + 120 * column, top - 16 * number, text)
        for number, row in enumerate(rows)
        for column, text in enumerate(row.split("|"))
        if text
    )


def field(name, value, x, y, kind="/Tx", width=100, **more):
    return {
        "Subtype": "/Widget",
        "FT": kind,
        "T": name,
        "V": value,
        "Rect": [x, y - 3, x + width, y + 11],
        **more,
    }


def lines(content):
    return [line for line in content.text.split("\n") if line]


def test_a_filled_form_gives_its_entries_beside_their_labels():
    labels = [
        (70, 760, "Name:"),
        (300, 760, "Born:"),
        (90, 730, "Smoker"),
        (90, 710, "Driver"),
        (70, 680, "Town"),
    ]
    drawn = {"N": {"Yes": {}, "Off": {}}}
    fields = [
        field("f1", "Zoë Berg", 120, 760),
        field("f2", "4 May 1990", 340, 760),
        field("f3", "/Off", 70, 730, "/Btn", 12, AS="/Off", AP=drawn),
        field("f4", "/Yes", 70, 710, "/Btn", 12, AS="/Yes", AP=drawn),
        field("f5", "2", 70, 665, "/Ch", Opt=[["1", "Lund"], ["2", "Holm"]]),
        field("f6", "A-17", 300, 300, TU="Locker"),
        field("f7", "", 300, 200),
        {"Subtype": "/Text", "Contents": "Sent in June", "Rect": [0, 0, 20, 20]},
    ]
    assert lines(read("".join(at(*label) for label in labels), annotations=fields)) == [
        "Name: Zoë Berg Born: 4 May 1990",
        "[ ] Smoker",
        "[x] Driver",
        "Town: Holm",
        "Locker: A-17",
        "Comment: Sent in June",
    ]


def test_each_value_of_a_table_is_under_its_column_on_the_next_page_too():
    first = grid("Statement", "Day|Payee|Paid in|Paid out", "1 June|Baker||6.10", "2 June|Tax office|310.00")
    flush_right = at(70, 744, "4 June") + at(190, 744, "Refund") + at(385, 744, "9.00")
    second = grid("3 June|Ferry||45.00") + flush_right + at(70, 728, "Thank you.")
    assert lines(read(first, second)) == [
        "Statement",
        "Day: 1 June; Payee: Baker; Paid out: 6.10",
        "Day: 2 June; Payee: Tax office; Paid in: 310.00",
        "Day: 3 June; Payee: Ferry; Paid out: 45.00",
        "Day: 4 June; Payee: Refund; Paid in: 9.00",
        "Thank you.",
    ]


def test_a_wrapped_cell_and_a_column_without_a_name_stay_in_their_row():
    wrapped = at(70, 744, "Rent of the") + at(70, 733, "garage") + at(190, 744, "80") + at(310, 744, "95")
    content = read(grid("|2024|2025") + wrapped + grid("Water||30", top=715))
    assert lines(content) == ["Rent of the garage; 2024: 80; 2025: 95", "Water; 2025: 30"]


def test_cells_that_are_centred_beside_a_wrapped_one_stay_in_their_row():
    row = [(70, 735, "1 June"), (190, 741, "Baker and"), (190, 729, "sons"), (310, 735, "6.10")]
    content = read(
        grid("Day|Payee|Paid") + "".join(at(*cell) for cell in row) + grid("2 June|Ferry|4", top=712)
    )
    assert lines(content) == [
        "Day: 1 June; Payee: Baker and sons; Paid: 6.10",
        "Day: 2 June; Payee: Ferry; Paid: 4",
    ]


def test_a_letterhead_above_a_table_is_not_its_header():
    letterhead = at(70, 780, "Bank") + at(110, 780, "Lund") + at(150, 780, "Sweden")
    content = read(letterhead + grid("Day|Payee|Paid in|Paid out", "1 June|Baker|2|6"))
    assert lines(content) == ["Bank Lund Sweden", "Day: 1 June; Payee: Baker; Paid in: 2; Paid out: 6"]


def test_rows_without_a_header_get_no_names():
    assert lines(read(grid("1 June|Baker|6.10", "2 June|Ferry|45.00"))) == [
        "1 June Baker 6.10",
        "2 June Ferry 45.00",
    ]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("self-\ncatering", "self-catering"),
        ("land-\nlord", "landlord"),
        ("self-\nish", "selfish"),
        ("gluten-\nfree", "gluten-free"),
        ("twenty-\none", "twenty-one"),
        ("mother-in-\nlaw", "mother-in-law"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
        ("555-\n0163", "555-0163"),
        ("Ein-\nund Ausgang", "Ein- und Ausgang"),
        ("sky-blue or sky-\nblue", "sky-blue or sky-blue"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_if_it_belongs_to_the_word(broken, whole):
    assert readers.read(pdf(f"It says {broken} here."), "a.pdf").text == f"It says {whole} here."


def test_a_superscript_leaves_the_number_unchanged():
    commands = at(70, 760, "10") + at(81.2, 764, "3", size=6) + at(88, 760, "per litre")
    assert read(commands).text == "10³ per litre"


def test_what_is_struck_out_is_left_out_but_not_what_is_underlined_or_crossed_by_a_rule():
    words = (
        at(70, 760, "Rent")
        + at(95, 760, "480")
        + at(116, 760, "390")
        + at(70, 740, "old")
        + at(88, 740, "new")
    )
    strokes = "0.5 w 95 763 m 112 763 l S 116 758 m 133 758 l S 20 743 m 500 743 l S"
    marked = {
        "Subtype": "/StrikeOut",
        "Rect": [70, 738, 84, 749],
        "QuadPoints": [70, 749, 84, 749, 70, 738, 84, 738],
    }
    assert read(words + strokes, annotations=[marked]).text.split() == ["Rent", "390", "new"]


def test_words_that_run_from_right_to_left_are_in_reading_order():
    assert read(at(70, 760, "we say ED CBA to you"), letters="אבגדה").text == "we say אבג דה to you"


def test_a_scan_with_a_stamp_is_named_and_a_page_with_a_logo_is_not():
    def picture(size):
        return f"q {size} 0 0 {size} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "

    content = read(picture(50) + at(70, 760, "Dear Ann"), picture(590) + at(70, 760, "Scanned with an app"))
    assert content.warning.endswith("may need OCR: page 2.")


def test_a_scanned_page_is_named_and_a_blank_one_is_not():
    content = read(at(70, 760, "One"), "50 50 200 200 re f", "", at(70, 760, "Four"))
    assert content.warning == "1 of its 4 pages has no text, and may need OCR: page 2."
