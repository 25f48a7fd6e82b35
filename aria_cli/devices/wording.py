"""Merges two versions of an item's words, such that what either device has cut stays out."""

from collections.abc import Iterable
from typing import NamedTuple

from aria_cli.language import units
from aria_cli.language.tokens import words


class Wording(NamedTuple):
    label: str
    text: str
    edits: frozenset[str]  # the stamps of the changes that made it


def merged(ours: Wording, theirs: Wording, *, only_shrinks: bool) -> Wording:
    """The version that has all the other's edits. Failing that, what both have kept, or else the later."""
    edits = ours.edits | theirs.edits
    for one, other in ((ours, theirs), (theirs, ours)):
        if one.edits > other.edits:
            return one
    if only_shrinks:
        return Wording(_common(ours.label, theirs.label), _common(ours.text, theirs.text), edits)
    return max(ours, theirs, key=lambda one: (max(one.edits, default=""), one[:2]))._replace(edits=edits)


def is_cut_from(short: str, long: str) -> bool:
    """Whether taking words out of one text can give the other."""
    remaining = iter(words(long))
    return all(word in remaining for word in words(short))


def _common(*texts: str) -> str:
    short, long = sorted(texts, key=lambda text: (len(text), text))
    if is_cut_from(short, long):
        return short
    kept = {wording for _, wording in _units(long)}
    return units.cut(short, [span for span, wording in _units(short) if wording not in kept])


def _units(text: str) -> Iterable[tuple[units.Span, str]]:
    return ((span, units.wording(text[slice(*span)])) for span in units.unit_spans(text))
