"""The terms that the keyword index holds for a text, and those that a question looks up."""

import re
from functools import cache
from typing import NamedTuple

from aria_cli.language.guessing import language_of
from aria_cli.language.phrases import LANGUAGES, table
from aria_cli.language.tokens import pairs, parts, split, stem, word_list

NAME_WEIGHT = 1.6  # a capital within a sentence marks a name, or a German noun
GERMAN = "§"  # starts a German stem, which must not match English: it would make "flow" of "flower"

_CAPITALISED = re.compile(r"(?<=[\w,][ -])\w+")
_ACRONYM = re.compile(r"\b[A-Z]{2,3}\b")
_CLITIC = re.compile("(?:['’](?:s|m|d|ll|re|ve|t))$")


class Word(NamedTuple):
    """One thing that a question asks for. Any of its terms matches it."""

    text: str
    terms: tuple[str, ...]
    weight: float = 1.0  # less for the overlapping pieces of one word
    aliases: tuple[tuple[tuple[str, ...], ...], ...] = ()  # other names, each as the terms of its words


def keywords(text: str) -> list[str]:
    """The index terms: stems, joined forms of tokens such as web-01, and Chinese characters and pairs."""
    runs, words = _split(text)
    language = _stemmed_as(text)
    found = [_term(word, language) for word in _uncommon(words, language, text)]
    for run in runs:
        found += [*run, *pairs(run)]
    return found


def asked_words(question: str, *, strictly: bool = False) -> list[Word]:
    """What the question is about, each word once. The texts searched may be in any language.

    Words such as "advice" count only when there are no others, and `strictly` not even then.
    """
    runs, words = _split(question)
    language = _stemmed_as(question)
    kept = _uncommon(words, language, question)
    if language_of(question) == "latin":
        kept = [word for word in kept if word not in word_list("en", "foreign")] or kept
    pointed = [word for word in kept if word not in word_list(language, "asking")]
    pieces = [piece for run in runs for piece in _asking_chinese().split(run) if piece]
    if not (pointed or pieces or strictly):
        pointed, pieces = kept, runs
    marked = {word for name in _CAPITALISED.findall(question) if name[0].isupper() for _, word in split(name)}
    found = [
        Word(word, (_term(word, "en"), _term(word, "de")), NAME_WEIGHT if word in marked else 1.0)
        for word in pointed
    ]
    for run in pieces:
        found += [Word(pair, (pair,), 0.5) for pair in pairs(run)]
        found += [Word(character, (character,), 0.5 if len(run) == 1 else 0.25) for character in run]
    return list({word.terms[0]: word for word in found}.values())


def stems_of(words: list[str]) -> set[str]:
    """The terms that any of these words has in the index, in either language."""
    return {_term(word, language) for word in words for language in ("en", "de")}


def kindred_terms(word: Word) -> list[str]:
    """The terms of the words that people use in its place: one who asks where they live said they moved."""
    return [term for group in _kindred_groups() if not group.isdisjoint(word.terms) for term in group]


def _split(text: str) -> tuple[list[str], list[str]]:
    """The runs of unspaced script, and the other words. A joined word gives its parts and itself."""
    runs, words = [], []
    for run, word in split(text):
        if run:
            runs.append(run)
        elif word.isalnum():
            words.append(word)
        else:
            pieces = parts(_CLITIC.sub("", word))
            words += pieces if len(pieces) == 1 else [*pieces, "".join(pieces)]
    return runs, words


def _stemmed_as(text: str) -> str:
    return "de" if language_of(text) == "de" else "en"


def _uncommon(words: list[str], language: str, text: str) -> list[str]:
    """The words without the commonest. "IT" and "US" are no such words."""
    common, capitals = word_list(language, "stop", "faint"), {word.lower() for word in _ACRONYM.findall(text)}
    return [word for word in words if word not in common or word in capitals]


def _term(word: str, language: str) -> str:
    """A word's stem, marked if it is a German one. A word in another script never is."""
    return GERMAN + stem(word, "de") if language == "de" and word < "\u0370" else stem(word)


@cache
def _kindred_groups() -> list[frozenset[str]]:
    return [
        frozenset(word if language == "zh" else _term(word, language) for word in group.split())
        for language in LANGUAGES
        for group in table("words", language)["kindred"]
    ]


@cache
def _asking_chinese() -> re.Pattern[str]:
    return re.compile("|".join(table("words", "zh")["asking"].split()))
