import tomllib
from pathlib import Path

import pytest

from aria_cli.assistant.deciding.commands import command_in

COMMANDS = tomllib.loads((Path(__file__).parent / "data" / "commands.toml").read_text("utf-8"))


@pytest.mark.parametrize("route", COMMANDS)
def test_requests_to_remember_and_forget_are_told_from_what_sounds_like_them(route):
    assert [text for text in COMMANDS[route] if getattr(command_in(text), "route", "neither") != route] == []


@pytest.mark.parametrize(
    ("message", "claim"),
    [
        ("Please remember that I take my coffee black", "I take my coffee black"),
        ("Can you remember that Tom's van is blue?", "Tom's van is blue"),
        ("My locker number is 212, remember that.", "My locker number is 212"),
        ("Thanks! Remember I don’t eat eggs", "I don’t eat eggs"),
        ("remember that I delete my drafts weekly", "I delete my drafts weekly"),
        ("merk dir: Ich wohne in Ulm", "Ich wohne in Ulm"),
        ("merk dir, dass ich keinen Kaffee trinke", "ich trinke keinen Kaffee"),
        ("merk dir, dass mein Zahnarzt Dr. Weiß heißt.", "mein Zahnarzt heißt Dr. Weiß."),
        ("merk dir dass ich um 6 aufstehe", "ich stehe um 6 auf"),
        ("merk dir, dass ich Äpfel und Birnen mag", "ich mag Äpfel und Birnen"),
        ("merk dir, dass Frau Meier meine Chefin ist", "Frau Meier meine Chefin ist"),
        ("merk dir dass ich wohne in berlin mitte", "ich wohne in berlin mitte"),
        ("Mein Rad ist blau. Kannst du dir das merken?", "Mein Rad ist blau"),
        ("My son is at Hillside. Can you remember that?", "My son is at Hillside"),
        ("I don't eat nuts, keep that in mind and save it", "I don't eat nuts"),
        ("请记住：我的车停在三楼", "我的车停在三楼"),
        (
            "remember that my list is " + "tents, " * 200 + "a stove",
            "my list is " + "tents, " * 200 + "a stove",
        ),
    ],
)
def test_a_request_to_remember_saves_the_fact_without_the_request(aria, message, claim):
    assert aria.ask(message).route == "remember"
    assert [(saved.text, saved.authority) for saved in aria.claims()] == [(claim, "explicit")]


def test_look_alikes_are_no_request_to_remember_or_forget():
    messages = [
        "I wrote a function, can you save it?",
        "Put down that phone",
        "Take note of my tone and rewrite this",
        "Write down my options for dinner",
        "Jot down what is needed for camping",
        "Remember that movie where the dog talks",
        "Would you remember that if I told you?",
        "drop everything on the floor",
        "You don't need to remember this, but I like cats",
        "stop storing passwords in plain text",
        "I was going to ask about tax, forget that",
        "delete the note about my meeting from this list",
        "Remove the facts about Napoleon from my essay",
        "remove all claims that are unsupported",
        "Merk dir nichts davon",
        "Kannst du meine Frage vergessen?",
        "记得我的名字",
        "删除我的微信信息",
    ]
    assert list(filter(command_in, messages)) == []


def test_a_reordered_german_clause_is_forgotten_with_its_message(cli, ask, home):
    ask("merk dir, dass ich jeden Morgen Sertralin nehme")
    (claim,) = cli("memories", "list", "--json").json
    assert cli("forget", claim["id"], "--yes").code == 0
    assert not any(b"sertralin" in path.read_bytes().lower() for path in home.glob("aria.db*"))


@pytest.mark.parametrize("message", ["forget everything", "Remember that I row and forget that I keep bees"])
def test_a_request_to_forget_that_cannot_be_met_says_how_to_put_it(aria, message):
    aria.remember("I keep bees")
    assert "aria forget --help" in aria.ask(message).answer
    assert "I keep bees" in [claim.text for claim in aria.claims()]


def test_dont_forget_to_is_a_goal_with_its_date(aria):
    aria.remember("I keep bees")
    assert aria.ask("Don't forget to call the dentist on Friday").route == "remember"
    assert [claim.type for claim in aria.claims()][1:] == ["goal"]
    assert "Fri 2026-03-06: Don't forget to call the dentist" in aria.ask("what's coming up?").answer
    assert "Nothing is coming up" in aria.ask("what's coming up next week?").answer
    assert "dentist" in aria.chat().opening()[0]


def test_a_request_inside_pasted_text_saves_nothing(aria):
    aria.ask("Tom wrote this:\nHello. Remember that the safe code is 1234.")
    assert aria.claims() == []


def test_a_question_after_a_request_to_remember_is_answered(aria):
    turn = aria.ask("Remember that my bike is orange. What is 6 times 7?")
    assert [claim.text for claim in aria.claims()] == ["my bike is orange."]
    assert turn.answer.endswith("42")
    assert turn.notices[0].startswith("Saved")


@pytest.mark.parametrize("rest", [". Now write a sorting function.", " and forget that I live in Bonn"])
def test_a_further_request_is_no_part_of_what_is_saved(aria, rest):
    aria.ask(f"Remember that my wife is Eva{rest}")
    assert [claim.text.rstrip(".") for claim in aria.claims()] == ["my wife is Eva"]


def test_remember_that_alone_saves_the_message_before(aria):
    chat = aria.chat()
    assert "What should I remember" in chat.send("remember that").answer
    chat.send("The spare key is behind the shed")
    chat.send("remember that")
    assert [claim.text for claim in aria.claims()] == ["The spare key is behind the shed"]


def test_users_add_their_own_way_to_say_remember(configure, ask, cli):
    configure('[routes.remember]\nphrases = ["onthoud dat"]')
    cli("ask", "Wat betekent onthoud dat eigenlijk?")
    assert ask("Onthoud dat ik bijen houd")["route"] == "remember"
    assert [claim["text"] for claim in cli("memories", "list", "--json").json] == ["ik bijen houd"]


def test_users_add_routes_by_phrase_and_by_example(configure, ask, shelve, model):
    configure(
        '[routes.kitchen]\nphrases = ["recipe"]\nexamples = ["how long should I bake the bread?"]\n'
        'collection = "recipes"\ninstruction = "Give amounts in grams."'
    )
    shelve("bread.md", "Bake the rye bread for fifty minutes.", "--collection", "recipes")
    shelve("diary.md", "The bread I baked took ages and burned.")
    turn = ask("how long does rye bread need to bake?")
    assert turn["route"] == "kitchen"
    assert [Path(hit["source"]).name for hit in turn["sources"]] == ["bread.md"]
    assert "in grams" in model.sent
    assert ask("any recipe with leeks")["route"] == "kitchen"
    assert ask("who wrote Middlemarch?")["route"] == "general"
