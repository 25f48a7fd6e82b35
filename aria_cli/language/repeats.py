"""Whether one text holds or repeats another."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from aria_cli.language.sentences import sentences
from aria_cli.language.tokens import UNSPACED, terms

_REPEATED_SHARE = 0.6
_LETTER = rf"[^\W_{UNSPACED}]"


def literal_pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds any of the phrases as whole words, whatever their case, spacing or kind of apostrophe."""
    options = set()
    for phrase in phrases:
        for form in {unicodedata.normalize(name, phrase.strip()) for name in ("NFC", "NFD")} - {""}:
            body = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in form.split())
            before = f"(?<!{_LETTER})" if re.match(_LETTER, form[0]) else ""
            after = f"(?!{_LETTER})" if re.match(_LETTER, form[-1]) else ""
            options.add(before + body + after)
    return re.compile("|".join(sorted(options, key=len, reverse=True)) or "(?!)", re.IGNORECASE)


class Gist(NamedTuple):
    """A sentence's terms, and those that give it away on their own: names, numbers and its last word."""

    terms: frozenset[str]
    telling: frozenset[str]


def gists(text: str) -> list[Gist]:
    """The gist of each sentence that has one."""
    found = []
    for sentence in sentences(text):
        if all_terms := terms(sentence):
            marked = [w for w in sentence.split()[1:] if w[0].isupper() or any(map(str.isdigit, w))]
            found.append(Gist(frozenset(all_terms), frozenset([*terms(" ".join(marked)), all_terms[-1]])))
    return found


def repeats(reply: str, question: str, facts: Iterable[Gist]) -> bool:
    """Whether a reply gives away one of the facts, beyond echoing the question it answers."""
    asked = set(terms(question))
    said = [set(terms(sentence)) for sentence in sentences(reply)]
    for fact in facts:
        for sentence in said:
            shared = fact.terms & sentence
            if (new := shared - asked) and (
                new & fact.telling or len(shared) >= _REPEATED_SHARE * len(fact.terms)
            ):
                return True
    return False
