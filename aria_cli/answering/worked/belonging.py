"""How likely a report is to belong to a question: the judge's word, and plain features beside it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from aria_cli.answering.worked.query import Query
from aria_cli.answering.worked.reports import Report
from aria_cli.answering.worked.wording import find
from aria_cli.language.keywords import asked_words, keywords
from aria_cli.language.tokens import terms
from aria_cli.models.embedding.embedder import Matrix, cosines
from aria_cli.store.store import Store
from aria_cli.understanding.decisions import Features, decision, log_odds

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

_REMOTE = 0.35  # the judge learns from near misses, and says less of texts that are further off than this
_CLOSE, _HARDLY = 0.5, 0.1  # a closeness, and a share of words. Below them, a sibling is taken for the thing
_MEASURING = ("total", "average", "most", "least", "difference")


class Weigher:
    """Has each wording judged and embedded once."""

    def __init__(self, store: Store, judge: "Judge") -> None:
        self._store = store
        self._judge = judge
        self._vectors: dict[str, Matrix] = {}
        self._chances: dict[tuple[str, str], float] = {}

    def weighed(self, query: Query, reports: Sequence[Report]) -> list[Report]:
        """Each with the probability that it belongs."""
        chances = map(decision("belongs").chance, self.features(query, reports))
        return [replace(one, chance=chance) for one, chance in zip(reports, chances, strict=True)]

    def features(self, query: Query, reports: Sequence[Report]) -> list[Features]:
        """Some set a report against the others, since members resemble each other."""
        if not reports:
            return []
        places = {text: at for at, text in enumerate(dict.fromkeys(one.whole for one in reports))}
        texts = list(places)
        judged = np.array(self._answers(query.text, texts))
        odds = [log_odds(chance) for chance in judged]
        rows = self.vectors(texts)
        alike = cosines(rows, rows) * judged
        np.fill_diagonal(alike, 0)
        likeness = alike.max(axis=1)
        cosine, shared = np.max([self.match(words, texts) for words in query.sides or [query.text]], axis=0)
        best, usual_shared = max(odds), np.average(shared, weights=judged**2 + 1e-9)
        closeness = _own_closeness(reports, [float(cosine[places[one.whole]]) for one in reports])
        # Where the judge does not know the subject, it takes much that is remote too.
        remote = {places[one.whole] for one, near in zip(reports, closeness, strict=True) if near < _REMOTE}
        taken, closest = sum(judged[at] for at in remote), max(closeness)
        is_about_events = query.operation not in ("until", "yesno")
        return [
            {
                "judge": odds[at],
                "behind": best - odds[at],
                "closeness": near,
                "closeness_behind": closest - near,
                "remote": max(_REMOTE - near, 0),
                "remote_taken": float(taken - judged[at] * (at in remote))
                / (len(remote) + 1)
                * (closest - near),
                "nothing_close": max(_CLOSE - closest, 0),
                "cosine": float(cosine[at]),
                "words": float(shared[at]),
                "words_behind": float(max(usual_shared - shared[at], 0)),
                "never_named": bool(usual_shared < _HARDLY),
                "likeness": float(likeness[at]),
                "event": one.event - 0.5 if one.event is not None and is_about_events else 0,
                "undone": is_about_events and _is_undone(one.words),
                "other_doer": _has_other_doer(one.words, query.text),
                "no_amount": query.operation in _MEASURING and not one.quantities,
            }
            for one, near in zip(reports, closeness, strict=True)
            for at in [places[one.whole]]
        ]

    def match(self, words: str, texts: Sequence[str]) -> Matrix:
        """A row of the texts' cosines with the words, and one of the share of the words that each holds."""
        rows, asked = self.vectors([words, *texts]), asked_words(words)
        shared = [sum(not _keywords(text).isdisjoint(word.terms) for word in asked) for text in texts]
        return np.array([cosines(rows[:1], rows[1:])[0], np.divide(shared, len(asked) or 1)], np.float32)

    def vectors(self, texts: Sequence[str]) -> Matrix:
        """A row for each; zeros where there is no embedder."""
        if fresh := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            rows = self._store.vectors.embed(fresh)
            rows = np.zeros((len(fresh), 1), np.float32) if rows is None else rows
            self._vectors.update(zip(fresh, rows, strict=True))
        return np.array([self._vectors[text] for text in texts])

    def _answers(self, question: str, texts: Sequence[str]) -> list[float]:
        fresh = [pair for text in texts if (pair := (question, text)) not in self._chances]
        self._chances.update(zip(fresh, self._judge.answers(fresh), strict=True))
        return [self._chances[question, text] for text in texts]


def _own_closeness(reports: Sequence[Report], cosine: Sequence[float]) -> list[float]:
    """The search measures a message by its best part. Any other is as far behind as its cosine."""
    best: dict[int, float] = {}
    for one, own in zip(reports, cosine, strict=True):
        key = (one.message or one.item).key
        best[key] = max(own, best.get(key, own))
    return [
        one.closeness - (best[(one.message or one.item).key] - own) * (one.item.kind != "claim")
        for one, own in zip(reports, cosine, strict=True)
    ]


@lru_cache(maxsize=4096)
def _is_undone(text: str) -> bool:
    return bool(find("undone", text))


@lru_cache(maxsize=4096)
def _has_other_doer(text: str, question: str) -> bool:
    """Whether it opens with someone or something that does a thing, and that the question does not name."""
    found = find("doer", text)
    return bool(found and (doer := set(terms(found["words"]))) and doer.isdisjoint(terms(question)))


@lru_cache(maxsize=4096)
def _keywords(text: str) -> frozenset[str]:
    return frozenset(keywords(text))
