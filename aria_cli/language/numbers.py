"""Whether two texts give the same numbers, however each writes them."""

import re
from collections import Counter

from aria_cli.language.date_patterns import meaning
from aria_cli.language.phrases import LANGUAGES

_NUMBER = re.compile(r"[-+]?\d+(?:[.,:]\d+)*|(?<=\w)(?:\+\+|#)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_TIME = re.compile(r"(?<![\d.,:])0?(\d\d?)(?::|\.(?=\d\d ?[ap]m))(?:00|(\d\d))(?![\d:])")
_WITH_SUFFIX = re.compile(r"(\d+(?:[.,:]\d+)*)( ?p\.?m\b|k\b)?")
_MOST_DIGITS = 100


def same_numbers(first: str, second: str) -> bool:
    """Signs count, as do those of C++ and C#. "3" is "three", "10,000" is "10000", and "02:00" is "2"."""
    ours, theirs = _in_digits(first), _in_digits(second)
    if ours == theirs and _frame(first) == _frame(second):  # in the same words, each must keep its place
        return wording(first) == wording(second)
    return set(ours - theirs) <= _in_words(second) and set(theirs - ours) <= _in_words(first)


def spellings(text: str) -> list[frozenset[str]]:
    """Each number as the values that it may stand for: "2pm" is 2 or 14, and "52k" 52 or 52000."""
    found = []
    for digits, suffix in _WITH_SUFFIX.findall(_plain(text)):
        for number in [digits] if len(re.findall(r"\D", digits)) < 2 else re.split(r"\D", digits):
            whole, _, part = re.sub(r"\D", ".", number).partition(".")
            values = [(int(whole[:_MOST_DIGITS]), part.rstrip("0"))]
            if suffix.strip().startswith("p"):
                values.append((values[0][0] % 12 + 12, values[0][1]))
            elif suffix:
                values.append((int(whole[:_MOST_DIGITS] + part[:3].ljust(3, "0")), ""))
            found.append(frozenset(f"{units}.{part}".rstrip(".") for units, part in values))
    in_words = (number_word(word) for word in re.findall(r"[^\W\d]+", text.lower()))
    return found + [frozenset([value]) for value in in_words if value and value != "1"]  # "a", "the one"


def number_word(word: str) -> str | None:
    """The digits for a word such as "three" or "third"."""
    return next((value for value in _in_words(word) if value.isdigit()), None)


def wording(text: str) -> list[str]:
    """A text's words, numbers and symbols in order, without its quotation marks and commas."""
    return re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d]+|[^\w\s\"“”„,]", _plain(text).rstrip(".! "))


def _plain(text: str) -> str:
    return _TIME.sub(lambda time: ":".join(filter(None, time.groups())), _THOUSANDS.sub("", text.lower()))


def _frame(text: str) -> list[str]:
    return wording(_NUMBER.sub("0", _plain(text)))


def _in_digits(text: str) -> Counter[str]:
    return Counter(_NUMBER.findall(_plain(text)))


def _in_words(text: str) -> set[str]:
    words = re.findall(r"[^\W\d]+", text.lower())
    lists = [(language, name) for language in LANGUAGES for name in ("n", "ordinal")]
    return {meaning(language, name, word) for word in words for language, name in lists}
