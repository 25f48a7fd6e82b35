import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aria_cli import Aria
from tests.support.exports import line, write_log


@pytest.fixture
def elsewhere(aria, tmp_path, clock):
    """Brings in a claim from another store, so that `remember` never compared it with those here."""

    def call(text):
        clock.advance(days=1)
        with Aria.open(tmp_path / text, clock=clock) as other:
            other.remember(text)
            aria.import_path(other.export(tmp_path / "other.jsonl").path)

    return call


@pytest.mark.parametrize(
    ("old", "new", "action"),
    [
        ("I keep bees", "I keep bees.", "merge"),
        ("I am afraid of spiders", "I have a fear of spiders", "merge"),
        ("I live in Porto", "I live in Ghent", "replace"),
        ("I eat shellfish", "I do not eat shellfish", "replace"),
    ],
)
def test_duplicates_and_contradictions_are_proposed_and_settled_by_review(
    aria, judge, elsewhere, old, new, action
):
    judge.bears(old, new, "repeats" if action == "merge" else "replaces")
    aria.remember(old)
    elsewhere(new)

    assert (aria.dream().proposals, aria.dream().proposals) == (1, 0)
    [proposal] = aria.proposals()
    assert (proposal.action, proposal.text, len(aria.claims())) == (action, old, 2)
    assert new in proposal.reason

    aria.accept(proposal.id)
    assert [claim.text for claim in aria.claims()] == [new]


def test_facts_with_other_numbers_are_never_called_duplicates(aria, judge, elsewhere):
    judge.bears("locker", "locker", "repeats")
    aria.remember("The code of locker 12 is on the fridge")
    elsewhere("The code of locker 21 is on the fridge")
    aria.dream()

    assert "merge" not in [proposal.action for proposal in aria.proposals()]


def test_a_replacement_that_the_user_undid_is_not_proposed(aria, judge):
    judge.bears("Porto", "Ghent", "replaces")
    porto = aria.remember("I live in Porto")
    aria.remember("I moved to Ghent and live there now")
    aria.reactivate(porto.id)

    assert aria.dream().proposals == 0


def test_what_is_said_again_and_again_is_proposed_with_its_evidence_once(aria, judge, say):
    judge.reads("My knee", "passing")
    judge.reads("a question", "talk")
    habit = "My knee clicked on the stairs."
    for day in ("2026-02-02", "2026-02-11"):
        say(day, habit, "I have a question.", "Is my bus late?")
    assert aria.dream().proposals == 0

    say("2026-02-20", habit, "I have a question.", "Is my bus late?")
    aria.dream()
    [proposal] = aria.proposals()
    assert (proposal.text, len(proposal.evidence), aria.claims()) == (habit, 3, [])

    aria.reject(proposal.id)
    say("2026-02-25", habit)
    assert aria.dream().proposals == 0


def test_a_goal_gone_quiet_is_proposed_for_a_pause_but_not_one_in_use_or_still_ahead(aria, say, clock):
    for goal in (
        "I want to learn Dutch",
        "I want to run a marathon",
        "I want to file the permit on 2026-09-01",
    ):
        aria.remember(goal, type="goal")
    clock.advance(days=59)
    assert aria.dream().proposals == 0

    say("2026-04-20", "Which shoes suit a marathon?")
    clock.advance(days=2)
    aria.dream()

    assert [(p.action, p.text) for p in aria.proposals()] == [("pause", "I want to learn Dutch")]
    assert len(aria.claims()) == 3


def test_no_task_is_proposed_for_a_pause(aria, clock):
    aria.add_tasks("water the ferns every monday")
    aria.add_tasks("renew the passport")
    clock.advance(days=90)
    assert aria.dream().proposals == 0


def test_a_forgotten_fact_comes_back_by_no_dream_reindex_or_import(aria, say, on_disk):
    def steps():
        for day in ("2026-01-06", "2026-01-13", "2026-01-20"):
            say(day, "I am allergic to kiwi", "The shed needs paint.")
        aria.dream(monthly=True)
        aria.reindex()

    steps()
    aria.forget(aria.plan_forget(aria.accept(aria.proposals()[0].id).id))
    steps()

    assert not on_disk("kiwi")
    assert aria.remember("I am allergic to kiwi").status == "active"


FACTS = st.sampled_from(
    [
        "I live in Porto",
        "I live in Ghent",
        "I am allergic to kiwi",
        "I eat shellfish",
        "I do not eat shellfish",
        "My goal is to learn Dutch",
        "I am in Oslo until Friday",
    ]
)
STEPS = st.tuples(st.sampled_from(["remember", "say", "accept", "suspend", "wait", "dream"]), FACTS)


@settings(max_examples=12)
@given(
    steps=st.lists(STEPS, min_size=4, max_size=12), monthly=st.booleans(), retention=st.sampled_from([0, 1])
)
def test_no_dream_changes_a_claim_or_a_pinned_note(clock, judge, steps, monthly, retention):
    judge.reads("My goal", "goal")
    for subject in ("I live in", "shellfish"):
        judge.bears(subject, subject, "replaces")
    with tempfile.TemporaryDirectory() as name:
        (notes := Path(name, "notes")).mkdir()
        (note := notes / "facts.md").write_text("# Home\n\nI live in Lyon. I eat shellfish.\n")
        Path(name, "config.toml").write_text(f"[retention]\nmessage_days = {retention}\n")
        with Aria.open(name, clock=clock) as aria:
            aria.import_path(notes, pin=True)

            def state():
                claims = [(claim, aria.claim_history(claim.id)) for claim in aria.claims(status="all")]
                return claims, [aria.document(d.id) for d in aria.documents()], note.read_bytes()

            for step, fact in [*steps, ("wait", ""), ("dream", "")]:
                if step == "remember":
                    aria.remember(fact)
                elif step == "say":
                    aria.import_path(
                        write_log(Path(name, "log.jsonl"), [line(fact, time=clock().isoformat())])
                    )
                elif step == "accept" and aria.proposals():
                    aria.accept(aria.proposals()[0].id)
                elif step == "suspend" and aria.claims():
                    aria.suspend(aria.claims()[0].id)
                elif step == "wait":
                    clock.advance(days=70)
                elif step == "dream":
                    before = state()
                    aria.dream(weekly=True, monthly=monthly)
                    assert state() == before
