"""Finds the days that a text speaks of, resolved against the day it was said.

Each language's `dates` table has word lists and patterns. `{month}` in a pattern stands for any word of the
list `month` and captures it under that name; `{month2}` captures a second one.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Literal, NamedTuple

from aria_cli.errors import UsageError
from aria_cli.language.days import Fields, Prefer, part_of, resolve
from aria_cli.language.phrases import LANGUAGES, table

_PLACEHOLDER = re.compile(r"\{([a-z]+)(2?)\}")
_NUMERIC = {"day": r"[0-3]?\d", "mm": r"[01]?\d", "year": r"(?:19|20)\d\d", "yy": r"\d\d", "n": r"\d{1,3}"}
_CONTEXT_CHARS = 32


class Period(NamedTuple):
    """The span `start:stop` of a text, and the days it means, both included."""

    start: int
    stop: int
    first: date
    last: date
    form: Literal["calendar", "relative", "weekday"] = "calendar"  # "3 May", "next week", "Friday"
    ranged: bool = False  # both ends were named


def find_periods(text: str, today: date, *, prefer: Prefer = "past") -> list[Period]:
    """The periods named in the text, in order. `prefer` settles those that name no year or week."""
    lowered = lower(text)
    periods: list[Period] = []
    for start, stop, language, fields in _mentions(lowered):
        earlier = periods[-1] if periods and not periods[-1].ranged else None
        try:
            period = _period(lowered, start, stop, language, fields, today, prefer)
            if earlier and _joined(lowered, earlier, period, language):
                if period.form != "relative":
                    period = _period(lowered, start, stop, language, fields, earlier.first, "future")
                first = earlier.first
                while "year" in fields and first > period.last:  # "from May to July 2020"
                    first = first.replace(year=first.year - 1)
                if first <= period.last:
                    form = earlier.form if earlier.form != "weekday" else period.form
                    period = Period(periods.pop().start, period.stop, first, period.last, form, True)
        except (ValueError, OverflowError):  # no such day, such as 31 February
            continue
        periods.append(period)
    return periods


def parse_period(text: str, today: date, *, prefer: Prefer = "past") -> Period:
    """The one period that the whole text names."""
    wanted = text.strip()
    with suppress(ValueError):  # the far future will do, though in running text years end at 2099
        if wanted.count("-") == 2 and (day := date.fromisoformat(wanted)).year >= 1900:
            return Period(0, len(wanted), day, day)
    for lead in ("", "in "):  # a month or a year alone counts only after a preposition
        for period in find_periods(lead + wanted, today, prefer=prefer):
            if period.start <= len(lead) and period.stop == len(lead + wanted):
                return period
    raise UsageError(f"{text!r} is not a day.", 'Write it like 2026-03-04, "3 March", yesterday or Friday.')


def parse_day(text: str, today: date, *, prefer: Prefer = "past") -> date:
    """The day that the whole text names, or the first day of the period."""
    return parse_period(text, today, prefer=prefer).first


def lower(text: str) -> str:
    """Lower case with plain apostrophes, and every character still in its place."""
    return text.replace("İ", "i").replace("’", "'").lower()


def _mentions(text: str) -> Iterator[tuple[int, int, str, Fields]]:
    """Pattern matches from left to right, the longest where they overlap."""
    found = []
    for language in LANGUAGES:
        # Compiling is the main cost, so a pattern is tried only if the words it needs are there.
        present = {name: any(word in text for word in words) for name, words in _words(language).items()}
        present |= dict.fromkeys(_NUMERIC, any(digit in text for digit in "0123456789"))
        present["n"] = present["n"] or present.get("count", False)
        for pattern in table("dates", language).get("patterns", ()):
            if all(present[name] for name, _ in _PLACEHOLDER.findall(pattern)):
                for match in _compiled(language, pattern).finditer(text):
                    start = match.end("lead") if match.groupdict().get("lead") else match.start()
                    found.append((start, match.end(), language, match))
    position = 0
    for start, stop, language, match in sorted(found, key=lambda m: (m[0], -m[1])):
        if start >= position:
            position = stop
            groups = {name: word for name, word in match.groupdict().items() if word and name != "lead"}
            yield start, stop, language, {name: _meaning(language, name, w) for name, w in groups.items()}


def _period(
    text: str, start: int, stop: int, language: str, fields: Fields, today: date, prefer: Prefer
) -> Period:
    first, last = resolve(fields, today, prefer)
    if first != last:
        before, after = text[max(0, start - _CONTEXT_CHARS) : start], text[stop : stop + _CONTEXT_CHARS]
        for part, words in table("dates", language).get("parts", {}).items():
            if found := re.search(rf"\b(?:{words})[ -]$", before):
                start -= len(found[0])
            elif language == "zh" and (found := re.match(words, after)):
                stop += len(found[0])
            if found:
                first, last = part_of(first, last, part)
                break
    ranged = "day2" in fields
    if fields.keys() & {"shift", "relative", "ago", "ahead", "back", "coming", "rest"}:
        return Period(start, stop, first, last, "relative")
    return Period(start, stop, first, last, "weekday" if fields.keys() == {"weekday"} else "calendar", ranged)


def _joined(text: str, earlier: Period, later: Period, language: str) -> bool:
    """Whether two periods are the ends of one range."""
    if later.start - earlier.stop > _CONTEXT_CHARS:
        return False
    gap = text[earlier.stop : later.start].strip()
    lead = text[max(0, earlier.start - _CONTEXT_CHARS) : earlier.start]
    phrases = table("dates", language)
    return bool(re.fullmatch(phrases["range"], gap) or re.search(phrases["between"], f"{lead}…{gap}"))


@cache
def _words(language: str) -> dict[str, dict[str, str]]:
    """For each list, what each of its words means."""
    return {
        name: {word: meaning for meaning, words in entries.items() for word in words.split("|")}
        for name, entries in table("dates", language).get("words", {}).items()
    }


def _meaning(language: str, group: str, word: str) -> str:
    name = "count" if group == "n" else group.rstrip("2")
    return _words(language).get(name, {}).get(word, word)


@cache
def _compiled(language: str, pattern: str) -> re.Pattern[str]:
    def expand(found: re.Match[str]) -> str:
        words = _words(language).get("count" if found[1] == "n" else found[1], {})
        choices = [*map(re.escape, sorted(words, key=len, reverse=True)), _NUMERIC.get(found[1], "")]
        return f"(?P<{found[1]}{found[2]}>{'|'.join(filter(None, choices))})"

    body = _PLACEHOLDER.sub(expand, pattern)
    if language == "zh":
        return re.compile(rf"(?<!\d)(?:{body})")
    # Not within a word, a version number, an address or a time of day.
    letter = "[0-9a-zà-ÿ_]"
    return re.compile(rf"(?<!{letter})(?<![./@#$€£])(?<!\d:)(?:{body})(?!{letter}|[.:/]\d|@|%)")
