"""Slips of the finger."""

from os.path import commonprefix
from string import ascii_lowercase

_WRONG_LETTER_FROM = 7


def one_slip_apart(first: str, second: str) -> bool:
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


def slips(word: str) -> list[str]:
    """What the word may have been meant to be. In a short one, a wrong letter often makes another word."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]  # the first letter is seldom wrong
    found = [left + right[1:] for left, right in cuts if right]
    found += [left + right[1] + right[0] + right[2:] for left, right in cuts if len(right) > 1]
    found += [left + letter + right for left, right in cuts for letter in ascii_lowercase]
    if len(word) >= _WRONG_LETTER_FROM:
        found += [left + letter + right[1:] for left, right in cuts if right for letter in ascii_lowercase]
    return found
