"""The word lists that rollups are chosen and checked by."""

from functools import cache

from aria_cli.language.phrases import LANGUAGES, table
from aria_cli.language.tokens import terms


@cache
def word_set(name: str) -> frozenset[str]:
    """One list, from every language."""
    return frozenset(
        word for language in LANGUAGES for word in table("rollups", language).get(name, "").split()
    )


@cache
def term_set(name: str) -> frozenset[str]:
    """One list as index terms, which match any form of its words."""
    return frozenset(terms(" ".join(word_set(name))))
