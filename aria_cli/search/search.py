"""From a question to ranked hits. Searching writes nothing."""

from typing import Any

import numpy as np

from aria_cli.errors import UsageError
from aria_cli.language.sameness import canonical
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.search.hits import describe
from aria_cli.search.ranking import Ranking
from aria_cli.search.verdicts import rank_current
from aria_cli.store.store import Store

SAME_MATCH = 0.75  # a message that matches much better than its claim does so by its other sentences


def search(store: Store, query: str, *, limit: int = 10, **narrowing: Any) -> list[Hit]:
    """The relevant items, best first; none when nothing is related. `narrowing` goes to `Filters`."""
    filters = Filters(**narrowing)
    if limit < 1:
        raise UsageError(f"A limit of {limit} leaves no room for hits.", "Ask for at least one.")
    ranking = rank_current(store, query, filters, limit)
    return hits_at(store, ranking, best_first(ranking)[:limit]) if ranking else []


def best_first(ranking: Ranking) -> list[int]:
    """The places of the relevant items. A claim and the message it came from count once."""
    found, pool = ranking.pool.items, ranking.pool
    places = np.flatnonzero(ranking.relevant).tolist()
    claims = {found[at].key: at for at in places if found[at].kind == "claim"}
    worded = {canonical(found[at].text): at for at in claims.values()}
    longest = max((len(found[at].text) for at in claims.values()), default=0)
    doubles = set()
    for at in places:
        if found[at].kind == "message":
            own = [claims[claim.key] for claim in pool.claims_in(found[at]) if claim.key in claims]
            copy = len(found[at].text) <= 2 * longest and canonical(found[at].text) in worded
            if copy or any(ranking.match[claim] >= SAME_MATCH * ranking.match[at] for claim in own):
                doubles.add(at)
            else:
                doubles.update(own)
    kept = ranking.in_order([at for at in places if at not in doubles])
    # A project's rollup may be the same as its week's, and a quiet month's as its one week's.
    first = {found[at].text: at for at in reversed(kept) if found[at].kind == "rollup"}
    return [at for at in kept if found[at].kind != "rollup" or first[found[at].text] == at]


def hits_at(store: Store, ranking: Ranking, places: list[int]) -> list[Hit]:
    found = [ranking.pool.items[at] for at in places]
    claims = {
        item.key: claim
        for item in found
        for claim in ranking.pool.claims_in(item)
        if item.kind == "claim" or claim.status != "active" or claim.doubted_by
    }
    signals = {
        item.key: {
            name: value for name, row in ranking.signals.items() if (value := round(float(row[at]), 2))
        }
        for item, at in zip(found, places, strict=True)
    }
    return describe(store, found, claims, signals)
