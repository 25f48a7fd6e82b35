"""Cuts a clause out of its sentence, so that what is left still reads as it did."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from aria_cli.language import units
from aria_cli.language.phrases import listed
from aria_cli.language.tokens import terms
from aria_cli.language.units import Span

_CLOSING = ".!?…。！？"
_JOINT_CHARS = 40


def spans_to_cut(text: str, wanted: Iterable[Span], spared: list[Span]) -> list[Span]:
    """The wanted spans without the spared ones, each with the comma or "and" that tied it to the rest."""
    wanted = sorted(wanted)
    cuts = []
    for unit in units.units_touching(text, wanted):
        inside = [(max(start, unit[0]), min(stop, unit[1])) for start, stop in wanted]
        pieces = [piece for span in inside for piece in _without(span, spared)]
        pieces = [piece for piece in pieces if units.has_words(text[slice(*piece)])]
        rest = " ".join(text[start:stop] for start, stop in _without(unit, pieces))
        is_shared = any(start < unit[1] and unit[0] < stop for start, stop in spared)
        if is_shared or (pieces and terms(rest)):
            tidied = [_with_joint(text, unit, piece) for piece in _joined(text, pieces)]
            cuts += [piece for span in tidied for piece in _without(span, spared)]
        else:
            cuts.append(unit)
    return cuts


def widened(text: str, hit: Span, spared: list[Span]) -> list[Span]:
    """The units that a hit touches, up to the nearest spared span on each side of it."""
    first = max((stop for _, stop in spared if stop <= hit[0]), default=0)
    last = min((start for start, _ in spared if start >= hit[1]), default=len(text))
    spans = [(max(start, first), min(stop, last)) for start, stop in units.units_touching(text, [hit])]
    return [(start, stop) for start, stop in spans if start < stop]


def starts(text: str) -> list[int]:
    """Where a later clause may begin: after a comma, a stop or an "and"."""
    joints = re.finditer(rf"(?:\s*(?:[,;:.!?…–—]|\b(?:{_joining()}))\s)+", text, re.IGNORECASE)
    return [joint.end() for joint in joints if joint.start()]


def _without(span: Span, holes: Iterable[Span]) -> Iterator[Span]:
    start, stop = span
    for first, last in sorted(holes):
        if first < stop and start < last:
            if start < first:
                yield start, first
            start = last
    if start < stop:
        yield start, stop


def _joined(text: str, pieces: list[Span]) -> list[Span]:
    """The pieces, with those that only a joint parts made into one."""
    joined: list[Span] = []
    for start, stop in sorted(pieces):
        if joined and _joint().fullmatch(text[joined[-1][1] : start]):
            joined[-1] = joined[-1][0], max(joined[-1][1], stop)
        else:
            joined.append((start, stop))
    return joined


def _with_joint(text: str, unit: Span, piece: Span) -> Span:
    """A first clause takes the joint after it. Any other takes the one before, and leaves what follows."""
    start, stop = piece
    if not units.has_words(text[unit[0] : start]):
        following = _joint().match(text, stop, unit[1])
        return unit[0], following.end() if following else stop
    stop = start + len(text[start:stop].rstrip(_CLOSING))
    return _joint_before(text, unit[0], start), _joint_before(text, start, stop)


def _joint_before(text: str, limit: int, end: int) -> int:
    starts = range(max(limit, end - _JOINT_CHARS), end + 1)
    return next(start for start in starts if _joint().fullmatch(text, start, end))


def _joining() -> str:
    return "|".join(map(re.escape, listed("disclosure", "joining")))


@cache
def _joint() -> re.Pattern[str]:
    return re.compile(rf"(?:[\s,;，；、&–—]|\b(?:{_joining()})\b)*", re.IGNORECASE)
