"""First use: merges the trained adapter into the base model's weights, and quantises them into the cache."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from aria_cli.listener import Listener
from aria_cli.models.judge import base

GRAPH, ADAPTER = "graph.onnx", "adapter.npz"
WEIGHTS, WORDS, PIECES, HEADS = "weights.bin", "words.npy", "pieces.txt", "heads.npz"

_ALIGNMENT = 64
_LARGEST = 63  # not 127: on processors without VNNI, sums of full-range products overflow
_ROWS_AT_ONCE = 8_192


def assemble(trained: Path, folder: Path, listener: Listener) -> None:
    """Make `folder` whole or not at all, so that neither a kill nor a second process can leave half of it."""
    weights, pieces, scores = base.fetch(listener)
    with np.load(trained / ADAPTER) as stored:
        adapter = {name: stored[name].astype(np.float32) for name in stored}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "judge")
        draft.mkdir()
        shutil.copyfile(trained / GRAPH, draft / GRAPH)
        merged = tensors(weights, adapter)
        with (draft / WEIGHTS).open("wb") as file:
            for name, offset in offsets(merged).items():
                file.seek(offset)
                file.write(merged[name].tobytes())
        table, *norm = (weights[name] for name in base.EMBEDDINGS)
        words = np.lib.format.open_memmap(draft / WORDS, "w+", np.float16, table.shape)
        for start in range(0, len(table), _ROWS_AT_ONCE):
            words[start : start + _ROWS_AT_ONCE] = base.normed(table[start : start + _ROWS_AT_ONCE], *norm)
        del words  # which closes its file
        (draft / PIECES).write_bytes("\n".join(pieces).encode())
        heads: dict[str, Any] = {name: array for name, array in adapter.items() if "layers" not in name}
        np.savez(draft / HEADS, scores=np.array(scores, np.float32), **heads)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # else another process was first
                raise


def tensors(weights: base.Weights, adapter: base.Weights) -> dict[str, Any]:
    """All that the graph needs, by name. Linear layers are 8-bit, with a scale for each output."""
    found: dict[str, Any] = {}
    for layer in range(base.LAYERS):
        prefix = f"deberta.encoder.layer.{layer}."
        for name, path in base.LINEAR.items():
            up, down = (adapter[f"layers.{layer}.linear.{name}.{half}"] for half in ("up", "down"))
            merged = (weights[f"{prefix}{path}.weight"] + up @ down).T
            found[f"{layer}.{name}.weight"], found[f"{layer}.{name}.scale"] = quantised(merged)
            found[f"{layer}.{name}.bias"] = weights[f"{prefix}{path}.bias"]
        for number, path in enumerate(base.NORMS):
            for part in ("weight", "bias"):
                found[f"{layer}.norm{number}.{part}"] = weights[f"{prefix}{path}.{part}"]
        for name in ("key", "query"):
            found[f"{layer}.{name}.positions"] = base.positions(weights, layer, name)
    return found


def quantised(matrix: Any) -> tuple[Any, Any]:
    """A matrix in 8 bits, and the scale of each column."""
    scale = np.abs(matrix).max(axis=0) / _LARGEST
    return np.rint(matrix / scale).astype(np.int8), scale


def offsets(arrays: Mapping[str, Any]) -> dict[str, int]:
    """Where each array starts in the file of weights."""
    found, end = {}, 0
    for name, array in arrays.items():
        found[name] = end
        end += -(-array.nbytes // _ALIGNMENT) * _ALIGNMENT
    return found
