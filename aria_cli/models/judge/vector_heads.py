"""Trained heads on the default embedder's vectors. They cost next to nothing, and need no other model."""

from functools import cache
from typing import Protocol

import numpy as np

from aria_cli.models.embedding.embedder import DEFAULT_MODELS, Matrix, cosines
from aria_cli.models.judge.loading import TRAINED

FILE = "vector_heads.npz"


class MadeBy(Protocol):
    @property
    def model(self) -> str: ...


def apply_to(vectors: MadeBy | None) -> bool:
    """Whether the heads were trained on the model that made these vectors."""
    return vectors is not None and vectors.model == DEFAULT_MODELS["onnx"]


def worth_keeping(rows: Matrix) -> Matrix:
    """For each passage, a score that is below 0 only if it is very unlikely to hold anything to keep."""
    return _logits("worth_keeping", rows)[:, 0]


def shared_topic(request: Matrix, rows: Matrix) -> Matrix:
    """For each statement, from 0 to 1, how far it is on the topic on which advice is requested."""
    logits = _logits("topic", np.vstack([request, rows]))
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    roots = np.sqrt(odds / odds.sum(axis=1, keepdims=True))[:, :-1]  # the last is "none"
    overlap: Matrix = cosines(roots[:1], roots[1:])[0]
    return overlap


def towards_answer(question: Matrix) -> Matrix:
    """A question's vector, turned to where its answers tend to lie: from "where do I live" to addresses."""
    turned: Matrix = question + _logits("answer", question[None])[0]
    return turned / np.linalg.norm(turned)


def _logits(head: str, rows: Matrix) -> Matrix:
    logits: Matrix = cosines(rows, _heads()[f"{head}.weight"]) + _heads()[f"{head}.bias"]
    return logits


@cache
def _heads() -> dict[str, Matrix]:
    with np.load(TRAINED / FILE) as stored:
        return {name: array.astype(np.float32) for name, array in stored.items()}
