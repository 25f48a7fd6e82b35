"""The tokenizer: text as words, and words as stems."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from aria_cli.language.phrases import LANGUAGES, table, word_set

UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"  # Japanese, Chinese and Korean
SPACED_LETTER = rf"[^\W_{UNSPACED}]"  # a letter or digit of a script that has spaces
MAX_TERM_CHARS = 80

# Patterns with wide ranges are compiled on first use: they take milliseconds, which ASCII text need not pay.
_ACCENT = "[\u0300-\u036f]"
_THAI_AND_LAO = "\u0e00-\u0eff"
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # with the vowel signs, which are no letters to `re`
_JOINER = re.compile("[-_.@/:'’]")
# Folding would make 103 of 10³, and hide a word behind its footnote mark. It may make m2 of m².
_SMALL_NUMBER = re.compile(r"[⁰¹²³⁴-⁹₀-₉¼½¾](?:(?<=\d.)|(?<=[a-z]{3}.))[⁰¹²³⁴-⁹₀-₉]*")
# Letters that people also type in a plain form, though Unicode does not see an accent in them.
_PLAIN_LETTERS = str.maketrans(
    {"ı": "i", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h"}
    | dict.fromkeys("\xad\u0640\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652")  # and Arabic's vowel marks
)
_STEMMERS_BY_SCRIPT = {
    "CYRILLIC": "russian",
    "GREEK": "greek",
    "ARABIC": "arabic",
    "ARMENIAN": "armenian",
    "DEVANAGARI": "hindi",
    "TAMIL": "tamil",
}


def fold(text: str) -> str:
    """Lower case, without accents or ligatures. Stored digests depend on it, so it must never change."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", re.sub(_ACCENT, "", unicodedata.normalize("NFKD", text))).casefold()


def split(text: str) -> list[tuple[str, str]]:
    """The folded tokens in order, each as (run, "") or ("", word).

    A run is a stretch of a script that has no spaces. A word may be joined of parts, as web-01 is.
    """
    if text.isascii():
        return _token(True).findall(text.lower())
    folded = fold(_SMALL_NUMBER.sub(r" \g<0>", text)).translate(_PLAIN_LETTERS)
    return _token(folded.isascii()).findall(folded)


def parts(word: str) -> list[str]:
    """What a word from `split` is joined of."""
    return [word] if word.isalnum() else _JOINER.split(word)


def pairs(run: str) -> list[str]:
    """Each two neighbouring characters, which stand in for the words of a run."""
    return [run[at : at + 2] for at in range(len(run) - 1)]


def words(text: str) -> list[str]:
    """Folded words in order. A run of a script without spaces gives its character pairs."""
    found: list[str] = []
    for run, word in split(text):
        found += (pairs(run) or [run]) if run else parts(word)
    return found


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, for comparing two texts in any language."""
    stop = _stop_words()
    return [stem(word) for word in words(text) if word not in stop]


@lru_cache(maxsize=50_000)
def stem(word: str, language: str = "en") -> str:
    """The stem of a folded word. `language` counts for Latin letters: other scripts show their own."""
    word = _base_forms(language).get(word, word[:MAX_TERM_CHARS])
    if word.isascii() and not word.isalpha():
        return word
    stemmer = _STEMMERS_BY_SCRIPT.get(unicodedata.name(word[0], "").partition(" ")[0], language)
    if stemmer == "russian":  # folding made и of й, which the stemmer needs to see an ending
        word = re.sub("(?<=[аеиоуыэюя])и", "й", word)
    return str(_stemmer(stemmer).stemWord(word))


@cache
def word_list(language: str, *names: str) -> frozenset[str]:
    """The words of these lists in the language's `words.toml`."""
    return frozenset(word for name in names for word in word_set("words", name, (language,)))


def count_tokens(text: str) -> int:
    """An estimate, on the high side, of what a chat model's tokenizer makes of the text."""
    return len(text.encode(errors="replace")) // 3 + 1


@cache
def _token(ascii_only: bool) -> re.Pattern[str]:
    unspaced = UNSPACED + _THAI_AND_LAO
    run = "(?!)" if ascii_only else f"[{unspaced}]+"
    letters = "[a-z0-9]+" if ascii_only else rf"(?:[^\W_{unspaced}]|[{_INDIC}])+"
    return re.compile(rf"({run})|({letters}(?:{_JOINER.pattern}{letters})*(?:\+\+|#(?!\w))?)")


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(word for language in LANGUAGES for word in word_list(language, "stop"))


@cache
def _base_forms(language: str) -> dict[str, str]:
    entries = [entry.split() for entry in table("words", language)["irregular"]]
    return {form: base for base, *forms in entries for form in forms}


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    return Stemmer.Stemmer(language, 0)


def has_all_words(text: str, wanted: str) -> bool:
    """Whether each wanted word, or its stem, begins a word of the text."""
    held = {*terms(text), *words(text)}
    needed = terms(wanted) or words(wanted)
    return bool(needed) and all(
        word in held or (word.isalpha() and any(one.startswith(word) for one in held)) for word in needed
    )
