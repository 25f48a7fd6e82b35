"""What was asked for goes, in whole units, and nothing that merely resembles it."""

import json

import pytest

from aria_cli.claims import writing
from aria_cli.conversations import log
from aria_cli.language import units
from aria_cli.language.literal import Phrase
from aria_cli.store import links
from tests.support.files import held, write
from tests.support.logs import said, write_log

pytestmark = pytest.mark.usefixtures("judge")


def claims(aria):
    return [claim.text for claim in aria.claims(status="all")]


def tell(aria, text, *parts):
    """A message with a claim for each part. In "earlier … fragment", the fragment is what it quotes."""
    store, ids = aria._store, []
    with store.write():
        message = log.append(store, log.start(store), "user", text)
        for part in parts:
            key = writing.add(store, writing.Draft(part, "fact", "normal", "explicit", "global", store.now()))
            quoted = part.rpartition(" … ")[2]
            links.add(
                store, key, "quotes", [message.key], (text.index(quoted), text.index(quoted) + len(quoted))
            )
            ids.append(f"clm_{key}")
    return ids


@pytest.mark.parametrize(
    "texts",
    [
        ["I use C", "I use C++", "I use C#"],
        ["My dose is 1", "My dose is 1.5", "My dose is 15"],
        ["My blood type is A", "My blood type is A-", "My blood type is A+"],
        ["The rise was 50", "The rise was 50%", "The rise was -50"],
    ],
)
def test_signs_and_symbols_make_another_text(aria, texts):
    first = tell(aria, texts[0], texts[0])[0]
    for text in texts[1:]:
        tell(aria, text, text)
    aria.import_bytes("\n\n".join(f"{text}." for text in texts).encode(), "note.md")

    aria.forget(first)

    assert claims(aria) == sorted(said(aria), key=texts.index) == texts[1:]
    assert held(aria) == ["\n\n".join(f"{text}." for text in texts[1:])]


@pytest.mark.parametrize(
    ("words", "text", "matches"),
    [
        ("C", "I use C++ and C#", False),
        ("c++", "I use C++.", True),
        ("5", "1.5 mg at 5:30", False),
        ("200", "The lens is -200", False),
        ("4471", "It is tulip-4471.", True),
        ("4711", "4711,4712", True),
        ("cafe", "a cafe\u0301", False),
        ("Zorba", "zorba_1", True),
    ],
)
def test_words_are_whole_with_their_signs(words, text, matches):
    assert bool(Phrase(words).spans(text)) == matches


@pytest.mark.parametrize(("words", "spelling"), [("Jose", "José"), ("C", "C++"), ("200", "-200")])
def test_another_spelling_is_named_and_not_erased(cli, aria, words, spelling):
    aria.remember(f"My note says {spelling}.")
    result = cli("forget", words, "--yes")
    assert result.code == 0 and f"spellings stay: {spelling}." in result.err
    assert len(claims(aria)) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            "Name,Note,Phone\nAnna,Kind.,555-1\nZorba,Owes me 400. Gambles.,555-1234\nBen,Tall.,555-2\n",
        ),
        ("bare.csv", "Anna,Kind.,555-1\nZorba,Owes me 400. Gambles.,555-1234\nBen,Tall.,555-2\n"),
        ("a.md", "| Name | Note |\n|-|-|\n| Anna | Kind. |\n| Zorba | Owes 400. Gambles. |\n| Ben | Tall. |"),
        ("list.md", "- Anna. Kind.\n- Zorba. Owes 400.\n  Gambles.\n  - phone 555-1234\n- Ben. Tall."),
        ("a.html", "<ol><li>Anna. Kind.</li><li>Zorba. Owes 400. Gambles.</li><li>Ben. Tall.</li></ol>"),
    ],
)
def test_a_row_or_list_item_goes_whole_and_stays_out(aria, tmp_path, name, text):
    folder = write(tmp_path / "in", {name: text})
    aria.import_path(folder)
    lines = [line for line in held(aria)[0].split("\n") if "Anna" in line or "Ben" in line]

    aria.forget("Zorba")

    for _ in ("forgotten", "edited"):
        (left,) = held(aria)
        assert not any(word in left for word in ("Zorba", "400", "Gambles", "1234"))
        assert set(lines) <= set(left.split("\n"))
        write(folder, {name: text + "\n"})
        aria.sync()


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("One. Zorba left. Two.", "One. Two."),
        ("It rained; we stayed. Zorba left.", "It rained; we stayed."),
        ("One. Zorba left.\nTwo", "One.\nTwo"),
        ("One\nZorba left. Two", "One\nTwo"),
        ("One\n\nZorba left.\nTwo", "One\n\nTwo"),
        ("- a\n  - Zorba\n- b", "- a\n- b"),
        ("- a\n  - Zorba\n  - b", "- a\n  - b"),
    ],
)
def test_what_remains_never_joins_its_neighbour(text, left):
    assert units.cut(text, units.units_touching(text, Phrase("Zorba").spans(text))) == left


