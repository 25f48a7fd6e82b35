"""Picks, from the quantities in a report, the one that a question is about."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aria_cli.answering.worked.occasions import Occasion
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.answering.worked.wording import find
from aria_cli.claims.claim import JOINT
from aria_cli.language import measures
from aria_cli.language.keywords import asked_words, keywords
from aria_cli.language.quantities import Quantity
from aria_cli.language.sentences import sentences

_NOUN_WORDS = 3  # "12 ripe plum tomatoes"
_CLAUSE_BREAK = re.compile(r"[,;:+]\s|\b(?:and|plus|but|while|und|aber)\b")


def of_each(query: Query, occasions: Sequence[Occasion]) -> list[Quantity | None]:
    """The amount of each. A bare number among prices is a price."""
    dimension = _dimension(query, occasions)
    told = {one.words for occasion in occasions for one in occasion.reports}
    found = [_of_occasion(query, occasion, dimension, told) for occasion in occasions]
    units = Counter(one.unit for one in found if one and one.unit)
    usual = units.most_common(1)[0][0] if units else query.unit
    return [one and one._replace(unit=one.unit or usual) for one in found]


def in_one_unit(query: Query, amounts: Sequence[Quantity]) -> dict[str, list[float]]:
    """The values by unit, the commonest first. What converts is given in the unit asked for, or the usual."""
    usual = [unit for unit, _ in Counter(one.unit for one in amounts).most_common()]
    found: dict[str, list[float]] = {}
    for one in sorted(amounts, key=lambda one: usual.index(one.unit)):
        unit = next(unit for unit in (query.unit or one.unit, *usual) if _leads(query, unit, one.unit, usual))
        found.setdefault(unit, []).append(measures.converted(one.value, one.unit, unit))
    return found


def names(words: str, text: str) -> bool:
    """Whether the text holds any of the words, in any form."""
    held = set(keywords(text))
    return any(not held.isdisjoint(word.terms) for word in asked_words(words))


def noun_after(report: Report, quantity: Quantity) -> str:
    """The words that a number counts; empty if it stands alone."""
    after = report.words[quantity.stop :]
    if not quantity.stop or find("no_noun", after):
        return ""
    return " ".join(re.split(r"[,.;:!?]", after)[0].split()[:_NOUN_WORDS])


def _leads(query: Query, unit: str, given: str, usual: list[str]) -> bool:
    first = next(one for one in usual if measures.converts(one, given))
    return measures.converts(unit, given) and unit in (query.unit or first, first)


def _dimension(query: Query, occasions: Sequence[Occasion]) -> str:
    """What the question says that it measures, else what most of the occasions give."""
    given: Counter[str] = Counter()
    for occasion in occasions:
        given.update({measures.dimension(q.unit) for one in occasion.reports for q in one.quantities})
    asked = query.dimensions
    if named := [dimension for dimension in asked if given[dimension]]:
        return named[0]
    if query.unit or "money" in asked or (asked and "length" not in asked):
        return asked[0]
    if query.counted and given[""]:
        return ""
    # Bare numbers go with any unit, but do not make a rare one the subject.
    weights = {name: count * (2 if name else 1) + (name == "money") / 2 for name, count in given.items()}
    return max(weights, key=weights.__getitem__, default="")


def _of_occasion(query: Query, occasion: Occasion, dimension: str, told: set[str]) -> Quantity | None:
    """From its own words, else from the next sentence, unless that tells of another of the occasions."""
    sequels = [
        replace(one, text=f"{one.text}{JOINT}{sequel}", corrected="")
        for one in occasion.reports
        for sequel in sentences(one.around()[1].lstrip(".,;! "))[: 1 if one.is_imported else 2]
        if not any(words in sequel for words in told)
    ]
    for reports, wanted in ((occasion.reports, dimension), (occasion.reports, ""), (sequels, dimension)):
        for report in reports:
            fitting = [one for one in report.quantities if measures.dimension(one.unit) == wanted]
            if not wanted:
                fitting = _bare(query, report, fitting, stands_in=bool(dimension))
            if fitting:
                occasion.sequels = [report] if reports is sequels else []
                return _one_of(query, report, fitting)
    return None


def _bare(query: Query, report: Report, numbers: list[Quantity], *, stands_in: bool) -> list[Quantity]:
    """A number that counts something is no price or distance."""
    alone = [one for one in numbers if not noun_after(report, one)]
    if stands_in:
        return [] if report.is_imported else alone
    return [one for one in numbers if names(query.text, noun_after(report, one))] or alone or numbers[:1]


def _one_of(query: Query, report: Report, fitting: list[Quantity]) -> Quantity:
    """A stated whole, else those beside the question's words. Several in a log add up."""
    text = report.words
    fitting = [one for one in fitting if not find("other_price", text[: one.start])] or fitting
    for is_meant in (lambda words: find("whole", words), lambda words: names(query.text, words)):
        fitting = [one for one in fitting if is_meant(_clause(text, one))] or fitting
    if query.operation != "total" or report.is_imported or not fitting[0].unit:
        fitting = fitting[:1]
    unit = fitting[0].unit
    values = [
        measures.converted(one.value, one.unit, unit)
        * (_lot(report, one) if query.operation == "total" else 1)
        for one in fitting
        if measures.converts(one.unit, unit)
    ]
    return fitting[0]._replace(value=sum(values))


def _clause(text: str, quantity: Quantity) -> str:
    before, after = _CLAUSE_BREAK.split(text[: quantity.start]), _CLAUSE_BREAK.split(text[quantity.stop :])
    return f"{before[-1]} {after[0]}"


def _lot(report: Report, price: Quantity) -> float:
    """How many were had at a price that is for each."""
    if not find("each", report.words[price.stop :]):
        return 1
    counts = [one.value for one in report.quantities if one.unit in ("", "day") and one.start != price.start]
    return counts[0] if counts else 1
