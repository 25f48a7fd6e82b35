"""Text as words and as index terms."""

import re
import unicodedata
from functools import cache
from typing import Any

from aria_cli.language.phrases import LANGUAGES, table

UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"

# Compiled on first use, by `re`: the wide ranges take milliseconds, which plain ASCII text need not pay.
_WORD = rf"([{UNSPACED}]+)|([^\W_{UNSPACED}]+)"
_ACCENT = "[\u0300-\u036f]"


def fold(text: str) -> str:
    """Lower case, without accents or ligatures."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", re.sub(_ACCENT, "", unicodedata.normalize("NFKD", text))).casefold()


def words(text: str) -> list[str]:
    """Folded words in order. A run of Chinese, Japanese or Korean gives its character pairs."""
    folded = fold(text)
    if folded.isascii():
        return re.findall("[a-z0-9]+", folded)
    found: list[str] = []
    for run, word in re.findall(_WORD, folded):
        found += [run[at : at + 2] for at in range(len(run) - 1)] or [run or word]
    return found


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    stop = _stop_words()
    stems: list[str] = _stemmer().stemWords([word for word in words(text) if word not in stop])
    return stems


def count_tokens(text: str) -> int:
    """An estimate, on the high side, of what a chat model's tokenizer makes of the text."""
    return len(text.encode(errors="replace")) // 3 + 1


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(w for language in LANGUAGES for w in table("words", language).get("stop", "").split())


@cache
def _stemmer() -> Any:
    import Stemmer

    return Stemmer.Stemmer("english")
