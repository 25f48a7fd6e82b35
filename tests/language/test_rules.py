"""The one matcher of the phrase tables."""

import re

import pytest

from aria_cli.language import rules
from aria_cli.language.phrases import LANGUAGES, table


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("the EARLIEST?", "EARLIEST"),
        ("unearliest", None),
        ("earliesté", None),
        ("一些earliest吧", "earliest"),
    ],
)
def test_a_rule_matches_whole_words_in_any_case(text, found):
    match = rules.find("questions", "oldest", text)
    assert (match and match[0]) == found


def test_a_rule_fails_where_its_exception_matches():
    assert rules.find("commands", "store_fact", "save this for later")
    assert not rules.find("commands", "store_fact", "do not save this for later")


def test_what_follows_a_preamble_is_not_enough():
    assert rules.find("commands", "remember", "ok, could you please remember that I ski")["it"] == "I ski"
    assert not rules.find("commands", "remember", "they told her to remember that I ski")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reference_in_the_commands_names_a_piece(language):
    commands = table("commands", language)
    assert set(re.findall(r"\{([a-z_]+)\}", str(commands))) <= commands["pieces"].keys()
