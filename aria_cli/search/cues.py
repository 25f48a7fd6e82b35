"""The phrases by which a question or a text shows what kind it is: the `questions` tables."""

import re
from functools import cache

from aria_cli.language.phrases import table, word_set


@cache
def cue(name: str) -> re.Pattern[str]:
    """Finds any of the phrases listed under this name, in lower-case text."""
    spaced = "|".join(p for language in ("en", "de") for p in table("questions", language).get(name, ()))
    return re.compile("|".join([rf"\b(?:{spaced})\b", *table("questions", "zh").get(name, ())]))


def vague_words() -> frozenset[str]:
    """The words that add no subject to a question about a date."""
    return word_set("questions", "vague")
