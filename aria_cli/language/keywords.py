"""The terms that the keyword index holds for a text, and those that a question looks up."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from aria_cli.language.phrases import LANGUAGES, table
from aria_cli.language.tokens import UNSPACED, fold

MAX_TERM_CHARS = 80
NAME_WEIGHT = 1.6  # a capital within a sentence marks a name, or a German noun
GERMAN = "§"  # starts a German stem, which must not match English: it would make "flow" of "flower"

_JOINER = re.compile("[-_.@/:'’]")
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
    runs, words = _split(fold(text))
    language = _language(words, text)
    found = [_stem(word, language) for word in _telling(words, language, text)]
    for run in runs:
        found += [*run, *_pairs(run)]
    return found


def asked_words(question: str, *, strictly: bool = False) -> list[Word]:
    """What the question is about, each word once. The texts searched may be in any language.

    Words such as "advice" count only when there are no others, and `strictly` not even then.
    """
    runs, words = _split(fold(question))
    language = _language(words, question)
    kept = _telling(words, language, question)
    if language_of(question) == "latin":
        kept = [word for word in kept if word not in _listed("en", "foreign")] or kept
    pointed = [word for word in kept if word not in _listed(language, "asking")]
    pieces = [piece for run in runs for piece in _asking_chinese().split(run) if piece]
    if not (pointed or pieces or strictly):
        pointed, pieces = kept, runs
    marked = {fold(word) for word in _CAPITALISED.findall(question) if word[0].isupper()}
    found = [
        Word(word, (_stem(word, "en"), _stem(word, "de")), NAME_WEIGHT if word in marked else 1.0)
        for word in pointed
    ]
    for run in pieces:
        found += [Word(pair, (pair,), 0.5) for pair in _pairs(run)]
        found += [Word(character, (character,), 0.5 if len(run) == 1 else 0.25) for character in run]
    return list({word.terms[0]: word for word in found}.values())


def kindred_terms(word: Word) -> list[str]:
    """The terms of the words that people use in its place: one who asks where they live said they moved."""
    return [term for group in _kindred_groups() if not group.isdisjoint(word.terms) for term in group]


def language_of(text: str) -> str:
    """The code "en" or "de", "latin" for a Romance language or Dutch, or "other" for another script."""
    foreign = sum(character > "\u036f" and character.isalpha() for character in text)
    if 3 * foreign > sum(map(str.isalpha, text)):
        return "other"
    words = _split(fold(text))[1]
    language = _language(words, text)
    own, others = _listed(language, "stop", "faint"), _listed("en", "foreign")
    return "latin" if sum((word in others) - (word in own) for word in words) > 0 else language


def _split(folded: str) -> tuple[list[str], list[str]]:
    """The runs of unspaced script, and the other words."""
    runs, words = [], []
    for run, token in _token(folded.isascii()).findall(folded):
        if run:
            runs.append(run)
        elif token.isalnum():
            words.append(token)
        else:
            parts = _JOINER.split(_CLITIC.sub("", token))
            words += parts if len(parts) == 1 else [*parts, "".join(parts)]
    return runs, words


def _telling(words: list[str], language: str, text: str) -> list[str]:
    """The words without the commonest. "IT" and "US" are no such words."""
    common, capitals = _listed(language, "stop", "faint"), {word.lower() for word in _ACRONYM.findall(text)}
    return [word for word in words if word not in common or word in capitals]


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)]


def _language(words: list[str], text: str) -> str:
    english, german = _giveaways()
    lead = sum((word in german) - (word in english) for word in words)
    return "de" if lead > 0 or (lead == 0 and any(letter in text for letter in "äöüßÄÖÜ")) else "en"


@lru_cache(maxsize=50_000)
def _stem(word: str, language: str) -> str:
    base = _base_forms(language).get(word, word[:MAX_TERM_CHARS])
    stem: str = _stemmer(language).stemWord(base) if base.isalpha() else base
    return GERMAN + stem if language == "de" else stem


@cache
def _token(ascii_only: bool) -> re.Pattern[str]:
    """Finds a run of unspaced script, or else a word with what joins it to others."""
    unspaced = UNSPACED + "\u0e00-\u0eff"  # Thai and Lao too
    run, letters = (
        f"[{unspaced}]+",
        rf"(?:[^\W_{unspaced}]|[\u0900-\u0963\u0966-\u0dff])+",
    )  # Indic vowel signs
    if ascii_only:
        run, letters = "(?!)", "[a-z0-9]+"
    return re.compile(rf"({run})|({letters}(?:[-_.@/:'’]{letters})*(?:\+\+|#(?!\w))?)")


@cache
def _listed(language: str, *names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in table("words", language)[name].split())


@cache
def _giveaways() -> tuple[frozenset[str], frozenset[str]]:
    """The common words that belong to English only, and to German only."""
    english, german = (_listed(language, "stop", "faint") for language in ("en", "de"))
    also_english = {"art", "bin", "den", "die", "hat", "man", "mit", "war", "im", "um", "mal"}
    return english - german - {"d", "m", "s", "t", "will", "her"}, german - english - also_english


@cache
def _base_forms(language: str) -> dict[str, str]:
    entries = [entry.split() for entry in table("words", language)["irregular"]]
    return {form: base for base, *forms in entries for form in forms}


@cache
def _kindred_groups() -> list[frozenset[str]]:
    return [
        frozenset(word if language == "zh" else _stem(word, language) for word in group.split())
        for language in LANGUAGES
        for group in table("words", language)["kindred"]
    ]


@cache
def _asking_chinese() -> re.Pattern[str]:
    return re.compile("|".join(table("words", "zh")["asking"].split()))


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    return Stemmer.Stemmer(language, 0)
