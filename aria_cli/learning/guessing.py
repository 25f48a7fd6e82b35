"""Which language a statement is in."""

import re
from functools import cache

from aria_cli.language.phrases import table

_CHINESE = re.compile("[\u4e00-\u9fff]")
_WORD = re.compile(r"[^\W\d]+")


def language_of(text: str) -> str:
    """The language code, by script and by the commonest words. English when in doubt."""
    words = _WORD.findall(text.lower())
    spaced = [word for word in words if not _CHINESE.search(word)]
    english, german = (sum(word in _telling(language) for word in spaced) for language in ("en", "de"))
    if len(spaced) < len(words) and len(_CHINESE.findall(text)) > 3 * english:
        return "zh"
    looks_german = any(word.startswith("lieblings") or not set("äöüß").isdisjoint(word) for word in words)
    return "de" if german + looks_german / 2 > english else "en"


@cache
def _telling(language: str) -> frozenset[str]:
    return frozenset(table("telling", language)["words"].split())
