"""A dream proposes to undo what earlier formats did to events. Nothing changes unasked."""

from datetime import date

import pytest


@pytest.fixture
def upgraded(aria, clock, judge):
    """Makes the claims as format 2 left them, and then gives a judge that knows events."""

    def upgrade(*events):
        aria._store.run("UPDATE claims SET sorted = 0")
        aria._store.run("DELETE FROM readings")
        judge.__init__()
        for words in events:
            judge.reads(words, "event")

    return upgrade


def statuses(aria):
    return [(claim.text, claim.status) for claim in aria.claims(status="all")]


def test_a_replaced_event_comes_back_when_the_user_agrees(aria, clock, judge, upgraded):
    judge.bears("filled up", "filling", "replaces")
    judge.bears("Berlin", "Lisbon", "replaces")
    for text in (
        "filled up the car, £62.40",
        "had the filling done, £73.50",
        "I live in Berlin",
        "I live in Lisbon",
    ):
        aria.remember(text)
    upgraded("filled up", "filling")
    before = statuses(aria)

    assert aria.dream(dry_run=True).proposals == aria.dream().proposals == 1
    assert statuses(aria) == before
    aria.accept(aria.proposals()[0].id)

    assert [claim.text for claim in aria.claims(type="event")] == [text for text, _ in before[:2]]
    assert aria.dream().proposals == 0


def test_a_total_has_a_wrongly_replaced_event_until_the_user_says_that_it_was_replaced(aria, judge, upgraded):
    judge.bears("£62", "£40", "replaces")
    aria.remember("fuel £62")
    aria.remember("fuel £40")
    upgraded("fuel")
    judge.reads("spent on fuel", "ask", operation="total")
    judge.accepts("spent on fuel", "fuel £")

    def total():
        return aria.ask("what have I spent on fuel?").answer.splitlines()[0]

    assert total() == "£102 in all."
    aria.dream()
    assert total() == "£102 in all."
    aria.reject(aria.proposals()[0].id)
    assert total() == "£40 in all."


def test_an_event_that_was_corrected_stays_replaced(aria, judge, upgraded):
    aria.correct(aria.remember("ran 5k").id, "ran 6k")
    upgraded("ran")
    assert aria.dream().proposals == 0


def test_merged_events_are_parted_by_their_days(aria, clock, judge, upgraded):
    aria.chat().send("ran 6k")
    clock.advance(days=7)
    aria.chat().send("ran 6k")
    clock.advance(days=7)
    aria.remember("ran 6k")
    upgraded("ran")
    aria.dream()
    (proposal,) = aria.proposals()
    assert len(aria.claims()) == 1

    aria.accept(proposal.id)

    assert [claim.day for claim in aria.claims()] == [date(2026, 3, day) for day in (4, 11, 18)]
    assert len({claim.source for claim in aria.claims()}) == 3
    assert aria.dream().proposals == 0


def test_wrongly_borrowed_words_are_dropped_and_the_change_is_offered(aria, judge, upgraded):
    aria.remember("mum takes 5mg amlodipine")
    aria.remember("first tooth … mum's gone up to 10mg")
    aria.remember("shed padlock … no wait 2209")
    upgraded()
    judge.borrows("no wait", "shed padlock")
    aria.dream()
    (proposal,) = aria.proposals()
    judge.bears("5mg", "10mg", "replaces")

    saved = aria.accept(proposal.id)

    assert saved.text == "mum's gone up to 10mg"
    assert [offer.text for offer in saved.offers] == ["mum takes 5mg amlodipine"]
