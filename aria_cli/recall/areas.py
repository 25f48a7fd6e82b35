"""Whether a request and a claim belong to the same area of life, as "tapas" and "I eat halal" do."""

from weakref import WeakKeyDictionary

import numpy as np

from aria_cli.language.phrases import table
from aria_cli.models.embedding.embedder import Matrix, cosines
from aria_cli.models.embedding.scale import Scale
from aria_cli.store.store import Store

SHARPNESS = 0.03  # an area whose cosine is lower by this much is 1/e as likely
NO_AREA = 0.15  # a text that is no closer than this to any area belongs to none

_vectors: "WeakKeyDictionary[Store, Matrix]" = WeakKeyDictionary()


def embed(store: Store) -> "Matrix | None":
    """A vector for each area, made once for an open store."""
    if store not in _vectors and (rows := store.vectors.embed(table("questions", "en")["areas"])) is not None:
        _vectors[store] = rows
    return _vectors.get(store)


def shared(areas: Matrix, scale: Scale, request: Matrix, texts: Matrix) -> Matrix:
    """For each text, from 0 to 1, how far it falls in the areas that the request falls in."""
    closeness = scale.common(cosines(np.vstack([request, texts]), areas))
    odds = np.exp((closeness.astype(np.float64) - NO_AREA) / SHARPNESS)
    roots = np.sqrt(odds / (len(areas) + odds.sum(axis=1, keepdims=True))).astype(np.float32)
    overlap: Matrix = roots[1:] @ roots[0]
    return overlap
