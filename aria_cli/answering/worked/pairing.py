"""Finds the two reports that a question compares."""

from collections.abc import Callable, Sequence
from itertools import permutations

from aria_cli.answering.worked import occasions
from aria_cli.answering.worked.gathering import Gatherer
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.answering.worked.result import Result, declined
from aria_cli.understanding.decisions import decision

Pair = tuple[Report | None, Report | None]

_RIVALS = 8


def pick(gatherer: Gatherer, query: Query, is_usable: Callable[[Report], bool]) -> Pair:
    """One for each side, or None. Those that give what is compared are preferred."""
    members = gatherer.members(query)
    if not members.sure:
        return None, None
    found = sorted([*members.sure, *members.doubtful], key=lambda one: -one.chance)[:_RIVALS]
    if not query.sides:
        distinct = [one.main for one in occasions.joined(gatherer, found, things=True)]
        sure = [one for one in distinct if one.chance >= decision("belongs").thresholds["sure"]]
        best = sorted(sure if len(sure) > 1 else distinct, key=lambda one: (not is_usable(one), -one.chance))
        return best[0], best[1] if len(best) > 1 else None
    texts = [one.whole for one in found]
    first, second = (gatherer.weigher.match(words, texts).sum(axis=0) for words in query.sides)

    def fit(at: int, side: int) -> float:
        return float((first, second)[side][at]) + found[at].chance + is_usable(found[at]) / 2

    if len(found) == 1:
        return (found[0], None) if first[0] >= second[0] else (None, found[0])
    a, b = max(permutations(range(len(found)), 2), key=lambda pair: fit(pair[0], 0) + fit(pair[1], 1))
    if query.operation in ("first", "last", "most", "least"):  # two tellings of one thing do not make a pair
        if first[a] < second[a] and first[b] < second[b]:
            return None, found[b]
        if first[a] > second[a] and first[b] > second[b]:
            return found[a], None
    return found[a], found[b]


def missing(query: Query, picked: Sequence[Report | None], reason: str, evidence: Sequence[Report]) -> Result:
    """Word of which side is not known."""
    lacking = [words for words, one in zip(query.sides, picked, strict=False) if one is None]
    if not lacking:
        return declined(query, "missing_other", evidence)
    return declined(query, reason, evidence, words="; ".join(lacking))


def capitalised(words: str) -> str:
    """As the start of an answer, which is never that of a quote or a list."""
    words = words.lstrip(">- ")
    return words[:1].upper() + words[1:]
