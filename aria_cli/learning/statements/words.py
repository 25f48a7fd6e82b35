"""Text as tagged words.

Each language's `glossary` puts the phrases that matter into one plain English wording, so that the grammar
and the `meanings` table serve all languages. Other words are kept as they are.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from unicodedata import category, normalize

from aria_cli.language.phrases import table
from aria_cli.language.tokens import fold

_TOKEN = re.compile(
    r"[\u4e00-\u9fff]|'s\b|n't\b|'(?:m|re|ve|ll|d)\b|(?:\+|(?<!\S)-)?\d+(?=[ap]m\b|st\b|nd\b|rd\b|th\b|kg|mg|k\b)"
    r"|(?:\+|(?<!\S)-(?=\d))?(?:(?!n't\b)[^\W\u4e00-\u9fff])+(?:(?:[-.@/+]{1,2}|:[:/]*(?=[\w:])|,(?=\d))"
    r"[^\W\u4e00-\u9fff]+)*[+#]*|[^\w\s\"'“”„«»*`()\[\]]"
)
_SHAPES = (
    ("email", re.compile(r"[^@]+@.+\..+")),
    ("ip", re.compile(r"\d+(?:\.\d+){3}|[\da-f]*:[\da-f:]*:[\da-f]+")),
    ("date", re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{2,4}")),
    ("phone_number", re.compile(r"\+\d[\d-]*|\d{3,}-[\d-]{4,}|0\d{3,}.*|\d{9,}")),
    ("number", re.compile(r"[-v]?\d[\d.,:/-]*[a-z]{0,3}")),
    ("link", re.compile(r".+://.+|.+\.[a-z]{2,}(?:/.*)?|.+/.+/.+")),
    ("code", re.compile(r"[a-z+-]*\d[\w+-]*")),
)
_CHINESE_DIGITS = {digit: value for value, digit in enumerate("一二三四五六七八九", 1)} | {"两": 2}
_CHINESE_NUMBER = re.compile(
    "(?:([二三四五六七八九])?(十))?([一二两三四五六七八九])?(?<=[一二两三四五六七八九十])(?=[岁楼层点月号])"
)
_DESCRIBING = ("ful", "less", "ous", "ive", "able", "ible", "ish", "ing", "ed", "ly")
_LONGEST_PHRASE = 6
_LONGEST_WORD = 200


class Word(NamedTuple):
    text: str
    term: str  # without a plural ending
    tag: str = "word"
    kind: str = ""  # "colour", "weekday", "number"…
    name: bool = False


def words_of(text: str, language: str) -> list[Word]:
    """The text's words, glossed and tagged."""
    if language == "zh":
        text = _CHINESE_NUMBER.sub(_in_digits, text)
    raw = [token for token in _TOKEN.findall(normalize("NFC", text).replace("’", "'")) if _is_word(token)]
    folded = [_folded(token) for token in raw]
    caseless = not any(map(str.isupper, text)) or text.isupper()
    glossary = _glossary(language)
    words: list[Word] = []
    at = 0
    while at < len(raw):
        starts = at == 0 or raw[at - 1] in ".!:;"
        capital = raw[at].istitle() or (raw[at][0].isupper() and not raw[at].isupper())
        named = capital and not starts and raw[at] != "I" and not text.istitle()
        size, gloss = _longest(glossary, folded, at)
        if language == "de" and raw[at] == "." and words and words[-1].kind == "number":
            gloss = ""  # an ordinal
        if gloss is None and language == "de":
            gloss = _compound(glossary, folded[at])
        if named and language == "en" and size == 1 and gloss not in _kinds():
            gloss = None  # Will, Hope, Rose
        if gloss is not None:
            words += [_tagged(part) if part[0] != "=" else _plain(part[1:], True) for part in gloss.split()]
        elif (language == "en" and not named) or not folded[at][0].isalnum():
            word = _tagged(folded[at])
            words.append(word._replace(name=word.tag == "word" and _is_name(word, raw[at], caseless)))
        elif (
            language == "zh"
            and _unknown_character(folded[at])
            and words
            and _unknown_character(words[-1].text)
        ):
            words[-1] = _plain(words[-1].text + folded[at], True)
        else:
            words.append(_plain(folded[at], language == "zh" or caseless or raw[at][0].isupper()))
        at += size
    return words


def meaning(name: str) -> frozenset[str]:
    """One of the word sets in the `meanings` table."""
    return _sets()[name]


def _folded(text: str) -> str:
    return fold(text.lower().replace("würd", "wuerd"))  # "würde" supposes, "wurde" happened


def _in_digits(number: re.Match[str]) -> str:
    tens, ten, ones = number.groups("")
    return f" {10 * _CHINESE_DIGITS.get(tens, len(ten)) + _CHINESE_DIGITS.get(ones, 0)} " if number[0] else ""


