"""The user's own statements that are closest to a text, however weakly: the few that the judge then reads."""

from dataclasses import dataclass

import numpy as np

from aria_cli import limits
from aria_cli.claims import queries
from aria_cli.claims.claim import Claim
from aria_cli.language.guessing import language_of
from aria_cli.language.phrases import LANGUAGES
from aria_cli.models.embedding.embedder import Matrix, cosines
from aria_cli.models.judge import vector_heads
from aria_cli.search import candidates, question, vocabulary
from aria_cli.search.filters import Filters
from aria_cli.search.measures import TRUST
from aria_cli.store import items, vector_rows
from aria_cli.store.items import Item
from aria_cli.store.store import Store

FOREIGN_NOISE = 0.3  # what an English embedder adds to the cosine of any two texts in another language
TURNED_GAIN = 1.25  # a question turned towards its answers has lost that noise, and has smaller cosines
WORDS_WEIGHT = 0.35  # of the share of the text's words that an item holds, beside its cosine


@dataclass(frozen=True, slots=True)
class Statement:
    item: Item  # a claim, or a message
    claim: Claim | None
    cosine: float  # 0 where there are no vectors
    shared_words: float  # from 0 to 1, rare words counting for more
    closeness: float


def nearest(
    store: Store, text: str, filters: Filters, limit: int, *, asking: bool = False
) -> list[Statement]:
    """The closest of each kind, closest first. Claims of every status and scope count, but suspended ones."""
    text = text[: limits.QUERY_CHARS]
    words = question.words_of(text, queries.aliases(store, project=filters.project))
    rows = store.vectors.embed_questions([text])
    language = language_of(text)
    with store.read():
        scale = store.vectors.scale() if rows is not None else None
        trust = 0.0 if scale is None else 1.0 if scale.multilingual else TRUST.get(language, 0.0)
        held = vocabulary.look_up(store, words, mend_spelling=asking)
        vector = rows[0] if rows is not None and scale else None
        turned = asking and language in LANGUAGES and vector_heads.apply_to(store.vectors.made_by())
        if turned and vector is not None:
            vector = vector_heads.towards_answer(vector)
        keys = candidates.closest(store, vector, held.ranked(), filters, 2 * limit)
        found = list(items.by_keys(store, keys).values())
        if not found:
            return []
        claims = queries.by_keys(store, [item.key for item in found if item.kind == "claim"])
        cosine = scale.common(_cosines(store, vector, found)) if scale else np.zeros(len(found), np.float32)
    matches = held.matches(np.array([item.key for item in found], dtype=np.int64))
    if language == "de":
        matches = np.maximum(matches, vocabulary.within_compounds(words, [item.text for item in found]))
    shared = held.rarity @ matches / max(float(held.rarity.sum()), 1e-9)
    meaning = TURNED_GAIN * cosine if turned else cosine - (1 - trust) * FOREIGN_NOISE * (cosine > 0)
    # Where the embedder does not know the language, the words count for more.
    closeness = meaning + WORDS_WEIGHT * (2 - trust) * shared
    statements = [
        Statement(item, claims.get(item.key), *map(float, values))
        for item, *values in zip(found, cosine, shared, closeness, strict=True)
    ]
    return sorted(statements, key=lambda one: (-one.closeness, -one.item.key))


def _cosines(store: Store, vector: "Matrix | None", found: list[Item]) -> Matrix:
    """For each item, the cosine of its closest passage."""
    rows = vector_rows.load(store, [item.key for item in found])
    if vector is None:
        return np.zeros(len(found), np.float32)
    best = [cosines(vector[None], rows[item.key]).max() if item.key in rows else 0 for item in found]
    return np.array(best, np.float32)
