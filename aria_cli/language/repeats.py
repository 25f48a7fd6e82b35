"""Whether one text holds or repeats another."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from aria_cli.language.phrases import listed
from aria_cli.language.sentences import sentences
from aria_cli.language.tokens import UNSPACED, terms

_REPEATED_SHARE = 0.6
_SAYING_SHARE = 1 / 3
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
    """A sentence's terms; those that say something; and those that give it away even alone."""

    terms: frozenset[str]
    saying: frozenset[str]
    telling: frozenset[str]


def gists(text: str) -> list[Gist]:
    """The gist of each sentence that has one."""
    found = []
    for sentence in sentences(text):
        if all_terms := terms(sentence):
            saying = [term for term in all_terms if term not in _frame()] or all_terms
            marked = [w for w in sentence.split()[1:] if w[0].isupper() or any(map(str.isdigit, w))]
            telling = {*terms(" ".join(marked)), saying[-1]} & {*saying}
            found.append(Gist(frozenset(all_terms), frozenset(saying), frozenset(telling)))
    return found


def repeats(reply: str, question: str, facts: Iterable[Gist]) -> bool:
    """Whether a reply gives away one of the facts, beyond echoing the question it answers.

    "Porto is on the coast" only echoes a question about Porto. "Since you live in Porto" does more.
    """
    asked = set(terms(question))
    said = [(set(terms(s)), bool(_addresses_user().search(s))) for s in sentences(reply)]
    return any(
        _gives_away(sentence, asked, fact) or (to_user and fact.saying <= sentence)
        for fact in facts
        for sentence, to_user in said
    )


def restates(sentence: str, fact: Gist) -> bool:
    """Whether a sentence says all that the fact says, in mostly its words."""
    shared = fact.terms & set(terms(sentence))
    return fact.saying <= shared and len(shared) >= max(2, _REPEATED_SHARE * len(fact.terms))


def _gives_away(sentence: set[str], asked: set[str], fact: Gist) -> bool:
    new = (sentence - asked) & fact.saying
    size = sum(0.5 if re.match(f"[{UNSPACED}]", term) else 1 for term in fact.saying)  # pairs overlap
    return bool(new) and (
        bool(new & fact.telling)
        or len(new) >= _SAYING_SHARE * size
        or len(sentence & fact.terms) >= _REPEATED_SHARE * len(fact.terms)
    )


@cache
def _frame() -> frozenset[str]:
    return frozenset(term for words in listed("repeats", "frame") for term in terms(words))


@cache
def _addresses_user() -> re.Pattern[str]:
    return literal_pattern(listed("repeats", "you"))


def telling_word(text: str) -> str | None:
    """The word, as it is written, that a search for the rest of a fact would best use."""
    telling = {term for gist in gists(text) for term in gist.telling}
    found = [word for word in re.findall(f"{_LETTER}{{3,}}", text) if telling.intersection(terms(word))]
    return found[-1] if found else None
