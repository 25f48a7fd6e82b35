"""The base model that the judge was trained from: where it is, its shape, and the names of its weights."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from aria_cli.listener import Listener
from aria_cli.models import hub
from aria_cli.models.embedding.embedder import Matrix
from aria_cli.models.judge.encoding import MAX_PIECES

MODEL = "cross-encoder/nli-deberta-v3-xsmall"  # Apache-2.0
COMMIT = "a150876415327c80daeff35ca6f68f5ed8cf5c24"
SHA256 = {
    "tokenizer.json": "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    "model.safetensors": "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
}

LAYERS, WIDTH, HEADS, EPSILON = 12, 384, 6, 1e-7
SCORE_SCALE = (3 * WIDTH / HEADS) ** -0.5  # a score is the sum of three products
REACH = MAX_PIECES - 1  # the greatest distance between two pieces

EMBEDDINGS = tuple(
    f"deberta.embeddings.{name}" for name in ("word_embeddings.weight", "LayerNorm.weight", "LayerNorm.bias")
)
LINEAR = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "merge": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}
NORMS = ("attention.output.LayerNorm", "output.LayerNorm")

Weights = Mapping[str, Matrix]


def fetch(listener: Listener) -> tuple[dict[str, Matrix], list[str], list[float]]:
    """The weights, the pieces of the vocabulary and their scores. Raises `hub.DownloadError`."""
    vocabulary, weights = (hub.pinned(MODEL, COMMIT, *file, listener) for file in SHA256.items())
    pieces, scores = zip(*json.loads(vocabulary.read_bytes())["model"]["vocab"], strict=True)
    return _mapped(weights), list(pieces), list(scores)


def discard_damaged() -> list[str]:
    """Delete the downloaded files that are damaged, and return their names."""
    return [
        name
        for name, digest in SHA256.items()
        if hub.discard_if_damaged(hub.pinned_path(MODEL, COMMIT, name), digest)
    ]


def positions(weights: Weights, layer: int, name: str) -> Matrix:
    """Each distance from `-REACH` to `REACH` as a layer's "key" or "query", by head and dimension."""
    table = weights["deberta.encoder.rel_embeddings.weight"]
    middle = len(table) // 2
    near = normed(
        table[middle - REACH : middle + REACH + 1],
        weights["deberta.encoder.LayerNorm.weight"],
        weights["deberta.encoder.LayerNorm.bias"],
    )
    path = f"deberta.encoder.layer.{layer}.{LINEAR[name]}"
    projected = near @ weights[f"{path}.weight"].T + weights[f"{path}.bias"]
    return np.ascontiguousarray(projected.reshape(len(near), HEADS, -1).transpose(1, 2, 0))


def normed(rows: Matrix, weight: Matrix, bias: Matrix) -> Matrix:
    centred = rows - rows.mean(axis=-1, keepdims=True)
    scaled: Matrix = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + EPSILON) * weight + bias
    return scaled


def _mapped(path: Path) -> dict[str, Matrix]:
    """The float arrays of a safetensors file. Its library would copy all 284 MB into memory."""
    raw = np.memmap(path, mode="r")
    start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    return {
        name: np.asarray(raw[start:][slice(*entry["data_offsets"])]).view("<f4").reshape(entry["shape"])
        for name, entry in json.loads(raw[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }
