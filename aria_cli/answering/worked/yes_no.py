"""Yes or no, by what the statements say to the question."""

from dataclasses import replace

from aria_cli.answering.worked import sums
from aria_cli.answering.worked.gathering import Gatherer, lies_in
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report, is_declined
from aria_cli.answering.worked.result import Result, declined
from aria_cli.answering.worked.wording import reply
from aria_cli.store.ids import key_of
from aria_cli.understanding.decisions import Features, decision, log_odds

_READ = 12
_SHOWN = 3


def answer(gatherer: Gatherer, query: Query) -> Result | None:
    if query.period and query.period[0] > gatherer.today:
        return None  # that is for the agenda
    if query.bound and (query.says("ever") or query.says("past")):
        return _by_amount(gatherer, query)
    layer, read = decision("settles"), candidates(gatherer, query)
    settling = [
        (replace(report, chance=chance), says_yes)
        for report, (values, says_yes) in zip(read, features(gatherer, query, read), strict=True)
        if (chance := layer.chance(values)) >= layer.thresholds["sure"]
        and not is_declined(gatherer.store, report)
    ]
    if not settling:
        return None
    settling.sort(key=lambda pair: (pair[0].item.time, pair[0].item.key), reverse=True)
    # What happened once stays true. Otherwise the newest word holds.
    happened = [pair for pair in settling if pair[1]] if query.says("ever") or query.period else []
    report, says_yes = (happened or settling)[0]
    claim = report.claim
    if (
        claim
        and claim.status in ("replaced", "lapsed", "future")
        and not (query.says("past") or query.period)
    ):
        successors = [one for one in read if claim.replaced_by and one.item.key == key_of(claim.replaced_by)]
        if says_yes and successors and query.says("still"):
            return Result(reply("no", query.language), successors[:1], {"earlier": [report]})
        return declined(query, "out_of_date", [report]) if claim.status == "lapsed" else None
    agreeing = [one for one, yes in settling if yes == says_yes and one is not report and _is_current(one)]
    earlier = [one for one, yes in settling if yes != says_yes and one.item.time <= report.item.time]
    lead = reply("yes" if says_yes else "no", query.language)
    return Result(lead, [report, *agreeing][:_SHOWN], {"earlier": earlier[:1]})


def candidates(gatherer: Gatherer, query: Query) -> list[Report]:
    """Of a period, its events, and the states that were told by its end."""

    def is_wanted(report: Report) -> bool:
        is_state = report.event is not None and report.event < 0.5 and report.claim is not None
        return lies_in(report, query) or bool(query.period and is_state and report.day <= query.period[1])

    return gatherer.closest(query, is_wanted, _READ)


def features(gatherer: Gatherer, query: Query, read: list[Report]) -> list[tuple[Features, bool]]:
    """What the layer "settles" weighs for each, and whether it says yes rather than no."""
    belonging = gatherer.weigher.features(query, read)
    stances = gatherer.judge.stances([(query.text, one.whole) for one in read])
    return [
        ({**values, "stance": log_odds(max(stance.yes, stance.no))}, stance.yes > stance.no)
        for values, stance in zip(belonging, stances, strict=True)
    ]


def _is_current(report: Report) -> bool:
    return report.claim is None or report.claim.status not in ("replaced", "lapsed")


def _by_amount(gatherer: Gatherer, query: Query) -> Result | None:
    """Whether any occasion passed a limit. That is arithmetic, which the judge cannot do."""
    asked = replace(query, operation="count")
    passing, *_ = sums.selected(gatherer, asked)
    if passing:
        return Result(reply("yes", query.language), [one.main for one in passing])
    others = [
        one.main for one in sums.selected(gatherer, replace(asked, bound=None))[0] if one.main.quantities
    ]
    return Result(reply("no", query.language), others) if others else None
