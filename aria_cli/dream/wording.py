"""The word lists that rollups are chosen and checked by."""

from functools import cache

from aria_cli.language import phrases
from aria_cli.language.tokens import terms


def word_set(name: str) -> frozenset[str]:
    """One list, from every language."""
    return phrases.word_set("rollups", name)


@cache
def term_set(name: str) -> frozenset[str]:
    """One list as index terms, which match any form of its words."""
    return frozenset(terms(" ".join(word_set(name))))
