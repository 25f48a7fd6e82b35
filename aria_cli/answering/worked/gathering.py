"""Finds the reports that belong to a question. It reads on until they stop belonging."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from aria_cli.answering.worked import reports
from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.language.keywords import asked_words, keywords
from aria_cli.models.embedding.embedder import Matrix, cosines
from aria_cli.search import statements
from aria_cli.search.filters import Filters
from aria_cli.store.store import Store
from aria_cli.understanding.decisions import Features, decision, log_odds

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

_FIRST_SEARCH, _WIDER = 48, 6
_BATCH = 12
_DRY_RUN = 20  # after so many in a row that do not belong, no more are read
_SENTENCES = 2  # of an imported message
_SLOW_FROM = 120  # wordings
_TOLD_WITHIN = timedelta(days=8)  # most things are
_TASK = "Working it out"

Wanted = Callable[[Report], bool]


class Members(NamedTuple):
    """Each oldest first."""

    sure: list[Report]
    doubtful: list[Report]


class Gatherer:
    def __init__(self, store: Store, judge: "Judge", filters: Filters) -> None:
        self.store = store
        self.judge = judge
        self.today = store.today()
        self._filters = replace(filters, kinds=["claim", "message"], roles=["user"], stating=True)
        self._vectors: dict[str, Matrix] = {}
        self._chances: dict[tuple[str, str], float] = {}

    def members(self, query: Query, wanted: Wanted | None = None) -> Members:
        """The reports in the question's period that belong."""
        thresholds = decision("belongs").thresholds
        found = self.weighed(query, wanted)
        found = [one for one in found if one.chance >= thresholds["doubtful"]]
        found = sorted(
            (one for one in found if not reports.is_declined(self.store, one)), key=lambda r: r.order
        )
        sure = [one.chance >= thresholds["sure"] and lies_in(one, query, surely=True) for one in found]
        return Members(
            *([one for one, s in zip(found, sure, strict=True) if s == side] for side in (True, False))
        )

    def weighed(self, query: Query, wanted: Wanted | None = None) -> list[Report]:
        """All that were read, closest first, each with the probability that it belongs."""
        layer, limit = decision("belongs"), _FIRST_SEARCH
        read: list[Report] = []
        seen: set[tuple[int, str, date]] = set()
        while True:
            groups, is_all = self._candidates(query, limit, wanted or (lambda one: self._is_past(one, query)))
            groups = [
                new for group in groups if (new := [one for one in group if _identity(one) not in seen])
            ]
            for at in range(0, len(groups), _BATCH):
                batch = groups[at : at + _BATCH]
                seen.update(_identity(one) for group in batch for one in group)
                read += self._best_sentences(query, batch)
                chances = map(layer.chance, self.features(query, read))
                read = [replace(one, chance=chance) for one, chance in zip(read, chances, strict=True)]
                if len(self._chances) >= _SLOW_FROM:
                    self.store.listener.progress(_TASK, len(self._chances), None)
                last = list({one.whole: one.chance for one in read}.values())[
                    -_DRY_RUN - len(query.sides) * 4 :
                ]
                if len(last) >= _DRY_RUN and max(last) < layer.thresholds["doubtful"]:
                    is_all = True
                    break
            if is_all:
                break
            limit *= _WIDER
        if len(self._chances) >= _SLOW_FROM:
            self.store.listener.progress(_TASK, len(self._chances), len(self._chances))
        return read

    def closest(self, query: Query, wanted: Wanted, most: int) -> list[Report]:
        """The first few candidates, unjudged."""
        return self._best_sentences(query, self._candidates(query, _FIRST_SEARCH, wanted)[0][:most])

    def features(self, query: Query, read: Sequence[Report]) -> list[Features]:
        """What the layer "belongs" weighs."""
        if not read:
            return []
        texts = list(dict.fromkeys(one.whole for one in read))
        judged = np.array(self.answers(query.text, texts))
        odds = [log_odds(chance) for chance in judged]
        rows = self.vectors(texts)
        alike = cosines(rows, rows) * judged
        np.fill_diagonal(alike, 0)
        likeness = alike.max(axis=1).tolist()
        cosine, shared = np.max([self.match(words, texts) for words in query.sides or [query.text]], axis=0)
        places, best = {text: at for at, text in enumerate(texts)}, max(odds)
        is_about_events = query.operation not in ("until", "yesno")
        return [
            {
                "judge": odds[at],
                "behind": best - odds[at],
                "closeness": one.closeness,
                "cosine": float(cosine[at]),
                "words": float(shared[at]),
                "likeness": likeness[at],
                "event": one.event - 0.5 if one.event is not None and is_about_events else 0,
            }
            for one in read
            for at in [places[one.whole]]
        ]

    def answers(self, question: str, texts: Sequence[str]) -> list[float]:
        """By the judge alone, which reads each wording once."""
        fresh = [pair for text in dict.fromkeys(texts) if (pair := (question, text)) not in self._chances]
        self._chances.update(zip(fresh, self.judge.answers(fresh), strict=True))
        return [self._chances[question, text] for text in texts]

    def match(self, words: str, texts: Sequence[str]) -> Matrix:
        """A row of the texts' cosines with the words, and one of the share of the words that each holds."""
        rows, asked = self.vectors([words, *texts]), asked_words(words)
        shared = [sum(not _keywords(text).isdisjoint(word.terms) for word in asked) for text in texts]
        return np.array([cosines(rows[:1], rows[1:])[0], np.divide(shared, len(asked) or 1)], np.float32)

    def vectors(self, texts: Sequence[str]) -> Matrix:
        """A row for each; zeros where there is no embedder."""
        if fresh := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            rows = self.store.vectors.embed(fresh)
            self._vectors.update(
                zip(fresh, np.zeros((len(fresh), 1), np.float32) if rows is None else rows, strict=True)
            )
        return np.array([self._vectors[text] for text in texts])

    def _is_past(self, report: Report, query: Query) -> bool:
        """What is still to do, or to come, has not happened."""
        claim = report.claim
        if claim and claim.type != "event" and (claim.day or date.min) > self.today:
            return bool(claim.schedule is None or claim.schedule.kind == "state") and lies_in(report, query)
        return lies_in(report, query)

    def _candidates(self, query: Query, limit: int, wanted: Wanted) -> tuple[list[list[Report]], bool]:
        """The wanted reports by wording or imported message, closest first, and whether there are no more."""
        searches = [(words, self._filters) for words in (query.text, *query.sides)]
        if query.period:
            first, last = query.period
            told = replace(self._filters, since=first, before=min(last, self.today) + _TOLD_WITHIN)
            searches.append((query.text, told))
        best: dict[int, statements.Statement] = {}
        is_all = True
        for words, filters in searches:
            found = statements.nearest(self.store, words, filters, limit, asking=True)
            is_all = len(found) < limit  # the last search is the narrowest
            for one in found:
                best[one.item.key] = max(one, best.get(one.item.key, one), key=lambda one: one.closeness)
        found = sorted(best.values(), key=lambda one: -one.closeness)
        groups: dict[int | str, list[Report]] = defaultdict(list)
        for report in sorted(
            reports.of_statements(self.store, found, self._filters), key=lambda r: -r.closeness
        ):
            if wanted(report):
                groups[report.item.key if report.is_imported and not report.claim else report.whole].append(
                    report
                )
        return list(groups.values()), is_all

    def _best_sentences(self, query: Query, groups: list[list[Report]]) -> list[Report]:
        """Of a long message, the judge reads only the sentences that are most like the question."""
        self.vectors([one.whole for group in groups for one in group])
        best = []
        for group in groups:
            if len({one.whole for one in group}) > _SENTENCES:
                fit = self.match(query.text, [one.whole for one in group]).sum(axis=0)
                group = [group[at] for at in sorted(np.argsort(-fit)[:_SENTENCES])]
            best += group
        return best


@lru_cache(maxsize=4096)
def _keywords(text: str) -> frozenset[str]:
    return frozenset(keywords(text))


def _identity(report: Report) -> tuple[int, str, date]:
    return report.item.key, report.text, report.said.date()


def lies_in(report: Report, query: Query, *, surely: bool = False) -> bool:
    """Whether it may lie in the question's period; with `surely`, whether its likeliest day does."""
    if query.period is None:
        return True
    first, last = (None if surely else report.named) or (report.day, report.day)
    return first <= query.period[1] and query.period[0] <= last
