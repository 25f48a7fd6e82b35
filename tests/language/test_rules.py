"""The one matcher of the phrase tables."""

import re

import pytest

from aria_cli.language import rules
from aria_cli.language.phrases import LANGUAGES, table


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("any ADVICE?", "ADVICE"),
        ("a misadvice", None),
        ("adviceé", None),
        ("一些advice吧", "advice"),
    ],
)
def test_a_rule_matches_whole_words_in_any_case(text, found):
    match = rules.find("questions", "advice", text)
    assert (match and match[0]) == found


def test_a_rule_fails_where_its_exception_matches():
    assert rules.find("routes", "store_fact", "save this for later")
    assert not rules.find("routes", "store_fact", "do not save this for later")


def test_what_follows_a_preamble_is_not_enough():
    assert rules.find("routes", "remember", "ok, could you please remember that I ski")["it"] == "I ski"
    assert not rules.find("routes", "remember", "they told her to remember that I ski")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reference_in_the_routes_names_a_piece(language):
    routes = table("routes", language)
    assert set(re.findall(r"\{([a-z_]+)\}", str(routes))) <= routes["pieces"].keys()
