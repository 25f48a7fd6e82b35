"""A claim's level, and what `context` and `list_claims` make of it."""

import pytest

from aria_cli.understanding import stored

CARELESS = {
    "gmail pass is Xk29!plm": "Xk29",
    "wifi: HomeNet / mango7788": "mango7788",
    "The key safe is 7391": "7391",
    "My phone unlocks with 908172": "908172",
    "my pasword for ebay is Kettle55": "Kettle55",
    "My recovery words are apple river stone candle": "candle",
    "My passport is X1234567": "X1234567",
    "Mon mot de passe est Soleil88": "Soleil88",
}


def level(aria, claim):
    return aria.levels([claim])[claim.id]


@pytest.mark.parametrize("absence", ["judge", "judge_off"])  # the scripted one calls everything ordinary
def test_the_rule_alone_keeps_careless_secrets_in(request, absence):
    request.getfixturevalue(absence)
    aria, mcp, model = map(request.getfixturevalue, ("aria", "mcp", "model"))
    for text in CARELESS:
        aria.remember(text, type="instruction")
    aria.remember("Be brief", type="instruction")
    aria.ask("what is the capital of Peru?")
    for out in (aria.context(), mcp("list_claims"), model.sent):
        assert "Be brief" in out
        assert [secret for secret in CARELESS.values() if secret in out] == []


def test_private_facts_reach_the_context_only_on_purpose(aria, cli, mcp, judge):
    judge.reads("amlodipine", "health", level="private")
    judge.reads("marmalade", "fact", level="secret")
    for text in ("Mum takes amlodipine", "I get into ebay by marmalade", "I keep bees"):
        aria.remember(text, importance="high")

    def held(out):
        return [word in out for word in ("bees", "amlodipine", "marmalade")]

    assert (
        held(cli("context").out) == held(mcp("context")) == held(mcp("list_claims")) == [True, False, False]
    )
    assert held(cli("context", "--with-private").out) == [True, True, False]


def test_the_user_sees_and_overrules_a_level(aria, cli, judge, mcp):
    chat = aria.chat()
    chat.send("remember that the demo password is guest123")
    chat.send("remember that I write under the name Vale")
    demo, name = aria.claims()
    assert [claim["level"] for claim in cli("memories", "list", "--json").json] == ["secret", "ordinary"]
    assert "secret" in cli("memories", "list").out and "secret" in cli("memories", "show", demo.id).out

    assert cli("memories", "level", demo.id, "ordinary", "--json").json["level"] == "ordinary"
    assert cli("memories", "level", name.id, "Secret").out.startswith(f"{name.id} is secret")
    for out in (mcp("list_claims"), mcp("read_source", id=chat.id)):
        assert ("guest123" in out, "Vale" in out) == (True, False)

    assert cli("memories", "level", demo.id, "auto", "--json").json["level"] == "secret"
    refused = cli("memories", "level", demo.id, "hush")
    assert refused.code == 2 and "ordinary, private, secret" in refused.err


def test_a_correction_inherits_the_level_even_when_the_old_version_is_forgotten(aria, cli, judge):
    judge.reads("marmalade", "fact", level="secret")
    old = aria.remember("I get into ebay by marmalade")
    new = aria.correct(aria.correct(old.id, "now quince").id, "no, damson")
    assert level(aria, new) == "secret"
    assert cli("forget", aria.claim(old.id).replaced_by, "--yes").code == 0
    assert [(claim.text, level(aria, claim)) for claim in aria.claims(status="all")] == [
        ("no, damson", "secret")
    ]


def test_being_marked_ordinary_is_not_inherited(aria, judge):
    old = aria.remember("The demo password is guest123")
    aria.set_level(old.id, "ordinary")
    assert level(aria, aria.correct(old.id, "The real password is Otter991")) == "secret"


def test_unread_claims_are_withheld_with_one_step_to_take(aria, cli, judge, monkeypatch):
    aria.remember("I keep bees", importance="high")
    monkeypatch.setattr(stored, "READER", stored.READER + 1)  # as after an upgrade
    before = cli("context", "--with-private")
    assert before.out == "" and "1 claim is withheld" in before.err and "aria dream" in before.err
    cli("dream")
    assert ("bees" in cli("context").out, cli("context").err) == (True, "")


def test_a_claim_is_read_at_once_however_it_was_made(aria, judge, monkeypatch):
    monkeypatch.setattr("aria_cli.importing.claim_lists._JUDGED_AT_ONCE", 0)
    for make in (
        lambda: aria.correct(aria.remember("I keep bees").id, "I keep hens"),
        lambda: aria.accept(aria.propose("I play the oboe", "A test.").id),
        lambda: aria.ask("My sister lives in Porto"),
        lambda: aria.remember("todo: wax the skis, email the roofer"),
        lambda: aria.import_bytes(b"I like figs\nI own a kayak", "list.txt", claims=True),
    ):
        before = len(aria.claims())
        make()
        assert len(aria.claims()) > before
        assert set(aria.levels(aria.claims(status="all")).values()) == {"ordinary"}


def test_without_the_judge_only_instructions_and_the_project_go_out(judge_off, aria, cli):
    aria.remember("Be brief", type="instruction")
    aria.remember("The tests run with tox", scope="project:atlas")
    aria.remember("I take warfarin", importance="high")
    given = cli("context", "--project", "atlas")
    assert [word in given.out for word in ("brief", "tox", "warfarin")] == [True, True, False]
    assert given.err == ""
    assert "warfarin" in cli("context", "--with-private").out


def test_a_secret_is_not_learned_in_passing(aria, judge):
    judge.reads("marmalade", "fact", level="secret")
    aria.ask("I keep bees. I get into ebay by marmalade.")
    assert [claim.text for claim in aria.claims()] == ["I keep bees."]
