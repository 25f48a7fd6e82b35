"""How close any text is to a question, on the scale of the search, whether it is stored or not."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from aria_cli.models.embedding.embedder import cosines
from aria_cli.search import measures, vocabulary
from aria_cli.search.filters import Filters
from aria_cli.search.ranking import read_question
from aria_cli.store.store import Store


class Yardstick:
    """Holds what is worked out once for a question."""

    def __init__(self, store: Store, text: str, filters: Filters) -> None:
        self._store = store
        self.question = read_question(store, text, filters, asking=True)
        self._asked = measures.embed(store, replace(self.question, words=()))
        self._rarity = vocabulary.look_up(store, self.question.words).rarity

    def measure(self, texts: Sequence[str]) -> list[tuple[float, float]]:
        """The closeness of each text, and the share of the question's words that it holds."""
        if not texts:
            return []
        scale = self._store.vectors.scale() if self._asked else None
        rows = self._store.vectors.embed(texts) if scale else None
        cosine = np.zeros(len(texts), np.float32)
        if self._asked and scale and rows is not None:
            cosine = scale.common(cosines(self._asked.target[None], rows)[0])
        shared = np.array(self.shared_words(texts), np.float32)
        closeness = measures.closeness_of(self.question, self._asked, scale, cosine, shared)
        return list(zip(closeness.tolist(), shared.tolist(), strict=True))

    def shared_words(self, texts: Sequence[str]) -> list[float]:
        held = vocabulary.held_by(self.question.words, texts)
        if self.question.language == "de":
            held = np.maximum(held, vocabulary.within_compounds(self.question.words, list(texts)))
        shares: list[float] = (self._rarity @ held / max(float(self._rarity.sum()), 1e-9)).tolist()
        return shares
