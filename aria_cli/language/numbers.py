"""Whether two texts give the same numbers, however each writes them."""

import re
from collections import Counter

from aria_cli.language.date_patterns import meaning
from aria_cli.language.phrases import LANGUAGES

_NUMBER = re.compile(r"[-+]?\d+(?:[.,:]\d+)*|(?<=\w)(?:\+\+|#)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_TIME = re.compile(r"(?<![\d.,:])0?(\d\d?)(?::|\.(?=\d\d ?[ap]m))(?:00|(\d\d))(?![\d:])")


def same_numbers(first: str, second: str) -> bool:
    """Signs count, as do those of C++ and C#. "3" is "three", "10,000" is "10000", and "02:00" is "2"."""
    ours, theirs = _in_digits(first), _in_digits(second)
    return set(ours - theirs) <= _in_words(second) and set(theirs - ours) <= _in_words(first)


def wording(text: str) -> list[str]:
    """A text's words, numbers and symbols in order, without its quotation marks and commas."""
    return re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d]+|[^\w\s\"“”„,]", _plain(text).rstrip(".! "))


def _plain(text: str) -> str:
    return _TIME.sub(lambda time: ":".join(filter(None, time.groups())), _THOUSANDS.sub("", text.lower()))


def _in_digits(text: str) -> Counter[str]:
    return Counter(_NUMBER.findall(_plain(text)))


def _in_words(text: str) -> set[str]:
    words = re.findall(r"[^\W\d]+", text.lower())
    lists = [(language, name) for language in LANGUAGES for name in ("n", "ordinal")]
    return {meaning(language, name, word) for word in words for language, name in lists}
