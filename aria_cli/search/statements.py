"""The ranking as the judge reads it: the best candidates, however weak and of every status."""

from dataclasses import dataclass

import numpy as np

from aria_cli.claims.claim import Claim
from aria_cli.search import eligibility
from aria_cli.search.filters import Filters
from aria_cli.search.measures import WORDS_WEIGHT as WORDS_WEIGHT
from aria_cli.search.ranking import rank
from aria_cli.store.items import Item
from aria_cli.store.store import Store


@dataclass(frozen=True, slots=True)
class Statement:
    item: Item  # of any kind that the filters admit
    claim: Claim | None
    cosine: float  # 0 where there are no vectors
    shared_words: float  # from 0 to 1, rare words counting for more
    closeness: float  # those two in one. Like them, it does not depend on the other candidates
    score: float = 0.0  # by which they are ordered; it compares only within one search
    relevant: bool = False  # whether it is close enough for `recall`


def nearest(
    store: Store, text: str, filters: Filters, limit: int, *, asking: bool = False
) -> list[Statement]:
    """Every candidate, best first: at least `limit` of each kind, if there are as many.

    With `asking`, the text is a question and its answers are wanted; otherwise what is like it. Claims of
    every status and scope count, but suspended ones.
    """
    ranking = rank(store, text, filters, limit, eligibility.everything, asking=asking)
    if ranking is None:
        return []
    pool, measures = ranking.pool, ranking.measures
    columns = measures.target_cosine, measures.shared_words, measures.closeness, ranking.scores()
    features = np.column_stack(columns).tolist()
    found = []
    for at in ranking.in_order(np.flatnonzero(ranking.eligible).tolist()):
        item, (cosine, shared, closeness, score) = pool.items[at], features[at]
        relevant = bool(ranking.relevant[at])
        found.append(Statement(item, pool.claims.get(item.key), cosine, shared, closeness, score, relevant))
    return found
