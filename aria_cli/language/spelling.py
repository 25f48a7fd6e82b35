"""Typo correction."""

import re
from collections.abc import Callable
from os.path import commonprefix
from string import ascii_lowercase

_WRONG_LETTER_FROM = 7
_LONG_WORD = re.compile(r"\b[a-zäöüß]{5,}\b", re.IGNORECASE)


def one_edit_apart(first: str, second: str) -> bool:
    """Whether the words differ by one letter that is missing, wrong or swapped with its neighbour."""
    if first == second or abs(len(first) - len(second)) > 1:
        return False
    at = len(commonprefix([first, second]))  # noqa: RUF071
    ours, theirs = first[at:], second[at:]
    return (
        ours[1:] in (theirs, theirs[1:])
        or ours == theirs[1:]
        or (ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:])
    )


def corrections(word: str) -> list[str]:
    """What the word may have been meant to be. In a short one, a wrong letter often makes another word."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]  # the first letter is seldom wrong
    found = [left + right[1:] for left, right in cuts if right]
    found += [left + right[1] + right[0] + right[2:] for left, right in cuts if len(right) > 1]
    found += [left + letter + right for left, right in cuts for letter in ascii_lowercase]
    if len(word) >= _WRONG_LETTER_FROM:
        found += [left + letter + right[1:] for left, right in cuts if right for letter in ascii_lowercase]
    return found


def mended(text: str, sources: list[str], is_word: Callable[[str], bool]) -> str:
    """The text, with each word that is none but is one edit from a word of the sources replaced by that."""
    known = sorted({word for source in sources for word in _LONG_WORD.findall(source.lower())})

    def meant(found: re.Match[str]) -> str:
        word = found[0].lower()
        if word in known or is_word(word):
            return found[0]
        # Another ending makes another form of the word, not a typo.
        alike = (
            other
            for other in known
            if one_edit_apart(word, other) and word[:-1] not in (other, other[:-1]) and word != other[:-1]
        )
        return next(alike, found[0])

    return _LONG_WORD.sub(meant, text)
