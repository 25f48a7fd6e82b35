import random

from hypothesis import given
from hypothesis import strategies as st

from aria_cli.documents.chunking import MAX_CHARS, chunks
from aria_cli.documents.content import plain
from aria_cli.importing.formats import markdown

PIECES = [
    "word ",
    "Ends here. ",
    "\n",
    "\n\n",
    "# Head\n",
    "```\n",
    "- item\n",
    "===\n",
    "句子。",
    "x",
    " ",
    "\f",
    "\u3000",
]
texts = st.lists(
    st.tuples(st.sampled_from(PIECES) | st.text(max_size=8), st.sampled_from([1, 1, 2, 40, 400, 1600])),
    max_size=12,
).map(lambda runs: "".join(piece * times for piece, times in runs))


def cut(text):
    return [chunk.text for chunk in chunks(markdown.read(text).passages)]


def prose(seed, sentences):
    rng = random.Random(seed)
    return " ".join(
        f"Sentence {rng.random()} is about {'many ' * rng.randint(1, 9)}things." for _ in range(sentences)
    )


@given(texts)
def test_chunks_are_the_whole_text_verbatim_in_order_and_within_the_limit(text):
    text = "Start\n\n" + text
    assert "".join("".join(cut(text)).split()) == "".join(text.split())
    at = 0
    for chunk in chunks(plain(text).passages):
        assert 0 < len(chunk.text) <= MAX_CHARS and chunk.text == chunk.text.strip()
        found = text.index(chunk.text, at)
        assert not text[at:found].strip() and chunk.line == text.count("\n", 0, found) + 1
        at = found + len(chunk.text)
    assert not text[at:].strip()


@given(st.lists(st.integers(1, 15), min_size=1, max_size=30))
def test_a_paragraph_that_fits_is_never_split(sizes):
    paragraphs = [prose(seed, size) for seed, size in enumerate(sizes)]
    assert [part for piece in cut("\n\n".join(paragraphs)) for part in piece.split("\n\n")] == paragraphs


def test_a_long_paragraph_is_split_at_sentence_ends_rather_than_line_ends():
    wrapped = prose(1, 120).replace("about ", "about\n")
    chinese = "".join(f"第{number}号码头的渡轮每天早上出发，傍晚才回来。" for number in range(200))
    for text, end in (wrapped, "things."), (chinese, "回来。"):
        pieces = cut(text)
        assert len(pieces) > 2 and all(piece.endswith(end) for piece in pieces)


def test_an_inserted_paragraph_disturbs_only_its_neighbours():
    paragraphs = [prose(seed, 4) for seed in range(200)]
    before = cut("\n\n".join(paragraphs))
    for at in (0, 7, 100):
        after = cut("\n\n".join([*paragraphs[:at], prose("new", 4), *paragraphs[at:]]))
        assert len(set(after) - set(before)) <= 4 < len(before) / 8


def test_chunks_carry_the_path_of_their_headings():
    text = "Intro\n\n# Lease\n\n## Pets ##\nNo cats.\n```\n# a comment\n```\n\n"
    text += "C# and [[a|rent]]\n---\nMonthly.\n#tag"
    assert [(chunk.heading, chunk.text) for chunk in chunks(markdown.read(text).passages)] == [
        ("", "Intro"),
        ("Lease > Pets", "# Lease\n\n## Pets ##\nNo cats.\n```\n# a comment\n```"),
        ("Lease > C# and rent", "C# and rent\n---\nMonthly.\n#tag"),
    ]


def test_a_heading_is_never_left_alone_above_a_long_paragraph():
    first, *_ = cut("## Heading\n\n" + "Ten chars. " * 136)
    assert first.startswith("## Heading\n\nTen chars.")
