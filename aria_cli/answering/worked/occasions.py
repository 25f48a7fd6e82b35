"""Joins the reports that tell of one occasion, so that it counts once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from aria_cli.answering.worked.gathering import Gatherer
from aria_cli.answering.worked.reports import Report
from aria_cli.claims.claim import JOINT
from aria_cli.language import measures
from aria_cli.language.happened import Days
from aria_cli.models.embedding.embedder import cosines

_COMPARED = 3  # the earlier occasions that are most like a report
_MOMENT = timedelta(minutes=10)  # within which a correction follows
_SLACK = timedelta(days=7)  # people place the same thing "last week" and "two weeks ago"


@dataclass(slots=True)
class Occasion:
    reports: list[Report]  # in the order told

    @property
    def main(self) -> Report:
        """The one that says most exactly when it was, and of those the first."""
        return min(self.reports, key=lambda one: one.named[1] - one.named[0] if one.named else timedelta.max)

    @property
    def day(self) -> date:
        return self.main.day

    @property
    def chance(self) -> float:
        return max(one.chance for one in self.reports)


def joined(gatherer: Gatherer, reports: Sequence[Report], *, things: bool = False) -> list[Occasion]:
    """Oldest first. Where `things` are counted, one message may tell of several."""
    found: list[Occasion] = []
    for report in sorted(reports, key=lambda one: one.said):
        if (same := _told_together(found, report, things)) is not None:
            same.reports.append(report)
            continue
        rivals = _most_alike(gatherer, [one for one in found if _may_be(one, report)], report)
        bearings = gatherer.judge.bearings([(one.main.whole, report.whole) for one in rivals])
        for rival, bearing in zip(rivals, bearings, strict=True):
            if bearing.corrects > max(bearing.both_hold, bearing.repeats) and _follows(rival, report):
                rival.reports[:] = [replace(report, corrected=rival.main.words)]
                break
            is_retold = bearing.repeats > bearing.both_hold or _shares_amount(rival, report)
            if is_retold and not _differs(rival, report):
                rival.reports.append(report)
                break
        else:
            found.append(Occasion([report]))
    return sorted(found, key=lambda one: one.main.order)


def beside(doubtful: Sequence[Report], occasions: Sequence[Occasion]) -> list[Report]:
    """The doubtful reports, without those that only go on about a sure one."""
    return [one for one in doubtful if _told_together(occasions, one, False) is None]


def _told_together(found: Sequence[Occasion], report: Report, things: bool) -> Occasion | None:
    for occasion in found:
        for other in occasion.reports:
            if report.message and other.message == report.message and not _differs(occasion, report):
                is_another = things and not report.is_imported and JOINT not in report.text
                if not is_another and _overlap(other.named, report.named, timedelta()):
                    return occasion
    return None


def _may_be(occasion: Occasion, report: Report) -> bool:
    """In a log, what names no day happened when it was told. In a chat, it may have been at any time."""
    main = occasion.main
    if report.is_imported or main.is_imported:
        is_vague = any(one.named and one.named[0] != one.named[1] for one in (main, report))
        return _overlap(main.named, report.named, _SLACK if is_vague else timedelta())
    return occasion.day == report.day or _follows(occasion, report)


def _follows(occasion: Occasion, report: Report) -> bool:
    return report.said - occasion.reports[-1].said <= _MOMENT


def _overlap(ours: Days | None, theirs: Days | None, slack: timedelta) -> bool:
    return not (ours and theirs) or (ours[0] - slack <= theirs[1] and theirs[0] - slack <= ours[1])


def _amounts(reports: Sequence[Report]) -> dict[str, set[float]]:
    found: dict[str, set[float]] = {}
    for quantity in (quantity for one in reports for quantity in one.quantities):
        found.setdefault(quantity.unit, set()).add(quantity.value)
    return found


def _differs(occasion: Occasion, report: Report) -> bool:
    ours, theirs = _amounts(occasion.reports), _amounts([report])
    is_typed = not (report.is_imported or occasion.main.is_imported)
    if is_typed and report.message != occasion.main.message and report.day != occasion.day:
        return True
    return any(ours[unit].isdisjoint(theirs[unit]) for unit in ours.keys() & theirs.keys())


def _shares_amount(occasion: Occasion, report: Report) -> bool:
    """Told at length, the very same price is the same purchase. In a log it is often the next."""
    ours, theirs = _amounts(occasion.reports), _amounts([report])
    shared = (unit for unit in ours.keys() & theirs.keys() if ours[unit] & theirs[unit])
    return report.is_imported and any(measures.dimension(unit) == "money" for unit in shared)


def _most_alike(gatherer: Gatherer, rivals: list[Occasion], report: Report) -> list[Occasion]:
    if len(rivals) < 2:
        return rivals
    rows = gatherer.weigher.vectors([report.whole, *(one.main.whole for one in rivals)])
    return [rivals[at] for at in (-cosines(rows[:1], rows[1:])[0]).argsort()[:_COMPARED]]
