"""What the judge may and may not propose from a store of format 1."""

import shutil
from contextlib import closing

import apsw
import pytest

from aria_cli import Aria
from tests.support.formats import FOLDER, LAST_DAY


@pytest.fixture(autouse=True)
def verdicts(judge):
    judge.bears("I live in Berlin", "I moved to Lisbon", "replaces")


@pytest.fixture
def upgraded(home):
    """Opens the released store, after these statements have changed it as the old release would have."""

    def open_after(statements):
        home.mkdir()
        shutil.copyfile(FOLDER / "1.db", home / "aria.db")
        with closing(apsw.Connection(str(home / "aria.db"))) as db:
            db.execute(f"PRAGMA foreign_keys = ON; {statements}")
        return Aria.open(home, clock=lambda: LAST_DAY)

    return open_after


def proposed(aria):
    aria.dream()
    return [(proposal.action, proposal.text) for proposal in aria.proposals()]


def test_what_was_rejected_is_not_proposed_again(upgraded):
    rejection = "DELETE FROM items WHERE kind = 'proposal'; INSERT INTO markers VALUES (randomblob(16))"
    with upgraded(rejection) as aria:
        assert "I play the oboe." not in [text for _, text in proposed(aria)]


def test_what_waited_is_not_proposed_twice(upgraded):
    with upgraded("DELETE FROM markers") as aria:
        assert proposed(aria).count(("save", "I play the oboe.")) == 1


def test_a_change_that_was_missed_is_proposed(upgraded):
    with upgraded(
        "DELETE FROM claim_events WHERE event = 'replaced'; DELETE FROM links WHERE relation = 'replaces'"
    ) as aria:
        assert ("replace", "I live in Berlin") in proposed(aria)


def test_a_replacement_that_was_undone_is_not_proposed(upgraded):
    with upgraded("UPDATE claim_events SET event = 'was replaced' WHERE event = 'replaced'") as aria:
        assert ("replace", "I live in Berlin") not in proposed(aria)
