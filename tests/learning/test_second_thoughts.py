"""Undoing a rejection, saying a suspended claim again, and correcting."""

import pytest

from aria_cli import Aria, AriaError

pytestmark = pytest.mark.usefixtures("judge")


def test_a_rejection_leaves_no_words_and_can_still_be_undone(home, clock, on_disk):
    with Aria.open(home, clock=clock) as aria:
        rejected = aria.reject(aria.propose("I keep quokkas", "A tool said so.", scope="project:zoo").id)
    assert not on_disk("quokka")
    with Aria.open(home, clock=clock) as aria:
        again = aria.undo_rejection(rejected)
        assert aria.proposals() == [again]
        assert (again.text, again.reason) == ("I keep quokkas", "A tool said so.")
        with pytest.raises(AriaError, match="no longer be undone"):
            aria.undo_rejection(rejected)
        assert aria.accept(again.id).scope == "project:zoo"


def test_undoing_a_rejection_does_not_bring_back_what_was_forgotten_since(aria):
    rejected = aria.reject(aria.propose("I keep quokkas", "A tool said so.").id)
    aria.forget(aria.plan_forget(aria.remember("I keep quokkas").id))
    with pytest.raises(AriaError, match="no longer be undone"):
        aria.undo_rejection(rejected)
    assert aria.proposals() == []


def test_saying_a_suspended_claim_again_tells_that_it_is_reactivated(aria, cli):
    claim = aria.remember("I keep bees")
    assert not aria.remember("I keep bees").reactivated
    aria.suspend(claim.id)
    assert cli("remember", "I keep bees").out.startswith(f"Reactivated {claim.id}")
    aria.suspend(claim.id)
    assert "in use again" in cli("ask", "remember that I keep bees").out
    assert aria.claim(claim.id).status == "active"


def test_correcting_to_the_same_words_changes_nothing(aria, cli):
    claim = aria.remember("I live in porto")
    history = aria.claim_history(claim.id)
    assert cli("memories", "correct", claim.id, " I live in porto ").out.startswith(f"Unchanged {claim.id}")
    assert aria.claim_history(claim.id) == history
    assert aria.correct(claim.id, "I live in Porto").id != claim.id


def test_a_correction_is_checked_against_the_other_claims(aria, judge):
    judge.bears("Porto", "Ghent", "replaces")
    home, bees = aria.remember("I live in Porto"), aria.remember("I keep bees")
    saved = aria.correct(bees.id, "I live in Ghent")
    assert [old.id for old in saved.replaced] == [bees.id, home.id]
    assert [claim.text for claim in aria.claims()] == ["I live in Ghent"]
