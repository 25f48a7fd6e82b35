"""Joins the reports that tell of one occasion, so that it counts once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from aria_cli.answering.worked.gathering import Gatherer
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.answering.worked.wording import TOPIC
from aria_cli.claims.claim import JOINT
from aria_cli.language import rules
from aria_cli.language.dates import find_periods
from aria_cli.language.happened import Days
from aria_cli.language.tokens import terms
from aria_cli.models.embedding.embedder import cosines

_MOSTLY = 3  # a retelling has one in so many of the details
_COMPARED = 3  # the earlier occasions that are most like a report
_MOMENT = timedelta(minutes=10)  # within which a correction follows
_SLACK = timedelta(days=7)  # people place the same thing "last week" and "two weeks ago"


@dataclass(slots=True)
class Occasion:
    reports: list[Report]  # in the order told
    sequels: list[Report] = field(default_factory=list)  # what followed one, if that gave its amount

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


def joined(gatherer: Gatherer, query: Query, reports: Sequence[Report]) -> list[Occasion]:
    """Oldest first."""
    found: list[Occasion] = []
    for report in sorted(reports, key=lambda one: one.said):
        if (same := _told_together(query, found, report)) is not None:
            same.reports.append(report)
            continue
        rivals = _most_alike(gatherer, [one for one in found if _may_be(one, report)], report)
        if same := next((one for one in rivals if _is_retold_at_length(query, one, report)), None):
            same.reports.append(report)
            continue
        bearings = gatherer.judge.bearings([(one.main.whole, report.whole) for one in rivals])
        for rival, bearing in zip(rivals, bearings, strict=True):
            if bearing.corrects > max(bearing.both_hold, bearing.repeats) and _may_correct(rival, report):
                rival.reports[:] = [replace(report, corrected=rival.main.words)]
                break
            if bearing.repeats > bearing.both_hold and not _differs(rival, report):
                rival.reports.append(report)
                break
        else:
            found.append(Occasion([report]))
    return sorted(found, key=lambda one: one.main.order)


def beside(query: Query, doubtful: Sequence[Report], occasions: Sequence[Occasion]) -> list[Report]:
    """The doubtful reports, without those that only go on about a sure one."""
    return [one for one in doubtful if _told_together(query, occasions, one) is None]


def _told_together(query: Query, found: Sequence[Occasion], report: Report) -> Occasion | None:
    """The occasion that the same message tells of, or whose words the report leans on."""
    leans = JOINT in report.text
    for occasion in found:
        for other in occasion.reports:
            is_beside = report.message is not None and other.message == report.message
            goes_on = leans and timedelta() <= report.said - other.said <= _MOMENT and not report.quantities
            if not (is_beside or goes_on) or not _overlap(other.named, report.named, timedelta()):
                continue
            if query.operation == "count":
                is_another = bool(query.counted and query.says("in_lots"))
            else:
                is_another = bool(_amounts([other]).keys() & _amounts([report]).keys())
            if (leans or report.is_imported or not is_another) and (
                goes_on or not _differs(occasion, report)
            ):
                return occasion
    return None


def _may_be(occasion: Occasion, report: Report) -> bool:
    """In a log, what names no day happened when it was told. In a chat, it may have been at any time."""
    main = occasion.main
    if report.is_imported or main.is_imported:
        is_vague = any(one.named and one.named[0] != one.named[1] for one in (main, report))
        return _overlap(main.named, report.named, _SLACK if is_vague else timedelta())
    return occasion.day == report.day or _follows(occasion, report)


def _may_correct(occasion: Occasion, report: Report) -> bool:
    """Between two claims, that was settled when the later one was saved."""
    return _follows(occasion, report) and not (report.claim and occasion.main.claim)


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


def _is_retold_at_length(query: Query, occasion: Occasion, report: Report) -> bool:
    """In a chat, the same amount or details mean the same occasion. In a log they often mean the next."""
    if not report.is_imported or _differs(occasion, report):
        return False
    ours, theirs = _amounts(occasion.reports), _amounts([report])
    if any(unit and ours[unit] & theirs[unit] for unit in ours.keys() & theirs.keys()):
        return True
    details = _details(query, report)
    for other in occasion.reports:
        shared = details & _details(query, other)
        goes_on = other.item.thread == report.item.thread and (
            report.named in (None, other.named) or not other.named
        )
        if goes_on and (shared or not (report.named or theirs)):
            return True
        if len(shared) > 1 and _MOSTLY * len(shared) >= min(len(details), len(_details(query, other))):
            return True
    return False


def _details(query: Query, report: Report) -> set[str]:
    """Its terms, without those that any member may have."""
    text = rules.rule(TOPIC, query.language, "filler").sub("", report.words)
    for period in reversed(find_periods(text, report.said.date())):
        text = text[: period.start] + text[period.stop :]
    return set(terms(text)) - set(terms(query.text))


def _most_alike(gatherer: Gatherer, rivals: list[Occasion], report: Report) -> list[Occasion]:
    if len(rivals) < 2:
        return rivals
    rows = gatherer.weigher.vectors([report.whole, *(one.main.whole for one in rivals)])
    return [rivals[at] for at in (-cosines(rows[:1], rows[1:])[0]).argsort()[:_COMPARED]]
