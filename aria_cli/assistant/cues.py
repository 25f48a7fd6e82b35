"""Matches a message against the cues in `language/data/*/routes.toml`."""

import re
from functools import cache

from aria_cli.language.phrases import expanded, table, word_set
from aria_cli.language.tokens import UNSPACED

# Cues see only a message's start and end, so that their time does not grow with its length.
EDGE_CHARS = 300


def find(cue: str, text: str) -> re.Match[str] | None:
    """Where the cue fits the text, unless one of its exceptions fits too."""
    seen = edges(text).replace("’", "'")
    # Chinese cues are not compiled for a text without Chinese.
    for language in ("en", "de") if seen.isascii() or not _has_chinese(seen) else ("zh", "en"):
        found = next(filter(None, (pattern.search(seen) for pattern in _patterns(cue, language))), None)
        if found and not any(pattern.search(seen) for pattern in _patterns(f"not_{cue}", language)):
            return found
    return None


def edges(text: str) -> str:
    """A short text as it is; of a long one, the start and the end."""
    return text if len(text) <= 2 * EDGE_CHARS else f"{text[:EDGE_CHARS]}\n{text[-EDGE_CHARS:]}"


def _has_chinese(text: str) -> bool:
    return any("\u4e00" <= character <= "\u9fff" for character in text)


def without_frame(text: str) -> str:
    """The text without the words that merely frame a question, as "ask", "discuss" and "list" do."""
    frame = word_set("routes", "frame", ("en", "de"))
    if _has_chinese(text):
        chinese = table("routes", "zh")["frame"].split()
        text = re.sub("|".join(sorted(chinese, key=len, reverse=True)), " ", text)
    return re.sub(rf"[^\W{UNSPACED}]+", lambda word: "" if word[0].lower() in frame else word[0], text)


@cache
def _patterns(cue: str, language: str) -> tuple[re.Pattern[str], ...]:
    data = table("routes", language)
    sources = (expanded(pattern, lambda name: data["words"][name]) for pattern in data.get(cue, ()))
    return tuple(re.compile(source, re.IGNORECASE | re.DOTALL) for source in sources)
