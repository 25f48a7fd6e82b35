"""The rules against model-labelled cases. No true memory may be lost; other misses are listed by name."""

import tomllib
from datetime import date
from pathlib import Path

import pytest

from aria_cli.learning.comparing import compare, topics
from aria_cli.learning.extraction import extract
from aria_cli.learning.validity import window

DATA = Path(__file__).with_name("data")


def lines(prefix, name):
    tables = (
        tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(DATA.glob(f"{prefix}-*.toml"))
    )
    return [line for table in tables for line in table[name].splitlines()]


def pairs(name):
    return [line.split(" -> ") for line in lines("updates", name)]


def test_statements_that_can_both_be_true_are_both_kept():
    assert [pair for pair in pairs("kept") if compare(*pair) in ("same", "replaces")] == []


@pytest.mark.parametrize(
    ("name", "verdict", "share"), [("replaced", "replaces", 0.92), ("merged", "same", 0.9)]
)
def test_changes_and_repeats_are_recognised(name, verdict, share):
    missed = [pair for pair in pairs(name) if compare(*pair) != verdict]
    assert len(missed) <= (1 - share) * len(pairs(name)), missed


def test_a_change_shares_a_topic_with_what_it_replaces():
    replacing = [(old, new) for old, new in pairs("replaced") if compare(old, new) == "replaces"]
    assert replacing
    assert [(old, new) for old, new in replacing if not set(topics(old)) & set(topics(new))] == []


def test_lasting_facts_are_caught_in_the_users_own_words():
    found = {text: extract(text) for text in lines("messages", "lasting")}
    missed = [text for text, candidates in found.items() if not candidates]
    assert len(missed) <= 0.05 * len(found), missed
    assert all(candidate.text in text for text, candidates in found.items() for candidate in candidates)


def test_passing_remarks_are_never_saved_and_seldom_noted():
    texts = lines("messages", "passing")
    noted = [candidate for text in texts for candidate in extract(text)]
    assert [candidate.text for candidate in noted if candidate.confidence >= 0.8] == []
    assert len(noted) <= 0.02 * len(texts), noted


def test_validity_windows():
    cases = [line.split(" | ") for line in lines("windows", "cases")]
    found = [[text, *(str(day or "-") for day in window(text, date(2026, 3, 4))[:2])] for text, _, _ in cases]
    assert found == cases
