"""Which language a text is in, by its script and its commonest words."""

import re
from functools import cache, lru_cache
from typing import Literal

from aria_cli.language.phrases import LANGUAGES
from aria_cli.language.tokens import split, word_list

Language = Literal["en", "de", "zh", "latin", "other"]

_EDGE_CHARS = 300  # only the start and end of a long text are looked at
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|《[^》]*》')
# Umlauts, and words that are English too but for the noun that follows them.
_GERMAN_SIGN = re.compile(r"[äöüßÄÖÜ]|[Ll]ieblings|\b(?:[Dd]ie|den|mit|um|hat|war|bin|(?<= )im) [A-Z\d]")


def language_of(text: str) -> Language:
    """The language of the sentence around any names and quotations, and English when in doubt.

    "latin" stands for the Romance languages and Dutch, and "other" for any script but Latin and Chinese.
    """
    if len(text) > 2 * _EDGE_CHARS:
        text = f"{text[:_EDGE_CHARS]}\n{text[-_EDGE_CHARS:]}"
    return _guess(text)


def table_language(text: str) -> str:
    """The language whose phrase tables fit the text: its own if there are tables for it, else English."""
    language = language_of(text)
    return language if language in LANGUAGES else "en"


@lru_cache(maxsize=16)  # several steps ask about the same message
def _guess(text: str) -> Language:
    tokens = split(_QUOTED.sub(" ", text)) or split(text)
    runs = "".join(run for run, _ in tokens)
    words = [word.replace("’", "'").partition("'")[0] for _, word in tokens if word]
    english, german = (sum(word in _signs(language) for word in words) for language in ("en", "de"))
    common = max(english, german)
    if any("\u4e00" <= character <= "\u9fff" for character in runs) and not _has_kana(runs):
        # In "What does … mean?" the Chinese is a quotation, however long it is.
        is_framed = common > 1 and not tokens[0][0] and not tokens[-1][0]
        chinese = sum(character in word_list("zh", "typical") for character in text)
        if not is_framed and (chinese, len(runs) / 2) >= (common, len(words)):
            return "zh"
    elif not text.isascii():
        foreign = len(runs) / 2 + sum(word[0] > "\u036f" and word[0].isalpha() for word in words)
        if foreign > 2 * common and 3 * foreign > len(tokens):
            return "other"
    language: Language = "de" if german + bool(_GERMAN_SIGN.search(text)) / 2 > english else "en"
    own, romance = word_list(language, "stop", "faint", "typical"), word_list("en", "foreign")
    return "latin" if sum((word in romance) - (word in own) for word in words) > 0 else language


def _has_kana(runs: str) -> bool:
    return any("\u3040" <= character <= "\u30ff" for character in runs)


@cache
def _signs(language: str) -> frozenset[str]:
    """The common words of English or German that the other of the two lacks."""
    other = "de" if language == "en" else "en"
    own = word_list(language, "stop", "faint", "typical")
    return own - word_list(other, "stop", "faint") - word_list(language, "ambiguous")