THREE = "I keep bees, I row on Sundays and my cat is Tom. Nice, no?"
PARTS = ("I keep bees", "I row on Sundays", "my cat is Tom")


@pytest.mark.parametrize(
    ("going", "word", "left"),
    [
        (0, "bees", "I row on Sundays and my cat is Tom. Nice, no?"),
        (1, "Sundays", "I keep bees and my cat is Tom. Nice, no?"),
        (2, "Tom", "I keep bees, I row on Sundays. Nice, no?"),
    ],
)
@pytest.mark.parametrize("by", ["id", "word"])
def test_one_claim_of_a_sentence_leaves_the_others_and_their_words(aria, by, going, word, left):
    ids = tell(aria, THREE, *PARTS)

    aria.forget(ids[going] if by == "id" else word)

    assert said(aria) == [left]
    assert claims(aria) == [part for part in PARTS if word not in part]
    for claim in aria.claims():  # their quotes have moved with the text
        aria.forget(claim.id)
    assert said(aria) == ["Nice, no?"]


def test_a_claim_from_a_fragment_takes_the_fragment_and_not_the_earlier_words(aria):
    text = "my sister Imogen is a nurse and lives in Leeds"
    parts = ("my sister Imogen is a nurse", "my sister Imogen … lives in Leeds")

    aria.forget(tell(aria, text, *parts)[1])
    assert said(aria) == claims(aria) == [parts[0]]

    tell(aria, text, *parts)
    aria.forget("Imogen")
    assert said(aria) == claims(aria) == []


@pytest.mark.parametrize(
    ("secret", "word", "reply"),
    [
        ("My cat is called Mimi and she is nice.", "Mimi", "Hold the red button 5 seconds. Have a nice day."),
        ("Mimi has 5 kittens and a red basket.", "Mimi", "Hold the red button 5 seconds."),
        ("I see Zorba on Monday.", "Zorba", "The engineer comes on Monday."),
        ("Meine Katze Mimi liegt auf der Heizung.", "Mimi", "Schalte die Heizung aus und wieder ein."),
    ],
)
def test_a_later_reply_that_shares_a_word_stays(aria, tmp_path, secret, word, reply):
    aria.import_path(write_log(tmp_path / "log.jsonl", secret, "I see.", "How do I reset the boiler?", reply))
    aria.forget(word)
    assert said(aria) == ["I see.", "How do I reset the boiler?", reply]


def test_a_later_reply_that_gives_the_sentence_away_goes(aria, tmp_path):
    lines = ["Zorba owes me 400 euros.", "I see.", "Can I afford a boiler?", "Once you get the 400 back."]
    aria.import_path(write_log(tmp_path / "log.jsonl", *lines))
    aria.forget("Zorba")
    assert said(aria) == lines[1:3]


def test_the_words_leave_a_logs_id_and_its_file_is_named(aria, tmp_path, on_disk):
    record = {"id": "zorba-1", "conversation": "c", "role": "user", "content": "The ferry was late."}
    aria.import_bytes(json.dumps(record).encode(), "chat.jsonl")
    assert aria.forget("Zorba")
    assert not on_disk("zorba") and said(aria) == ["The ferry was late."]

    aria.import_bytes(json.dumps(record | {"id": "2"}).encode(), "zorba.jsonl")
    assert "zorba.jsonl" in aria.plan_forget("Zorba").describe()


def test_what_came_to_hold_the_words_since_the_plan_goes_too(aria, on_disk):
    aria.remember("My locker code is quokka")
    plan = aria.plan_forget("quokka")
    late = aria.remember("A quokka bit me")
    aria.remember("I keep bees")

    assert late.id in [entry.id for entry in aria.forget(plan).entries]
    assert not on_disk("quokka") and claims(aria) == ["I keep bees"]
