"""Finds what the user states about themselves in a message, by rules."""

from aria_cli.language.sentences import sentences
from aria_cli.learning.classifying import classify, holds_credential
from aria_cli.learning.outcomes import Candidate


def extract(text: str) -> list[Candidate]:
    """The lasting facts in the text, each in the user's own words."""
    return [
        Candidate(one, *classify(one), 0.9)
        for one in sentences(text)
        if one.startswith(("I ", "I'm ", "My ")) and not one.endswith("?") and not holds_credential(one)
        if classify(one) != ("fact", "medium")
    ]


def own_statements(text: str) -> list[str]:
    """What the user asserts about themselves, lasting or not."""
    return [one for one in sentences(text) if one.startswith(("I ", "I'm ", "My ")) and not one.endswith("?")]
