"""Finds the quantities in a text, with their units. The words are in each language's `quantities` table."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import NamedTuple

from aria_cli.language import rules
from aria_cli.language.dates import find_periods, lower
from aria_cli.language.guessing import table_language
from aria_cli.language.measures import CLOCK, CURRENCIES, RACE_TIME, converted, converts, dimension
from aria_cli.language.phrases import table

_LANGUAGES = ("en", "de")
_LEAP_DAY = date(2024, 2, 29)  # against which every date can be read
_NEARBY_CHARS = 60
_LONGEST_RUN_KM = 250
_DIGITS = r"\d{1,3}(?:[,.'’]\d{3})+(?:[.,]\d\d?)?(?!\d)|\d+(?:[.,]\d+)?"
_END = r"(?![^\W\d])"
_SMALLER = {"h": "min", "st": "lb", "lb": "oz", "ft": "in"}  # as in "1h20" and "12 stone 4"
_CLOSES = re.compile(r"\s*(?:$|[,.;!)])")


class Quantity(NamedTuple):
    value: float
    unit: str  # from a fixed set, never the user's words; empty for a bare number
    start: int
    stop: int


def find_quantities(text: str) -> list[Quantity]:
    """The amounts and counts in the text, in order. Dates, ordinals, codes and phone numbers are none."""
    lowered = lower(text)
    found: list[Quantity] = []
    for match in _pattern().finditer(lowered):
        if quantity := _quantity(lowered, match):
            whole = _joined(lowered, found[-1], quantity) if found else None
            found[-1:] = [whole] if whole else [*found[-1:], quantity]
    if any(not one.unit or dimension(one.unit) == "duration" for one in found):
        for period in find_periods(text, _LEAP_DAY):
            if not period.counted:  # "in two weeks" is as often how long something took
                found = [one for one in found if not period.start <= one.start < period.stop or _is_sure(one)]
    return found


def unit_named(word: str) -> str | None:
    """The unit that a word stands for."""
    return _words("units").get(lower(word))


def _is_sure(quantity: Quantity) -> bool:
    return bool(quantity.unit) and dimension(quantity.unit) != "duration"


def _quantity(text: str, match: re.Match[str]) -> Quantity | None:
    start, stop = match.span()
    if match["amount"]:
        number, unit = _words("amounts")[match["amount"]].split()
        return Quantity(float(number), unit, start, stop)
    if match["time"]:
        return _time(text, match)
    word = match["sign"] or match["unit"] or ""
    unit = _words("units").get(word, "")
    nearby = text[max(0, start - _NEARBY_CHARS) : stop + _NEARBY_CHARS]
    if match["article"]:
        is_rate = re.search(r"(?:\d\S*(?: \w+)?|once|twice|times|mal) $", text[max(0, start - 20) : start])
        if not unit or unit in ("times", "s") or len(word) < 3 or (is_rate and dimension(unit) == "duration"):
            return None
    elif re.match(r"0\d|\d{8}", match["digits"] or "") or (word == "p" and not match["digits"]):
        return None
    value = _value(text, match, unit)
    if match["short"] == "k" and not unit and value <= _LONGEST_RUN_KM and not _says("thousands", nearby):
        unit = "km"
    elif match["short"]:
        value *= 1000
    if match["sign"] and match["unit"] == "m":
        value *= 1e6
    if word.startswith("pound") and _says("weighing", nearby):
        unit = "lb"
    if unit == "pence":
        value, unit = value / 100, "GBP"
    return Quantity(value, unit, start, stop)


def _value(text: str, match: re.Match[str], unit: str) -> float:
    if match["digits"]:
        value = _number(match["digits"], table_language(text), is_money=unit in CURRENCIES)
    else:
        value = sum(float(_words("numbers")[match[name]]) for name in ("word", "ones") if match[name]) or 1
    value += 0.5 * bool(match["half"] or match["half_after"])
    value *= float(_words("scales")[match["scale"]]) if match["scale"] else 1
    return -value if match["minus"] else value


def _number(digits: str, language: str, *, is_money: bool) -> float:
    """A mark before exactly three digits groups thousands, unless it is the language's decimal mark."""
    whole, mark, rest = re.fullmatch(r"(.*?)(?:([.,])(\d+))?", re.sub("['’]", "", digits)).groups("")  # type: ignore[union-attr]
    is_decimal_mark = mark == ("," if language == "de" else ".")
    if len(rest) == 3 and whole != "0" and (is_money or mark in whole or not is_decimal_mark):
        whole, rest = whole + rest, ""
    return float(f"{re.sub('[.,]', '', whole)}.{rest or 0}")


