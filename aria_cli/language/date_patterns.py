"""Matches the lists of patterns in each language's `dates` table.

`{month}` in a pattern stands for any word of the list `month`, and captures its meaning under that name.
`{month2}` captures a second one, and `{_month}` none. `<name>` stands for the table's piece of that name.
A group called `lead` must be there, but is no part of the mention.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from aria_cli.language import prefilter, rules
from aria_cli.language.days import Fields
from aria_cli.language.phrases import LANGUAGES, table
from aria_cli.language.spelling import one_edit_apart

_PLACEHOLDER = re.compile(r"\{(_?)([a-z]+)(2?)\}")
_PIECE = re.compile(r"(?<!\?P)<([a-z_]+)>")
_NUMERIC = {
    "day": r"[0-3]?\d",
    "mm": r"[01]?\d",
    "year": r"(?:19|20)\d\d",
    "yy": r"\d\d",
    "n": r"\d{1,3}",
    "hour": r"[0-2]?\d",
    "minute": r"[0-5]\d",
}
# The lists whose words are also read when mistyped, with the fewest letters. Short ones are near other words,
# so a short month is read only with two letters swapped, and the shortest only where it ends a date.
_MISTYPED_FROM = {"weekday": 6, "dow": 6, "month": 7, "relative": 8, "span": 7}
_MAY_BE_MISTYPED = re.compile(
    r"[a-zäöü]{5,}|(?:(?<=\d )|(?<=\d(?:st|nd|rd|th) ))[a-zäöü]{3,4}(?=\W*$|[,;]| (?:at |um )?\d)"
)
_LETTER = "[0-9a-zà-ÿ_]"


class Mention(NamedTuple):
    start: int
    stop: int
    language: str
    fields: Fields


def mentions(text: str, *lists: str) -> Iterator[Mention]:
    """Matches of the named lists in lower-case text, from left to right, the longest where they overlap."""
    position = 0
    for start, stop, language, match in _matches(text, lists):
        if start >= position:
            position = stop
            groups = {name: word for name, word in match.groupdict().items() if word and name != "lead"}
            fields = {name: meaning(language, name.rstrip("2"), word) for name, word in groups.items()}
            yield Mention(start, stop, language, fields)


def meaning(language: str, name: str, word: str) -> str:
    """What a word of the list `name` means. Any other word means itself."""
    return _words(language).get(name, {}).get(_meant(language, word) or word, word)


def cue(name: str, text: str) -> re.Match[str] | None:
    """The first match in lower-case text of any language's cue of this name."""
    return rules.find("dates", name, text)


@lru_cache(maxsize=1024)
def _matches(text: str, lists: tuple[str, ...]) -> list[tuple[int, int, str, re.Match[str]]]:
    """Each with its span and language. A text's days and its quantities both need them."""
    found = []
    typed = set(_MAY_BE_MISTYPED.findall(text))
    for language in LANGUAGES:
        typos = tuple(sorted((word, meant) for word in typed if (meant := _meant(language, word))))
        spelt = " ".join([text, *(meant for _, meant in typos)])
        # Compiling is the main cost, so a pattern is tried only if the words it needs are there.
        holds = cache(partial(_holds, language, spelt))
        for pattern in (pattern for name in lists for pattern in table("dates", language).get(name, ())):
            if prefilter.are_met(_needs(language, pattern), holds):
                for match in _compiled(language, pattern, typos).finditer(text):
                    start = match.end("lead") if match.groupdict().get("lead") else match.start()
                    found.append((start, match.end(), language, match))
    return sorted(found, key=lambda one: (one[0], -one[1]))


@cache
def _needs(language: str, pattern: str) -> prefilter.Needs:
    return prefilter.needs_of(rules.expanded("dates", language, pattern, _PIECE))


def _holds(language: str, text: str, need: str) -> bool:
    """Whether the text has these letters, a digit, or a word for this placeholder."""
    placeholder = _PLACEHOLDER.fullmatch(need)
    name = placeholder[2] if placeholder else ""
    if (need == prefilter.DIGIT or name in _NUMERIC) and any(map(str.isdigit, text)):
        return True
    return any(word in text for word in _words(language).get(name, ())) if name else need in text


@cache
def _words(language: str) -> dict[str, dict[str, str]]:
    """For each list, what each of its words means."""
    return {
        name: {word: meaning for meaning, words in entries.items() for word in words.split("|")}
        for name, entries in table("dates", language).get("words", {}).items()
    }


@lru_cache(maxsize=4096)
def _meant(language: str, typed: str) -> str | None:
    """The word that it is but for a letter left out, added or swapped. A wrong letter makes "sundry"."""
    if any(typed in words for other in LANGUAGES for words in _words(other).values()):
        return None
    for name, letters in _MISTYPED_FROM.items():
        for word in _words(language).get(name, ()):
            is_swapped = sorted(word) == sorted(typed)
            is_telling = len(word) >= letters or (name == "month" and is_swapped)
            if word[0] != typed[0] or not is_telling or not one_edit_apart(word, typed):
                continue
            is_ending = word.startswith(typed) or typed.startswith(word)
            if not is_ending and (len(word) != len(typed) or is_swapped):
                return word
    return None


@cache
def _compiled(language: str, pattern: str, typos: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    def expand(found: re.Match[str]) -> str:
        unnamed, name, second = found.groups()
        known = _words(language).get(name, {})
        words = sorted([*known, *(typed for typed, meant in typos if meant in known)], key=len, reverse=True)
        choices = "|".join(filter(None, [*map(re.escape, words), _NUMERIC.get(name)]))
        return f"(?:{choices})" if unnamed else f"(?P<{name}{second}>{choices})"

    pattern = rules.expanded("dates", language, pattern, _PIECE)
    body = _PLACEHOLDER.sub(expand, pattern)
    if language == "zh":
        return re.compile(rf"(?<!\d)(?:{body})")
    # Not within a word, a version number, an address or a time of day.
    return re.compile(rf"(?<!{_LETTER})(?<![./@#$€£])(?<!\d:)(?:{body})(?!{_LETTER}|[.:/]\d|@|%)")
