import pytest

from aria_cli.importing.formats import readers


def lines(html):
    return [line for line in readers.read(html.encode(), "a.html").text.split("\n") if line]


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("Rent: <del>480</del><ins>390</ins>", "Rent: 390"),
        ('Open <s>Monday</s> <span style="text-decoration: line-through">Friday</span> daily', "Open daily"),
        ("10<sup>3</sup> or 10<sup>-6</sup> of H<sub>2</sub>O", "10³ or 10⁻⁶ of H₂O"),
        ('In 1990<sup><a href="#n">2</a></sup> and 1991<sup>[3]</sup>', "In 1990² and 1991[3]"),
        ("The 1<sup>st</sup> of 2<sup>n+1</sup>", "The 1st of 2^(n+1)"),
        (
            'For <span class="katex"><math><semantics><mn>18</mn><annotation>18</annotation></semantics>'
            '</math><span class="katex-html">18</span></span> months',
            "For 18 months",
        ),
        (
            "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac><mo>=</mo>"
            "<msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></math>",
            "((a+1)/2)=√(x²)",
        ),
        ('<span class="MathJax">x2</span><script type="math/tex">x^2</script>', "x^2"),
        ("<input type=checkbox checked>Milk <input type=checkbox>Eggs", "[x] Milk [ ] Eggs"),
        ('<div class="checkbox checkbox-on"></div>Milk', "[x] Milk"),
        ('Size <select><option>S<option selected>M</select> for <input value="Ola">', "Size M for Ola"),
        ('<a href="/x">See</a> <img alt="a map" src=m.png><p style="display:none">Buy', "See a map"),
        (r"# 1. a_b *c* \d &amp;amp; &lt;p&gt; | <code>`e`\*</code>", r"# 1. a_b *c* \d &amp; <p> | `e`\*"),
        ("<ul><li>One\nline<br>still</ul>", "- One line still"),
    ],
)
def test_a_page_reads_as_it_looks(html, shown):
    assert lines(html) == [shown]


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        (
            "<tr><th>Bus<th>Leaves<th>Arrives<tr><td rowspan=2>Lund<td>7:10<td>8:25<tr><td>15:40<td>16:55",
            ["Bus: Lund; Leaves: 7:10; Arrives: 8:25", "Bus: Lund; Leaves: 15:40; Arrives: 16:55"],
        ),
        (
            "<tr><th>Day<th>Lunch<th>Dinner<tr><td colspan=3>Holidays<tr><td>Sunday<td colspan=2>Closed",
            ["Holidays", "Day: Sunday; Lunch: Closed; Dinner: Closed"],
        ),
        (
            "<caption>Rooms</caption><tr><th rowspan=2>Room<th colspan=2>Price<tr><th>May<th>June"
            "<tr><td>Attic<td><td>80",
            ["Rooms", "Room: Attic; Price June: 80"],
        ),
        ('<tr><th>Insured<td><div class="checkbox checkbox-off"></div>', ["Insured: [ ]"]),
        ("<tr><td>Name<td>Ola<tr><td>Age<td>40", ["Name; Ola", "Age; 40"]),
        ("<tr><td><b>Name</b><td><b>Age</b><tr><td>Ola<td>40", ["Name: Ola; Age: 40"]),
        (
            "<tr><td><h1>Shop</h1><td><table><tr><th>Tea<th>Jam<tr><td>4<td>2</table>",
            ["Shop", "Tea: 4; Jam: 2"],
        ),
    ],
)
def test_each_value_of_a_table_is_under_its_column(rows, shown):
    assert lines(f"<table>{rows}</table>") == shown


def test_code_and_text_make_no_headings():
    content = readers.read(b"<h1>Setup</h1><pre>```\n# a comment \\*</pre><p># of cats<br>===", "a.html")
    assert [passage.heading for passage in content.passages] == ["Setup"]
    assert "# a comment \\*" in content.text and "# of cats\n===" in content.text


def test_tags_left_open_by_the_hundred_lose_nothing():
    html = "".join(f"<div><font>word{number}" for number in range(400))
    table = "<table><tr><th>Tea<th>Jam<tr><td>4<td>2</table>"
    assert " ".join(lines(html + table)).split() == [
        *(f"word{n}" for n in range(400)),
        "Tea:",
        "4;",
        "Jam:",
        "2",
    ]
