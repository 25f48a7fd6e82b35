"""Which language a statement is in."""

import re
from functools import cache, lru_cache

from aria_cli.language.phrases import table

_CHINESE = re.compile("[\u4e00-\u9fff]")
_GERMAN = re.compile("[äöüßÄÖÜ]|[Ll]ieblings")
_WORD = re.compile(r"[^\W\d]+")


@lru_cache(maxsize=16)  # every rule asks about the same sentence
def language_of(text: str) -> str:
    """The language code, by script and by the commonest words. English when in doubt."""
    words = _WORD.findall(text.lower())
    english, german = (sum(map(_telling(language).__contains__, words)) for language in ("en", "de"))
    if len(_CHINESE.findall(text)) > 3 * english:
        return "zh"
    looks_german = bool(_GERMAN.search(text))
    return "de" if german + looks_german / 2 > english else "en"


@cache
def _telling(language: str) -> frozenset[str]:
    return frozenset(table("telling", language)["words"].split())
