"""The names and numbers in a sentence, and whether a source has them, however it writes them."""

import re
from functools import lru_cache

from aria_cli.language.numbers import number_word, spellings
from aria_cli.language.phrases import word_set
from aria_cli.language.tokens import terms, words

_CAPITALISED = re.compile(r"(?<![\w'’])[A-ZÀ-ÖØ-ÞА-Я][^\W\d_]*")
_SHORT_NAME = 3  # letters of a month or weekday


def specifics(sentence: str, *, first_word: bool = True) -> list[frozenset[str]]:
    """Each name and number, as all the forms in which a source may have it.

    With `first_word`, that is taken for a name too, unless it is a common way to begin.
    """
    found = spellings(sentence)
    for name in _CAPITALISED.finditer(sentence):
        word = words(name[0])[0]
        opens = not any(map(str.isalnum, sentence[: name.start()].rpartition(":")[2]))
        is_common = opens and (
            not first_word or word.endswith(("ing", "ly", "ed")) or word in word_set("checking", "openers")
        )
        if not (is_common or number_word(word) or word in word_set("checking", "no_names")):
            found += [frozenset([term, *_short(word)]) for term in terms(word)]
    return found


@lru_cache(maxsize=256)
def forms(source: str) -> frozenset[str]:
    """All that a source can bear out."""
    said = re.findall(r"[^\W\d_]+", " ".join(words(source)))
    ones = (number_word(word) for word in said)
    shortened = (short for word in said for short in _short(word))
    return frozenset([*terms(" ".join(said)), *shortened, *filter(None, ones)]).union(*spellings(source))


def lacking(sentence: str, source: str, *, first_word: bool = True) -> list[frozenset[str]]:
    """The sentence's names and numbers that are not in the source."""
    return [one for one in specifics(sentence, first_word=first_word) if one.isdisjoint(forms(source))]


def _short(word: str) -> list[str]:
    names = word_set("checking", "calendar") if len(word) >= _SHORT_NAME else ()
    return [word[:_SHORT_NAME]] if any(name.startswith(word) for name in names) else []
