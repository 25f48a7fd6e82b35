"""A checksum that finds some words again, and is too weak to tell which they were.

It holds their number, their length and six bits. One in 64 of all words of that length has the same.
"""

import re
from zlib import crc32

from aria_cli.language.disclosure import key_word
from aria_cli.language.tokens import SPACED_LETTER, UNSPACED, fold

_BITS = 6
_LENGTH_BITS = 20


def of_words(text: str) -> int | None:
    """None if the text has no letter or digit."""
    tokens = _tokens(text)
    return _checksum(tokens) if tokens else None


def of_key_word(text: str) -> int | None:
    """Of the word that a rewording of the text is most likely to keep."""
    return of_words(key_word(text) or "")


def matches(checksum: int, text: str) -> set[str]:
    """The words, or runs of words, in a text that have this checksum."""
    tokens, count = _tokens(text), checksum >> (_BITS + _LENGTH_BITS)
    runs = (tokens[at : at + count] for at in range(len(tokens) - count + 1))
    return {" ".join(run) for run in runs if _checksum(run) == checksum}


def _tokens(text: str) -> list[str]:
    return re.findall(f"[{UNSPACED}]|{SPACED_LETTER}+", fold(text))


def _checksum(tokens: list[str]) -> int:
    joined = " ".join(tokens)
    shape = len(tokens) << _LENGTH_BITS | len(joined)
    return shape << _BITS | crc32(joined.encode(errors="replace")) % (1 << _BITS)
