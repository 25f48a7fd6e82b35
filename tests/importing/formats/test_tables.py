import pytest

from aria_cli.documents.chunking import chunks
from aria_cli.importing.formats import readers


def read(name, text):
    return readers.read(text.encode(), name)


@pytest.mark.parametrize(
    "text",
    [
        "2025-04-01,Baker,-3.10\n2025-04-02,Ferry,-45.00",
        "01.04.2025;Bäcker;-3,10 €\n02.04.2025;Fähre;-45,00 €",
        "Ola,ola@example.org\nNoor,noor@example.org",
        "Ola,1990\nNoor,1984",
        "2025-04-01,Baker,n/a\n2025-04-02,Ferry,-45.00",
        "Ola,Lund,choir\nNoor,Holm,chess\nKim,Lund,choir",
    ],
)
def test_without_a_header_each_row_stands_alone(text):
    delimiter = ";" if ";" in text else ","
    assert read("a.csv", text).text == text.replace(delimiter, "; ").replace("\n", "\n\n")


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Name,Town\nOla,Lund", "Name: Ola; Town: Lund"),
        ("Item,2024,2025\nRent,800,850", "Item: Rent; 2024: 800; 2025: 850"),
        ("Name,1.3.2025,8.3.2025\nOla,4,5", "Name: Ola; 1.3.2025: 4; 8.3.2025: 5"),
        ("Hole,1,2,3\nOla,4,4,5", "Hole: Ola; 1: 4; 2: 4; 3: 5"),
    ],
)
def test_a_header_may_be_all_words_or_name_periods(text, row):
    assert read("a.csv", text).text == row


def test_each_chunk_of_a_long_markdown_table_has_the_column_names_and_knows_its_line():
    rows = "".join(f"| bolt {number} | shelf {number}. Top. |\n" for number in range(120))
    note = f"---\ntitle: Stock\n---\n# Parts\n\n| Part | **Place** |\n|---|---|\n{rows}"
    found = chunks(read("a.md", note).passages)
    assert len(found) > 2 and found[0].line == 4
    held = [line for chunk in found for line in chunk.text.split("\n") if line and line != "# Parts"]
    assert held == [f"Part: bolt {number}; Place: shelf {number}. Top." for number in range(120)]
    for chunk in found[1:]:
        assert (
            f"| {chunk.text.partition(';')[0].removeprefix('Part: ')} |" in note.split("\n")[chunk.line - 1]
        )


def test_a_markdown_table_loses_no_cell_and_no_name():
    note = "> | A | B | C |\n> |-|-|-|\n> | 1 \\| 2 | 3 | | 4 |\n\n```\n| x | y |\n|-|-|\n```"
    assert [line for line in read("a.md", note).text.split("\n") if line] == [
        "A; B; C", "A: 1 | 2; B: 3; 4", "```", "| x | y |", "|-|-|", "```",
    ]  # fmt: skip


def test_a_list_item_is_on_one_line_and_in_one_chunk():
    note = "".join(
        f"- Task {number}. It is long\n  and wraps. Twice.\n  - Step {number}\n" for number in range(90)
    )
    found = chunks(read("a.md", note).passages)
    assert len(found) > 2
    for chunk in found:
        number = (chunk.line - 1) // 3
        assert chunk.text.startswith(f"- Task {number}. It is long and wraps. Twice.\n  - Step {number}")
