"""What recall finds, and when it stays silent."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aria_cli import UsageError

pytestmark = pytest.mark.usefixtures("judge")

EVERYDAY = tomllib.loads(Path(__file__).with_name("everyday.toml").read_text(encoding="utf-8"))


def texts(hits):
    return [hit.text for hit in hits]


def test_a_question_finds_its_memory_and_an_unrelated_one_finds_nothing(cli):
    saved = cli("remember", "My sister Ana lives in Porto", "--json").json
    cli("remember", "The boiler is serviced in autumn")

    [hit] = cli("recall", "where does my sister live?", "--json").json

    assert (hit["id"], hit["kind"], hit["text"]) == (saved["id"], "claim", "My sister Ana lives in Porto")
    assert hit.keys() >= {"score", "time", "source", "source_id", "page"}
    assert cli("recall", "what is the capital of Mongolia?", "--json").json == []
    silent = cli("recall", "what is the capital of Mongolia?")
    assert (silent.code, silent.out) == (0, "")


@pytest.mark.parametrize("language", EVERYDAY)
def test_everyday_questions_are_answered_and_others_are_not(aria, language):
    memories, unrelated = EVERYDAY[language]["memories"], EVERYDAY[language]["unrelated"]
    for text in memories:
        aria.remember(text)
    asked = [(question, text) for text, questions in memories.items() for question in questions]

    missed = [question for question, text in asked if text not in texts(aria.recall(question, limit=2))]
    noisy = [question for question in unrelated if aria.recall(question)]

    assert len(missed) <= 0.1 * len(asked), missed
    assert len(noisy) <= 0.1 * len(unrelated), noisy


def test_no_character_or_word_is_query_syntax(cli):
    cli("remember", "I write C++ at O'Neill's co-op")
    for query in ("C++", "O'Neill's", "co-op", '"co-op', "(C++)", "coop", "oneill"):
        assert cli("recall", query, "--json").json[0]["text"] == "I write C++ at O'Neill's co-op", query
    for query in ("AND", "NOT", "*", "", "terms:x", "NEAR(a b)", "^"):
        assert isinstance(cli("recall", query, "--json").json, list)


def test_text_without_spaces_is_found_by_two_characters_or_one(aria):
    memories = {
        "游泳": "我每周六去游泳馆锻炼",
        "陶芸": "妹は金沢で陶芸を習っている",
        "도서관": "주말마다 도서관에서 공부한다",
        "猫": "邻居的猫很胖",
        "ตลาด": "ฉันไปตลาดทุกวันเสาร์",
        "हिन्दी": "मुझे हिन्दी पसंद है",
    }
    for text in memories.values():
        aria.remember(text)
    for query, text in memories.items():
        assert texts(aria.recall(query)) == [text]


@pytest.mark.parametrize(
    ("query", "wanted", "similar"),
    [
        ("web-01", "The host web-01 runs the shop", "The host web-02 runs the blog"),
        ("C#", "The tool is written in C#", "The driver is written in C++"),
        ("ana@example.org", "Invoices go to ana@example.org", "Orders go to rui@example.org"),
        ("0x80070005", "Backup stops with 0x80070005", "Printing stops with 0x80070057"),
        ("creme brulee", "The kiosk sells crème brûlée", "The bakery sells cream cake"),
        ("what did I buy?", "I bought a canoe", "I sold a tent"),
        ("Häuser", "Das Haus ist alt", "Der Garten ist groß"),
        ("Koeln", "Ich mag Köln", "Ich mag Kiel"),
        ("IT", "IT is on extension 55", "It is raining"),
    ],
)
def test_exact_tokens_and_word_forms_decide(aria, query, wanted, similar):
    aria.remember(wanted)
    aria.remember(similar)
    assert aria.recall(query)[0].text == wanted


def test_a_language_that_the_model_does_not_know_makes_no_false_hits(aria):
    aria.remember("Mi hermana vive en Sevilla")
    aria.remember("Моя сестра живёт в Казани")
    assert texts(aria.recall("¿Dónde vive mi hermana?")) == ["Mi hermana vive en Sevilla"]
    assert texts(aria.recall("где живет сестра?")) == ["Моя сестра живёт в Казани"]
    assert aria.recall("¿Cuál es la capital de Mongolia?") == []
    assert aria.recall("какая завтра погода?") == []


def test_a_request_for_advice_brings_up_the_limits_it_should_respect(judge, aria):
    judge.reads("vegetarian", "preference")
    for text in ("I am vegetarian", "I get seasick on any boat", "My laptop runs Debian"):
        aria.remember(text)
    found = texts(aria.recall("Can you suggest a restaurant for Friday?"))
    assert found[0] == "I am vegetarian"
    assert "My laptop runs Debian" not in found


def test_either_name_of_an_alias_finds_the_other(aria):
    aria.remember("Wojtek has my drill")
    aria.remember("Bear owes me twenty euros")
    assert "Wojtek has my drill" not in texts(aria.recall("Bear"))

    aria.remember("Wojtek = Bear")

    assert "Wojtek has my drill" in texts(aria.recall("Bear"))
    assert "Bear owes me twenty euros" in texts(aria.recall("Wojtek"))


def test_explain_prints_the_signals_that_add_up_to_the_score(cli):
    cli("remember", "My bike is orange")
    [hit] = cli("recall", "what colour is my bike?", "--json").json
    shown = cli("recall", "what colour is my bike?", "--explain").out

    assert hit["score"] == pytest.approx(sum(hit["signals"].values()))
    assert {"closeness", "words", "claim"} <= hit["signals"].keys()
    assert all(f"{name} {value:+.2f}" in shown for name, value in hit["signals"].items())


def test_stored_text_is_shown_literally(cli):
    cli("remember", "Use rows[i] and [bold] but never [/end]")
    assert "Use rows[i] and [bold] but never [/end]" in cli("recall", "rows").out


def test_wrong_options_are_refused_by_name(cli, aria):
    for options, named in (
        (["--in", "note"], "note"),
        (["--since", "whenever"], "whenever"),
        (["-k", "0"], "0"),
    ):
        refused = cli("recall", "bike", *options)
        assert refused.code == 2
        assert named in refused.err
    with pytest.raises(UsageError):
        aria.recall("bike", limit=0)


def test_a_very_long_question_is_searched_by_its_ends(aria):
    aria.remember("The spare key is under the blue pot")
    assert aria.recall("and so on. " * 100_000 + "Where is the spare key?")


def test_any_text_is_a_valid_question(aria):
    aria.remember("I write C++ at O'Neill's co-op")
    pieces = [
        "last",
        "since",
        "March",
        "9999",
        "0001-01-01",
        "31 December 2099",
        "ago",
        "999 years",
        "上周",
        '"',
        "\ud800",
        "\0",
    ]

    @given(st.lists(st.text(max_size=8) | st.sampled_from(pieces), max_size=6).map(" ".join))
    def ask(query):
        assert set(texts(aria.recall(query))) <= {"I write C++ at O'Neill's co-op"}

    ask()


def test_a_keyword_or_two_find_no_short_text_by_mere_shortness(aria, said):
    for text in ("My name is Dana", "Robert = Bob", "Bob is my climbing partner", "I drive a green Skoda"):
        aria.remember(text)
    said(
        "2026-03-01", "what's my name?", ("assistant", "Got it."), "where do I work?", "My bike needs brakes."
    )

    for query in ("plumber", "hello", "holiday", "tax return", "dentist", "mortgage", "landlord", "asdf"):
        assert aria.recall(query) == [], query
    assert texts(aria.recall("bike")) == ["My bike needs brakes."]
    assert texts(aria.recall("car")) == ["I drive a green Skoda"]


def test_an_earlier_asking_of_the_question_ranks_below_its_answer(aria, said):
    said("2026-03-03", "where do I live?")
    said("2026-01-03", "I moved to Lisbon last weekend.")
    assert aria.recall("where do I live?")[0].text == "I moved to Lisbon last weekend."


def test_a_question_about_the_user_puts_other_people_second(judge, aria):
    judge.reads("My sister", "relationship")
    aria.remember("My sister Ana lives in Porto")
    aria.remember("I moved to Lisbon")
    assert aria.recall("where do I live?")[0].text == "I moved to Lisbon"
    assert aria.recall("where does my sister live?")[0].text == "My sister Ana lives in Porto"


def test_a_long_hit_is_shown_at_the_words_that_were_asked_for(cli, said):
    said("2026-01-01", "and so on " * 500 + "the zebra escaped")
    shown = cli("recall", "zebra").out
    assert "the zebra escaped" in shown
    assert len(shown) < 600 < len(cli("recall", "zebra", "--full").out)
