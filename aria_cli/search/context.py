"""What a turn is given to answer from."""

from dataclasses import replace
from typing import Any

from aria_cli.claims import queries
from aria_cli.language.excerpts import excerpt
from aria_cli.language.tokens import count_tokens, words
from aria_cli.search.filters import Filters
from aria_cli.search.hit import Hit
from aria_cli.search.hits import hits_of
from aria_cli.search.search import best_first, hits_at
from aria_cli.search.verdicts import rank_current
from aria_cli.store.store import Store

OTHER_HITS = 8  # rollups, messages and chunks together
HIT_TOKENS = 600  # a whole chunk of English; a longer message is cut down to its best stretch
LABEL_TOKENS = 12  # what a hit's citation adds to a prompt
LEAST_TOKENS = 40
SAME_WORDS = 0.85


def gather(
    store: Store,
    query: str,
    *,
    limit: int = OTHER_HITS,
    critical: bool = True,
    max_tokens: int | None = None,
    **narrowing: Any,
) -> list[Hit]:
    """Critical claims, then relevant claims, then up to `limit` rollups, messages and chunks, best first.

    The critical claims are always there; one that does not bear on the query has a score of 0 and no signals.
    The rest fits in what they leave of `max_tokens`, and holds nothing twice.
    `narrowing` goes to `Filters`.
    """
    settings = store.settings.recall
    filters = Filters(**narrowing)
    as_of, project, conversation = filters.as_of, filters.project, filters.conversation
    always = (
        queries.critical(store, as_of=as_of, project=project, conversation=conversation) if critical else []
    )
    claims, others = [], []
    if ranking := rank_current(store, query, filters, max(limit, settings.max_memories)):
        places = best_first(ranking)
        is_claim = {at: ranking.pool.items[at].kind == "claim" for at in places}
        claims = hits_at(store, ranking, [at for at in places if is_claim[at]])
        others = hits_at(store, ranking, [at for at in places if not is_claim[at]][: 2 * limit])
    critical_ids, relevant_ids = {claim.id for claim in always}, {hit.id for hit in claims}
    chosen = [hit for hit in claims if hit.id in critical_ids]
    chosen += hits_of(store, [claim.key for claim in always if claim.id not in relevant_ids], as_of=as_of)

    room = (settings.max_tokens if max_tokens is None else max_tokens) - sum(map(_tokens, chosen))
    seen = [set(words(hit.text)) for hit in chosen]
    tiers = [([hit for hit in claims if hit.id not in critical_ids], settings.max_memories), (others, limit)]
    for hits, most in tiers:
        full = len(chosen) + most
        for hit in hits:
            if len(chosen) == full:
                break
            if hit.kind != "claim" and room >= LEAST_TOKENS:
                allowed = room if hit.kind == "chunk" else min(room, HIT_TOKENS)
                hit = replace(hit, text=_excerpt(hit.text, query, allowed - LABEL_TOKENS))
            said = set(words(hit.text))
            if _tokens(hit) <= room and (hit.kind == "claim" or not any(_same(said, old) for old in seen)):
                chosen.append(hit)
                seen.append(said)
                room -= _tokens(hit)
    return chosen


def _tokens(hit: Hit) -> int:
    return count_tokens(hit.text) + LABEL_TOKENS


def _same(said: set[str], old: set[str]) -> bool:
    """Whether two texts have nearly the same words. Another number makes another fact."""
    differing = said ^ old
    return len(differing) <= (1 - SAME_WORDS) * len(said | old) and not any(w[0].isdigit() for w in differing)


def _excerpt(text: str, query: str, tokens: int) -> str:
    if count_tokens(text) <= tokens:
        return text
    return excerpt(text, query, int(0.9 * len(text) * tokens / count_tokens(text)))
