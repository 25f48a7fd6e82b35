import json
import threading

import pytest

from aria_cli import Aria
from tests.support.model_server import CUT

SAID = [
    "I bought a kiln in Bruges for 900 euros.",
    "My sister Ana lives in Porto.",
    "I did not sign the lease.",
    "Should I become a beekeeper?",
]
QUOTED = "Tue 6 Jan: " + " ".join(SAID)
FAITHFUL = (
    "On Tuesday the user purchased a kiln in Bruges for 900 euros. They mentioned that their sister Ana "
    "lives in Porto, and didn't sign the lease. They also asked whether to become a beekeeper."
)


@pytest.fixture
def week(say):
    say("2026-01-06", *SAID)
    say("2026-01-06", "As a surgeon you must love sailing.", role="assistant")


def test_a_summary_that_the_users_words_support_is_kept(model, aria, week):
    model.reply = f"<think>Maybe {{a yacht}}.</think>{FAITHFUL}"
    aria.dream(weekly=True)

    [rollup] = aria.rollups()
    assert (rollup.text, rollup.model) == (FAITHFUL, "stub:latest")
    assert "surgeon" not in model.sent


@pytest.mark.parametrize(
    "reply",
    [
        "The user, a surgeon, bought a kiln in Bruges.",
        "The user bought a kiln in Ghent.",
        "The user bought a kiln in Porto.",
        "The user bought a kiln for 400 euros.",
        "The user sold a kiln in Bruges.",
        "The user signed the lease.",
        "The user did not buy a kiln in Bruges.",
        "The user became a beekeeper.",
        "Ana bought a kiln in Bruges.",
        "It was a busy week.",
        '{"summary": "The user bought a kiln in Bruges."}',
        "",
    ],
)
def test_one_that_they_do_not_gives_way_to_quotes_and_is_not_asked_for_again(model, aria, week, reply):
    model.reply = reply
    aria.dream(weekly=True)
    asked = len(model.requests)

    assert [(rollup.text, rollup.model) for rollup in aria.rollups()] == [(QUOTED, None)]
    assert (aria.dream(weekly=True).rollups, len(model.requests)) == (0, asked)


def test_one_invented_sentence_is_dropped_from_a_sound_summary(model, aria, week):
    model.reply = f"{FAITHFUL} They went sailing."
    aria.dream(weekly=True)

    assert aria.rollups()[0].text == FAITHFUL


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("Ola bought a kiln. On Wednesday Ines painted the shed. She fixed the gate.", True),
        ("Ines bought a kiln.", False),
        ("Ola bought a kiln. She painted the shed.", False),
        ("On Tuesday Ines painted the shed.", False),
    ],
)
def test_a_summary_must_get_speaker_and_day_right(model, aria, say, reply, kept):
    say("2026-01-06", "Hey Ines, I bought a kiln.", name="Ola")
    say("2026-01-07", "I painted the shed. I fixed the gate.", name="Ines")
    model.reply = reply
    aria.dream(weekly=True)

    assert (aria.rollups()[0].text == reply, bool(aria.rollups()[0].model)) == (kept, kept)


def test_a_model_that_fails_costs_no_rollup_and_is_tried_again(model, cli, aria, week):
    model.reply = ["The user bought", CUT]
    result = cli("dream", "--weekly")
    assert (result.code, aria.rollups()[0].text) == (0, QUOTED)
    assert "goes on without it" in result.err

    model.reply = FAITHFUL
    aria.dream(weekly=True)
    assert aria.rollups()[0].text == FAITHFUL


def test_a_model_added_later_writes_up_the_quoted_weeks(model, aria, week):
    installed, model.models = model.models, []
    aria.dream(weekly=True)
    model.models, model.reply = installed, FAITHFUL

    assert aria.dream(weekly=True).rollups == 1
    assert aria.rollups()[0].text == FAITHFUL


def test_the_light_pass_and_a_dry_run_call_no_model(model, aria, week):
    aria.dream()
    aria.dream(weekly=True, dry_run=True)

    assert model.requests == []


def test_writing_and_forgetting_go_on_while_the_model_thinks(model, aria, week, home, clock, on_disk):
    def meanwhile():
        with Aria.open(home, clock=clock) as other:
            other.remember("I keep bees")
            other.forget(other.plan_forget("Bruges"))
            seen.append(other.dream(weekly=True).skipped)

    def reply(_):
        if not seen:
            (thread := threading.Thread(target=meanwhile)).start()
            thread.join()
        return FAITHFUL

    seen = []
    model.reply = reply
    aria.dream(weekly=True)

    assert seen == [True]
    assert [claim.text for claim in aria.claims()] == ["I keep bees"]
    assert "Porto" in aria.rollups()[0].text and not on_disk("Bruges")


def facts(*texts):
    found = [
        {"quote": t, "text": t, "type": "fact", "importance": "medium", "confidence": 0.95} for t in texts
    ]
    return "<think>Is it {this}?</think>" + json.dumps({"facts": found})


def test_a_models_facts_are_proposed_only_if_the_user_said_them(model, judge, aria, say):
    judge.reads("foggy", "passing")
    aria.remember("I keep bees")
    for _ in range(3):
        say("2026-01-06", "Any ideas for the weekend?")
        say("2026-01-06", "You keep bees, and as a surgeon you must love sailing.", role="assistant")
    places = ("allotment", "meadow", "park", "ditch")
    say("2026-01-07", *(f"The {place} was so foggy, ugh." for place in places))
    assert aria.proposals() == []
    model.reply = facts("You keep bees", "as a surgeon", "love sailing", "The allotment was so foggy")

    assert aria.dream(weekly=True).proposals == 1
    assert "allotment" in aria.proposals()[0].text
    assert [claim.text for claim in aria.claims()] == ["I keep bees"]
    assert "surgeon" not in aria.rollups()[0].text


def test_a_real_small_model_invents_nothing_in_a_rollup(real_ollama, aria, week, home, clock):
    (home / "config.toml").write_text('[chat]\nmodel = "smollm2"\ntimeout = 300')
    with Aria.open(home, clock=clock) as configured:
        report = configured.dream(weekly=True)

    [rollup] = aria.rollups()
    assert report.model and report.rollups == 1
    assert "kiln" in rollup.text or "Porto" in rollup.text or "lease" in rollup.text
    assert "surgeon" not in rollup.text and aria.claims() == []
