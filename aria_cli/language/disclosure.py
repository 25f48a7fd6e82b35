"""Whether a reply gives a fact away, in the fact's words or nearly."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from aria_cli.language.guessing import language_of
from aria_cli.language.phrases import listed
from aria_cli.language.sentences import sentences
from aria_cli.language.tokens import SPACED_LETTER, UNSPACED, fold, terms, words

_RESTATED_SHARE = 0.6
_CODE_CHARS = 3  # a shorter number turns up anywhere
_RARE_CHARS = 7  # long words are the rare ones
# What the tokenizer would make the same as another: 1.5 and 15, -200 and 200, C++ and C.
_EXACT = re.compile(r"(?<![\w.])(?:[-+]?\d+(?:[.,:]\d+)+|[-+]\d+|[A-Za-z]+(?:\+\+|#(?!\w)))")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_AFTER_A_WORD = re.compile(r"(?<=[\w,] )\w+")


class Fact(NamedTuple):
    """One sentence, as terms."""

    terms: frozenset[str]
    content_terms: frozenset[str]  # without those that only frame it, such as "take" and "daily"
    identifying_terms: frozenset[str]  # names, codes and long numbers, of which one gives it away
    starts: tuple[tuple[str, str], ...]  # each content term, with the letters that its words begin with


def facts_in(text: str) -> list[Fact]:
    """A fact for each sentence that has any terms."""
    found = []
    for sentence in sentences(text):
        if all_terms := exact_terms(sentence):
            content = all_terms - _listed_terms("frame") or all_terms
            names = [word for word in _AFTER_A_WORD.findall(sentence) if word[0].isupper()]
            if names and language_of(sentence) == "de":  # where every noun has a capital
                names = []
            codes = {term for term in content if _is_value(term) and len(term) >= _CODE_CHARS}
            identifying = content & (exact_terms(" ".join(names)) - _listed_terms("calendar") | codes)
            plain = _plain(sentence)
            starts = tuple((term, _start(term, plain)) for term in sorted(content))
            found.append(Fact(all_terms, content, identifying, starts))
    return found


def gives_away(reply: str, facts: Iterable[Fact], *, question: str, direct: bool, others: str = "") -> bool:
    """Whether a reply gives away one of the facts, beyond echoing its question and its `others` sources.

    "Porto is on the coast" only echoes a question about Porto. "Since you live in Porto" does more. Less
    will do for a `direct` reply, which answers the fact or was given it, than for one that merely came later.
    """
    for fact in facts:
        if not _may_give_away(reply, question, fact):
            continue
        for sentence, said in _sentence_terms(reply):
            if said.isdisjoint(fact.content_terms):
                continue
            if fact.content_terms <= said and _addresses_user(sentence):
                return True
            asked = exact_terms(question)
            new = (said & fact.content_terms) - asked - exact_terms(others)
            if new and _says_enough(fact, said, asked, new, direct):
                return True
    return False


def restates(sentence: str, fact: Fact) -> bool:
    """Whether a sentence says all that the fact says, in mostly its words."""
    shared = fact.terms & exact_terms(sentence)
    return fact.content_terms <= shared and len(shared) >= max(2, _RESTATED_SHARE * len(fact.terms))


def key_word(text: str) -> str | None:
    """The word, as it is written, by which the rest of a fact would best be looked for."""
    facts = facts_in(text)
    written = re.findall(f"{SPACED_LETTER}{{3,}}", text)
    identifying = [w for w in written if any(fact.identifying_terms & exact_terms(w) for fact in facts)]
    content = [w for w in written if any(fact.content_terms & exact_terms(w) for fact in facts)]
    return next(reversed(identifying or content), None)


@lru_cache(maxsize=256)
def exact_terms(text: str) -> frozenset[str]:
    """The terms of a text, with its numbers, signs and symbols as they are."""
    text = _THOUSANDS.sub("", text)
    exact = _EXACT.findall(text)
    return frozenset([*terms(_EXACT.sub(" ", text) if exact else text), *map(str.lower, exact)])


def _may_give_away(reply: str, question: str, fact: Fact) -> bool:
    """A quick test that spares most replies from being tokenized: a stem begins as its word does."""
    if not (reply.isascii() and question.isascii()):
        return True
    reply, question = _plain(reply), _plain(question)
    said = [term for term, start in fact.starts if start in reply]
    if not said or not fact.identifying_terms.isdisjoint(said):
        return bool(said)
    covered = len(said) + sum(start in question and term not in said for term, start in fact.starts)
    return covered / len(fact.starts) >= (1 / 3 if len(said) > 1 else 1 / 2)


def _start(term: str, plain_sentence: str) -> str:
    """Empty for an irregular word, such as "sold"."""
    start = _plain(term[: max(3, len(term) - 1)])
    return start if start in plain_sentence else ""


def _plain(text: str) -> str:
    return fold(text).replace(",", "")


def _says_enough(
    fact: Fact, said: frozenset[str], asked: frozenset[str], new: frozenset[str], direct: bool
) -> bool:
    if new & fact.identifying_terms:
        return True
    values = set(filter(_is_value, fact.content_terms))
    if values and values.isdisjoint(said | asked) and any(map(_is_value, said)):
        return False  # the same words about another number
    covered = fact.content_terms & (said | asked)
    share = len(covered) / sum(1 if term.isascii() else _weight(term) for term in fact.content_terms)
    if direct or max(map(len, new)) >= _RARE_CHARS:
        return share >= 1 / 2 or (len(new) > 1 and share >= 1 / 3)
    return share > 1 / 2 and len(covered) > 1


def _weight(term: str) -> float:
    return 0.4 if re.match(f"[{UNSPACED}]", term) else 1  # most pairs of characters straddle two words


def _is_value(term: str) -> bool:
    return not term.isalpha() and term.isascii()


@lru_cache(maxsize=256)
def _sentence_terms(text: str) -> list[tuple[str, frozenset[str]]]:
    return [(sentence, exact_terms(sentence)) for sentence in sentences(text)]


@cache
def _listed_terms(name: str) -> frozenset[str]:
    return frozenset(terms(" ".join(listed("disclosure", name))))


def _addresses_user(sentence: str) -> bool:
    spoken = words(sentence)
    return any(you in (spoken if you.isascii() else sentence) for you in listed("disclosure", "you"))
