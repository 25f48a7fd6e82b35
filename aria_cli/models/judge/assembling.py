"""First use: merges the trained adapter into the base model's weights, and quantises them into the cache."""

import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from aria_cli.listener import Listener
from aria_cli.models import integrity
from aria_cli.models.judge import base

GRAPH, ADAPTER = "graph.onnx", "adapter.npz"
WEIGHTS, WORDS, PIECES, HEADS = "weights.bin", "words.npy", "pieces.txt", "heads.npz"

_FILES = (GRAPH, WEIGHTS, WORDS, PIECES, HEADS)
_CHECKSUMS, _RECEIPT = "checksums.txt", "checked.txt"
_UNUSED_S = 60 * 86_400  # the copy that another release made is deleted once it has been left this long
_ALIGNMENT = 64
_LARGEST = 63  # not 127: on processors without VNNI, sums of full-range products overflow
_ROWS_AT_ONCE = 8_192


def is_sound(folder: Path, *, afresh: bool = False) -> bool:
    """Whether the folder is as it was assembled."""
    files, listed = [folder / name for name in _FILES], folder / _CHECKSUMS
    return integrity.is_sound(
        [*files, listed],
        lambda: integrity.checksums(files) == listed.read_bytes(),
        folder / _RECEIPT,
        afresh=afresh,
    )


def assemble(trained: Path, folder: Path, listener: Listener) -> None:
    """Make `folder`, unless another process does meanwhile, and clear what killed ones have left."""
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "assembling.lock"):
        if is_sound(folder):
            return
        unused = (one for one in folder.parent.glob("judge-*") if _is_unused(one))
        for litter in [folder, *folder.parent.glob("tmp*"), *unused]:
            shutil.rmtree(litter, ignore_errors=True)
        _write(trained, folder, listener)


def _is_unused(folder: Path) -> bool:
    receipt = folder / _RECEIPT  # which is written anew every week of use
    return time.time() - (receipt if receipt.exists() else folder).stat().st_mtime > _UNUSED_S


def _write(trained: Path, folder: Path, listener: Listener) -> None:
    """Make `folder` whole or not at all."""
    weights, pieces, scores = base.fetch(listener)
    with np.load(trained / ADAPTER) as stored:
        adapter = {name: stored[name].astype(np.float32) for name in stored}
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
        for name in _FILES:
            with (draft / name).open("r+b") as written:
                os.fsync(written.fileno())
        (draft / _CHECKSUMS).write_bytes(integrity.checksums([draft / name for name in _FILES]))
        draft.rename(folder)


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
