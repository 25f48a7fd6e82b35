"""A sentence-transformers model exported to ONNX, run without torch."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from aria_cli.listener import Listener
from aria_cli.models import hub, runtime
from aria_cli.models.embedding import pooling
from aria_cli.models.embedding.embedder import Embedder, EmbeddingError, Matrix

WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER = "tokenizer.json"
MAX_TOKENS = 256
BATCH_TOKENS = 512  # small batches stay in the processor's cache
_INPUTS = ("input_ids", "attention_mask", "token_type_ids")
# How a graph names a file that holds some of its weights: the key, then the name's length and the name.
_LOCATION = re.compile(rb"\n\x08location\x12([\x01-\x7f])")


def find(model: str) -> tuple[Path, Path] | None:
    """The tokenizer and the weights, if both are on this machine."""
    for weights in WEIGHTS:
        if folder := hub.cached(model, [TOKENIZER, weights]):
            return folder / TOKENIZER, folder / weights
    return None


def download(model: str, listener: Listener) -> tuple[Path, Path]:
    hub.require_hub(model)
    tokenizer = hub.download(model, [TOKENIZER], listener)
    for name in (pooling.CONFIG, pooling.MODULES):
        with suppress(hub.MissingFileError):  # many repositories have neither
            hub.download(model, [name], listener)
    weights = hub.download(model, WEIGHTS, listener)
    for name in _outside_weights(weights):
        beside = PurePosixPath(*weights.parent.relative_to(tokenizer.parent).parts, name)
        hub.download(model, [str(beside)], listener)
    return tokenizer, weights


class OnnxEmbedder(Embedder):
    def __init__(self, model: str, tokenizer: Path, weights: Path) -> None:
        os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
        from tokenizers import Tokenizer

        try:
            files = [weights, *sorted(weights.parent.glob(f"{weights.name}?data*"))]
            self.revision = "".join(map(hub.revision, files))
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = runtime.session(weights)
        except runtime.RuntimeMissingError as error:
            raise EmbeddingError(error.cause, error.remedy) from error
        except Exception as error:  # both libraries raise plain exceptions
            raise _why_not_loaded(tokenizer.parent, weights, error) from error
        outputs = [node.name for node in self._session.get_outputs()]
        self._pooling = pooling.method_of(model, tokenizer.parent, outputs)
        self._output = self._pooling if self._pooling in outputs else outputs[0]
        if self._pooling != pooling.MEAN:  # so that vectors made by another method are never mixed in
            self.revision += f"-{self._pooling}"
        self._padding = (self._tokenizer.padding or {}).get("pad_id", 0)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._inputs = [node.name for node in self._session.get_inputs()]
        if unknown := [name for name in self._inputs if name not in _INPUTS]:
            raise EmbeddingError(
                f"{model} takes the input {unknown[0]}, which the onnx back end does not give.",
                "Check that embedding.model names an embedder, or use another embedding.backend.",
            )

    def knows(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def _embed(self, texts: Sequence[str]) -> Matrix:
        import numpy as np

        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(list(texts))]
        order = sorted(range(len(tokens)), key=lambda at: -len(tokens[at]))
        batches, start = [], 0
        while start < len(order):
            stop = start + max(1, BATCH_TOKENS // max(1, len(tokens[order[start]])))
            batches.append([tokens[at] for at in order[start:stop]])
            start = stop
        if len(batches) == 1:
            pooled = [self._run(batches[0])]
        else:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(runtime.threads()) as threads:
                pooled = list(threads.map(self._run, batches))
        return np.concatenate(pooled)[np.argsort(order)]

    def _run(self, batch: list[list[int]]) -> Any:
        import numpy as np

        ids = np.full((len(batch), len(batch[0])), self._padding, dtype=np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        given = dict(zip(_INPUTS, (ids, mask, np.zeros_like(ids)), strict=True))
        try:
            output = self._session.run([self._output], {name: given[name] for name in self._inputs})[0]
        except Exception as error:
            raise EmbeddingError(
                "The ONNX model cannot embed text.", "Check that embedding.model names an embedder."
            ) from error
        return pooling.pooled(self._pooling, output, mask)


def _outside_weights(graph: Path) -> list[str]:
    """The files beside the graph that hold its weights, as those of a large model do."""
    data = graph.read_bytes()
    names = {data[found.end() : found.end() + found[1][0]] for found in _LOCATION.finditer(data)}
    return sorted(name.decode() for name in names if re.fullmatch(rb"\w[\w.-]*", name))


def _why_not_loaded(folder: Path, weights: Path, error: Exception) -> EmbeddingError:
    again = "Delete the model's folder, and aria downloads it again."
    with suppress(OSError):
        if missing := [name for name in _outside_weights(weights) if not (weights.parent / name).is_file()]:
            return EmbeddingError(
                f"The embedding model in {folder} lacks {missing[0]}, which holds its weights.",
                f"Put that file beside {weights.name}. Or: {again}",
            )
    reason = str(error).strip().partition("\n")[0].rpartition("failed:")[2].strip(" .")[-200:]
    return EmbeddingError(
        f"The embedding model in {folder} is damaged or cannot be run here ({reason}).", again
    )