def _is_word(token: str) -> bool:
    return bool(_folded(token)) and category(token[0]) != "So"  # no emoji


def _is_name(word: Word, written: str, caseless: bool) -> bool:
    """Goes by capitals, and for those who type none by whether the word is an ordinary one."""
    if word.text in meaning("cities"):
        return True
    if not caseless or word.kind in ("number", "unit"):
        return written != written.lower()
    return not describes(word)


def _longest(glossary: dict[tuple[str, ...], str], tokens: list[str], at: int) -> tuple[int, str | None]:
    for size in range(min(_LONGEST_PHRASE, len(tokens) - at), 0, -1):
        if (gloss := glossary.get(tuple(tokens[at : at + size]))) is not None:
            return size, gloss
    return 1, None


def _compound(glossary: dict[tuple[str, ...], str], word: str) -> str | None:
    """The gloss of a German word that ends in a known noun, starts with "Lieblings" or is a genitive."""
    if word.startswith("lieblings") and (rest := word[9:].lstrip("-")):
        return f"favourite {glossary.get((rest,), '=' + rest)}"
    if word.endswith("s") and (gloss := glossary.get((word[:-1],))) in meaning("people"):
        return f"{gloss} 's"
    start, _, end = word.rpartition("-")
    if start and (gloss := glossary.get((end,))) in _endings():
        return f"{glossary.get((start,), '=' + start)} {gloss}"
    for cut in range(3, min(len(word) - 4, 30)):
        if (gloss := glossary.get((word[cut:],))) in _endings():
            start = word[:cut].rstrip("-")
            first = glossary.get((start,), "")
            return f"{first if first and first not in meaning('verbs') else '=' + start} {gloss}"
    return None


def _endings() -> frozenset[str]:
    return meaning("single") | meaning("light") | {"allergy", "studies"}


def describes(word: Word) -> bool:
    """Whether a word without a capital looks like an ordinary one rather than a name."""
    return word.term in meaning("common") | meaning("states") or word.text.endswith(_DESCRIBING)


def _tagged(text: str) -> Word:
    return _plain(text, False)._replace(tag=_tags().get(text, "word"))


def _plain(text: str, name: bool) -> Word:
    plural = len(text) > 3 and text[-1] == "s" and text[-2:] not in ("ss", "us", "is")
    term = text if not plural else text[:-3] + "y" if text.endswith("ies") else text[:-1]
    kind = _kinds().get(text) or _kinds().get(term) or ""
    if not kind and not text.isalpha() and len(text) <= _LONGEST_WORD:
        kind = next((shape for shape, pattern in _SHAPES if pattern.fullmatch(text)), "")
    return Word(text, term, "word", kind, name)


def _unknown_character(text: str) -> bool:
    return "\u4e00" <= text[-1] <= "\u9fff"


@cache
def _glossary(language: str) -> dict[tuple[str, ...], str]:
    glossary: dict[tuple[str, ...], str] = {}
    for gloss, phrases in table("glossary", language).items():
        for phrase in phrases.strip().replace("\n", "|").split("|"):
            for form, past in _forms(_folded(phrase), language):
                tokens = form.split() if form.replace(" ", "").isascii() else _TOKEN.findall(form)
                glossary.setdefault(tuple(tokens), f"{gloss} -ed" if past else gloss)
    if language == "en":
        for verb in meaning("verbs"):
            for form, past in _forms(verb + "*", language):
                glossary.setdefault((form,), f"{verb} -ed" if past else verb)
    return glossary


def _forms(phrase: str, language: str) -> Iterator[tuple[str, bool]]:
    """A phrase with its starred verb in every regular form, and whether that form is past."""
    stem, star, rest = phrase.partition("*")
    if not star:
        yield phrase, False
    elif language == "de":
        yield from ((stem + end + rest, False) for end in ("", "e", "st", "t", "en", "et"))
        yield from ((form + rest, True) for form in (f"{stem}te", f"{stem}ete", f"ge{stem}t", f"ge{stem}et"))
    else:
        bare, doubled = stem.removesuffix("e"), stem + stem[-1]
        present = (stem, f"{stem}s", f"{bare}es", f"{stem[:-1]}ies", f"{bare}ing", f"{doubled}ing")
        yield from ((form + rest, False) for form in present)
        yield from ((form + rest, True) for form in (f"{bare}ed", f"{doubled}ed", f"{stem[:-1]}ied"))


@cache
def _sets() -> dict[str, frozenset[str]]:
    return {name: frozenset(words.split()) for name, words in table("meanings", "en")["sets"].items()}


@cache
def _tags() -> dict[str, str]:
    tags = {word: tag for tag, words in table("meanings", "en")["tags"].items() for word in words.split()}
    return dict.fromkeys(meaning("verbs"), "verb") | tags


@cache
def _kinds() -> dict[str, str]:
    return {word: kind for kind, words in table("meanings", "en")["kinds"].items() for word in words.split()}
