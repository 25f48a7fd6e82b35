"""The ranking as `recall` shows it: with the stored verdicts on what is outdated. It asks no judge."""

from dataclasses import replace

import numpy as np

from aria_cli.search import eligibility, signals
from aria_cli.search.filters import Filters
from aria_cli.search.ranking import Ranking, rank
from aria_cli.store.store import Store

_JUST_BEFORE = 0.1  # enough to show in a rounded score


def rank_current(store: Store, query: str, filters: Filters, limit: int) -> Ranking | None:
    """The ranking of what may answer the query, in which nothing outdated leads."""
    ranking = rank(store, query, filters, limit, eligibility.screened)
    return ranking and _with_successors(_with_status(ranking))


def _with_status(ranking: Ranking) -> Ranking:
    """What no longer holds sinks, unless the question is about its time."""
    question, stated = ranking.question, [ranking.pool.claims_in(item) for item in ranking.pool.items]
    ended = np.array([any(claim.status not in ("active", "future") for claim in some) for some in stated])
    asked_for = np.array([any(eligibility.holds_during(c, question) for c in some) for some in stated])
    asked_for |= ended & (question.intent.time == "former")
    values = {"outdated": (ended & ~asked_for).astype(np.float32), "former": asked_for * ranking.match}
    return replace(ranking, signals=ranking.signals | signals.weighted(values))


def _with_successors(ranking: Ranking) -> Ranking:
    """What replaced a claim takes its place, though "sold it" may share no word with the question.

    What may have replaced it comes just before it, unless the question is about what was so earlier.
    """
    pool = ranking.pool
    places = {item.key: at for at, item in enumerate(pool.items)}
    own = ranking.scores() - ranking.signals["outdated"]
    scores, relevant = own.copy(), ranking.relevant.copy()

    def lead(old: int, new: int, margin: float) -> None:
        if relevant[old] and ranking.eligible[new]:
            relevant[new], scores[new] = True, max(scores[new], scores[old] + margin)

    for old, new in pool.successors.items():
        lead(places[old], places[new], 0)
        relevant[places[old]] = False
    doubted = [
        (claim.time, claim.key, at)
        for at, item in enumerate(pool.items)
        for claim in pool.claims_in(item)
        if claim.key in pool.doubters and ranking.question.intent.time != "former"
    ]
    for _, key, at in sorted(doubted):
        lead(at, places[pool.doubters[key]], _JUST_BEFORE)
    return replace(ranking, relevant=relevant, signals=ranking.signals | {"successor": scores - own})
