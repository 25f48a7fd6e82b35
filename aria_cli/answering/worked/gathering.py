"""Finds the reports that belong to a question. It reads on until they stop belonging."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from aria_cli.answering.worked import joining, reports
from aria_cli.answering.worked.belonging import Weigher
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.search import statements
from aria_cli.search.filters import Filters
from aria_cli.store.store import Store
from aria_cli.understanding.decisions import Features, decision

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

_DRY_RUN = 16  # after so many wordings in a row that do not belong, no more are read
_FIRST_SEARCH, _WIDER = 48, 6
_BATCH = 8
_SENTENCES = 2  # that are read of a long message
_EXAMPLES = 6  # from outside the period, which show what a member looks like
_LONG_COUNT_SHARE = 3  # beyond the short counts that are fitted on, doubt is measured per member
_SLOW_FROM = 100  # reports
_TOLD_WITHIN = timedelta(days=7)  # most things are
_TASK = "Working it out"

Wanted = Callable[[Report], bool]
Group = list[Report]  # those of one wording, or the sentences of one imported message


class Members(NamedTuple):
    sure: list[Report]  # oldest first
    doubtful: list[Report]
    are_clear: bool  # whether the sure ones are likely enough to be just those that belong


class Gatherer:
    def __init__(self, store: Store, judge: "Judge", filters: Filters) -> None:
        self.store = store
        self.judge = judge
        self.today = store.today()
        self.weigher = Weigher(store, judge)
        self._filters = replace(
            filters,
            kinds=["claim", "message"],
            roles=["user"],
            stating=True,
            before=self.today + timedelta(days=1),
        )

    def members(self, query: Query, wanted: Wanted | None = None) -> Members:
        """The reports that belong, of those that are wanted: by default, those of the question's period."""
        thresholds = decision("belongs").thresholds
        read = self._read(query, wanted or (lambda one: lies_in(one, query) and not self._is_to_come(one)))
        sure, doubtful = [], []
        for one in sorted(
            (one for one in read if one.chance >= thresholds["doubtful"]), key=lambda r: r.order
        ):
            if reports.is_declined(self.store, one):
                continue
            if one.chance >= thresholds["sure"] and lies_in(one, query, surely=True):
                sure.append(one)
            else:
                doubtful.append(one)
        layer, chances = decision("complete"), {one.whole: one.chance for one in read}
        complete = layer.chance(features_of_all(list(chances.values()), len({one.whole for one in sure})))
        return Members(sure, doubtful, complete >= layer.thresholds["act"])

    def closest(self, query: Query, wanted: Wanted, most: int) -> list[Report]:
        """The first few candidates, unjudged."""
        groups = _grouped(list(filter(wanted, self._candidates(query, _FIRST_SEARCH)[0])))
        return self._best_sentences(query, groups[:most])

    def _read(self, query: Query, wanted: Wanted) -> list[Report]:
        """The wanted candidates, closest first and each with its chance, as far as the first dry run."""
        read: list[Report] = []
        examples = self.closest(query, lambda one: not wanted(one), _EXAMPLES) if query.period else []
        least = decision("belongs").thresholds["doubtful"]
        for batch in self._batches(query, wanted):
            read = self.weigher.weighed(query, [*examples, *read, *batch])[len(examples) :]
            if len(read) >= _SLOW_FROM:
                self.store.listener.progress(_TASK, len(read), None)
            chances = list({one.whole: one.chance for one in read}.values())
            if len(chances) >= _DRY_RUN and max(chances[-_DRY_RUN:]) < least:
                break
        if len(read) >= _SLOW_FROM:
            self.store.listener.progress(_TASK, len(read), len(read))
        return read

    def _batches(self, query: Query, wanted: Wanted) -> Iterator[list[Report]]:
        """Every wanted candidate, from ever wider searches."""
        seen: set[tuple[int, str, date]] = set()
        limit, is_all = _FIRST_SEARCH, False
        while not is_all:
            found, is_all = self._candidates(query, limit)
            groups = _grouped([one for one in found if _identity(one) not in seen and wanted(one)])
            seen.update(map(_identity, found))
            for at in range(0, len(groups), _BATCH):
                yield self._best_sentences(query, groups[at : at + _BATCH])
            limit *= _WIDER

    def _candidates(self, query: Query, limit: int) -> tuple[list[Report], bool]:
        """Closest first, and whether a wider search would find no more."""
        searches = [(words, self._filters) for words in (query.text, *query.sides)]
        if query.period:
            first, last = query.period
            told = replace(
                self._filters,
                since=first,
                before=min(last, self.today - _TOLD_WITHIN) + _TOLD_WITHIN + timedelta(days=1),
            )
            searches.append((query.text, told))
        each = [statements.nearest(self.store, *search, limit, asking=True) for search in searches]
        by_closeness = sorted((one for found in each for one in found), key=lambda one: one.closeness)
        best = {one.item.key: one for one in by_closeness}
        found = reports.of_statements(self.store, list(best.values()), self._filters)
        found = [replace(one, asked=query.text) for one in joining.as_told(self.store, found)]
        return sorted(found, key=lambda one: -one.closeness), len(each[-1]) < limit

    def _best_sentences(self, query: Query, groups: list[Group]) -> list[Report]:
        """Of a long message, the judge reads only the sentences that are most like the question."""
        self.weigher.vectors([one.whole for group in groups for one in group])
        best = []
        for group in groups:
            if len({one.whole for one in group}) > _SENTENCES:
                texts = [one.whole for one in group]
                fits = [self.weigher.match(words, texts).sum(axis=0) for words in query.sides or [query.text]]
                order = sorted(range(len(group)), key=lambda at: -max(fit[at] for fit in fits))
                group = [group[at] for at in sorted(order[:_SENTENCES])]
            best += group
        return best

    def _is_to_come(self, report: Report) -> bool:
        """Whether it is a task, which tells of nothing that happened, or an appointment that lies ahead."""
        if report.claim is None or (entry := report.claim.schedule) is None or entry.kind == "state":
            return False
        return entry.kind != "appointment" or (report.claim.day or date.min) > self.today


def features_of_all(chances: Sequence[float], members: int) -> Features:
    """What the layer "complete" weighs: the expected mistakes, of which a long count can bear more."""
    bearable = max(math.sqrt(members), members / _LONG_COUNT_SHARE, 1)
    return {"mistakes": sum(min(chance, 1 - chance) for chance in chances) / bearable}


def lies_in(report: Report, query: Query, *, surely: bool = False) -> bool:
    """Whether it may lie in the question's period; with `surely`, whether its likeliest day does."""
    if query.period is None:
        return True
    first, last = (None if surely else report.named) or (report.day, report.day)
    return all(
        any(first <= end and begin <= last for begin, end in periods)
        for periods in ([query.period], query.listed or [query.period])
    )


def _grouped(found: list[Report]) -> list[Group]:
    groups: dict[int | str, Group] = defaultdict(list)
    for report in found:
        groups[report.item.key if report.is_imported and not report.claim else report.whole].append(report)
    return list(groups.values())


def _identity(report: Report) -> tuple[int, str, date]:
    return report.item.key, report.text, report.said.date()
