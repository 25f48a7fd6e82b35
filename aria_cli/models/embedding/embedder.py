"""What every embedding back end offers, and which one the settings ask for."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from aria_cli.config.settings import EmbeddingSettings
from aria_cli.errors import AriaError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Matrix: TypeAlias = "NDArray[np.float32]"

DEFAULT_MODELS = {
    "onnx": "Xenova/all-MiniLM-L6-v2",
    "sentence-transformers": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "ollama": "nomic-embed-text",
}
# What these families were trained to see before a question and before a text.
_PREFIXES = {
    "e5-": ("query: ", "passage: "),
    "nomic-embed-text": ("search_query: ", "search_document: "),
    "embeddinggemma": ("task: search result | query: ", "title: none | text: "),
    "mxbai-embed": ("Represent this sentence for searching relevant passages: ", ""),
}


class EmbeddingError(AriaError):
    """The embedding model cannot be had, or gave no usable vectors."""


@dataclass(frozen=True, slots=True)
class Choice:
    """The settings with their defaults filled in."""

    backend: str
    model: str
    query_prefix: str
    text_prefix: str


def choose(settings: EmbeddingSettings) -> Choice:
    model = settings.model or DEFAULT_MODELS[settings.backend]
    prefixes = (settings.query_prefix, settings.text_prefix)
    if not any(prefixes):
        prefixes = next((pair for family, pair in _PREFIXES.items() if family in model.lower()), prefixes)
    return Choice(settings.backend, model, *prefixes)


class Embedder(ABC):
    """A loaded model. `revision` changes whenever its weights do."""

    revision: str

    def embed(self, texts: Sequence[str]) -> Matrix:
        """One row of length 1 for each text. There must be at least one text."""
        import numpy as np

        rows = np.asarray(self._embed(texts), dtype=np.float32)
        if rows.ndim != 2 or len(rows) != len(texts) or not rows.size or not np.isfinite(rows).all():
            raise EmbeddingError(
                "The embedding model gave no usable vectors.", "Check that embedding.model names an embedder."
            )
        return unit(rows)

    def knows(self, word: str) -> bool:
        """Whether the word is in the model's vocabulary, where that can be told."""
        return False

    @abstractmethod
    def _embed(self, texts: Sequence[str]) -> Matrix: ...


def unit(rows: Matrix) -> Matrix:
    """The vector, or each row, scaled to length 1."""
    scaled: Matrix = rows / ((rows * rows).sum(axis=-1, keepdims=True) ** 0.5).clip(min=1e-9)
    return scaled


def cosines(some: Matrix, others: Matrix) -> Matrix:
    """A row for each of `some` unit vectors, with a column for each of the others."""
    import numpy as np

    # Not `@`: its threads gain nothing at this size, and stall for tens of milliseconds on a busy machine.
    products: Matrix = np.einsum("id,jd->ij", some, others)
    return products