def _time(text: str, match: re.Match[str]) -> Quantity:
    """A time of day, or else how long something took."""
    numbers = [int(number) for number in re.findall(r"\d+", match["time"])]
    first, second, *third = [*numbers, 0][: max(len(numbers), 2)]
    before = text[max(0, match.start() - 12) : match.start()]
    if third:
        return Quantity(3600 * first + 60 * second + third[0], RACE_TIME, *match.span())
    if match["hours"]:
        return Quantity(first + second / 60, "h", *match.span())
    if match["clock"] or (first < 24 and _says("clock_before", before)):
        half = (match["clock"] or " ")[0]
        hour = first % 12 + 12 * (half == "p") if half in "ap" else first
        return Quantity(60 * hour + second, CLOCK, *match.span())
    return Quantity(60 * first + second, RACE_TIME, *match.span())


def _joined(text: str, large: Quantity, small: Quantity) -> Quantity | None:
    """The one quantity that two make, as in "2 hours and 10 minutes" or "12 euro 50"."""
    gap = text[large.stop : small.start].strip()
    if not large.unit or (gap and gap not in _entries("joiner")):
        return None
    unit = "min" if (large.unit, small.unit) == ("h", "m") else small.unit
    if not unit and not gap and (large.stop == small.start or _CLOSES.match(text, small.stop)):
        if large.unit in CURRENCIES and not text[large.stop - 1].isdigit() and small.stop - small.start == 2:
            return large._replace(value=large.value + small.value / 100, stop=small.stop)
        unit = _SMALLER.get(large.unit, "")
    if unit in (large.unit, RACE_TIME) or not converts(unit, large.unit) or large.value % 1:
        return None
    part = converted(small.value, unit, large.unit)
    return large._replace(value=large.value + part, stop=small.stop) if part < 1 else None


def _says(name: str, text: str) -> bool:
    return bool(rules.find("quantities", name, text))


def _entries(name: str) -> list[str]:
    return [entry for language in _LANGUAGES if (entry := table("quantities", language).get(name))]


@cache
def _words(name: str) -> dict[str, str]:
    """What each word of a list means."""
    lists = [table("quantities", language).get(name, {}) for language in _LANGUAGES]
    return {word: meaning for one in lists for meaning, words in one.items() for word in words.split("|")}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


@cache
def _pattern() -> re.Pattern[str]:
    units, numbers = _words("units"), _words("numbers")
    signs = _any_of(
        w for w, unit in units.items() if unit in CURRENCIES and (w == unit.lower() or not w.isalpha())
    )
    ones = _any_of(word for word, number in numbers.items() if len(number) == 1 and " " not in word)
    clock, half = ("|".join(_entries(name)) for name in ("clock_after", "and_a_half"))
    return re.compile(
        # Not within a word, a code or a version number, though "1h20" has two numbers.
        r"(?:(?<![\w/#])(?<!\d[.,:])(?<![a-z]-)|(?<=\dh)|(?<=\dst)|(?<=[\u3000-\u9fff]))(?:"
        rf"(?P<amount>{_any_of(_words('amounts'))})\b"
        rf"|(?P<time>\d{{1,3}}(?::[0-5]\d){{1,2}}|\d\d?(?:\.[0-5]\d)?(?= ?(?:{clock})\b))"
        rf"(?: ?(?:(?P<clock>{clock})|(?P<hours>h|hrs?|hours|std|stunden)|min\w*){_END})?"
        rf"|(?P<minus>(?<!\S)[-−](?=\d+ ?(?:°|deg|grad)))?(?:(?P<sign>{signs}) ?(?=\d))?"
        rf"(?:(?P<digits>(?>{_DIGITS}))(?:[,.]-+)?(?P<short>k{_END})?"
        rf"|(?P<word>{_any_of(numbers)})\b(?:(?<=ty)[ -](?P<ones>{ones})\b)?"
        rf"|(?P<article>{_any_of(_words('articles'))})\b)"
        rf"(?P<half> {half})?(?: (?P<scale>{_any_of(_words('scales'))})\b)?"
        rf"(?:(?(sign)|[ -]?)(?P<unit>{_any_of(units)}){_END}(?!(?<=[£€$])\d{{3}}|(?<= [£€$])\d)"
        rf"(?P<half_after> {half})?|(?![a-zà-ÿ\d]|/\d|[.,:]\d))"
        ")"
    )


def without_quantities(text: str) -> str:
    for quantity in reversed(find_quantities(text)):
        text = f"{text[: quantity.start]} {text[quantity.stop :]}"
    return " ".join(text.split()).strip(" ,.")
