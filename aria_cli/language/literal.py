"""Finds words literally and whole. Case, spacing and the kind of apostrophe do not count; all else does."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from aria_cli.language.tokens import SPACED_LETTER, UNSPACED, fold
from aria_cli.language.units import Span

_PIECES = 4
# What makes another word or number of the one beside it: C++, 1.5, 14:30, -200.
_GOES_ON = re.compile(r"(?<=[\w+])[+#](?!\w)|(?<=\d)(?:[.:]\d|,\d{1,3}(?!\d))")
_BEGAN_EARLIER = re.compile(r"(?:(?<=\d[.:])|(?<=\d,)(?=\d{1,3}(?!\d))|(?<=[-+−])(?<![\w-].))(?=\d)")
_AROUND_A_WORD = ".,;:!?()[]<>\"'“”‘’*_"


class Phrase:
    """Some words to look for."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        pieces = sorted(set(re.findall(r"[^\W_]+", fold(text))), key=lambda piece: (-len(piece), piece))
        # A text can hold the phrase only if its folded form holds each of these, which is quick to test.
        self.pieces = tuple(pieces[:_PIECES]) or ("",)

    def spans(self, text: str) -> list[Span]:
        """Where the phrase stands in a text."""
        return [span for span in self._matches(text) if _is_whole(text, *span) and _is_alone(text, *span)]

    def resembles(self, text: str) -> bool:
        """Whether the text holds the phrase if accents and signs do not count."""
        folded = fold(text)
        return any(_is_whole(folded, *span) for span in self._folded._matches(folded))

    def other_spellings(self, text: str) -> set[str]:
        """What stands in a text that differs from the phrase only in accents or signs: José, for Jose."""
        count, tokens = len(self.text.split()), text.split()
        windows = (" ".join(tokens[at : at + count]) for at in range(len(tokens)))
        return {one.strip(_AROUND_A_WORD) for one in windows if self.resembles(one) and not self.spans(one)}

    def _matches(self, text: str) -> list[Span]:
        return [found.span(1) for found in self._pattern.finditer(text)] if self.text else []

    @cached_property
    def _folded(self) -> "Phrase":
        return Phrase(fold(self.text))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        forms = {unicodedata.normalize(form, self.text) for form in ("NFC", "NFD")}
        options = (r"\s+".join(re.sub("['’]", "['’]", re.escape(w)) for w in form.split()) for form in forms)
        return re.compile(f"(?=({'|'.join(options)}))", re.IGNORECASE)  # matches may overlap


def literal_pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds any of the phrases as whole words, whatever their case, spacing or kind of apostrophe."""
    options = set()
    for phrase in phrases:
        for form in {unicodedata.normalize(name, phrase.strip()) for name in ("NFC", "NFD")} - {""}:
            body = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in form.split())
            before = f"(?<!{SPACED_LETTER})" if re.match(SPACED_LETTER, form[0]) else ""
            after = f"(?!{SPACED_LETTER})" if re.match(SPACED_LETTER, form[-1]) else ""
            options.add(before + body + after)
    return re.compile("|".join(sorted(options, key=len, reverse=True)) or "(?!)", re.IGNORECASE)


def _is_whole(text: str, start: int, stop: int) -> bool:
    """Whether a span neither starts nor ends in the middle of a word."""
    edges = (text[at - 1 : at + 1] for at in (start, stop) if 0 < at < len(text))
    return not any(_is_letter(left) and _is_letter(right) for left, right in map(tuple, edges))


def _is_alone(text: str, start: int, stop: int) -> bool:
    return not (_BEGAN_EARLIER.match(text, start) or _GOES_ON.match(text, stop))


def _is_letter(character: str) -> bool:
    """Whether it belongs to a word of a script that has spaces."""
    if character.isascii():
        return character.isalnum()
    is_part = character.isalnum() or "\u0300" <= character <= "\u036f"
    return is_part and not re.match(f"[{UNSPACED}]", character)
