"""A sentence-transformers model exported to ONNX, run without torch."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from aria_cli.listener import Listener
from aria_cli.models import hub, runtime
from aria_cli.models.embedding.embedder import Embedder, EmbeddingError, Matrix

WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER = "tokenizer.json"
MAX_TOKENS = 256
BATCH_TOKENS = 512  # small batches stay in the processor's cache


def find(model: str) -> tuple[Path, Path] | None:
    """The tokenizer and the weights, if both are on this machine."""
    for weights in WEIGHTS:
        if folder := hub.cached(model, [TOKENIZER, weights]):
            return folder / TOKENIZER, folder / weights
    return None


def download(model: str, listener: Listener) -> tuple[Path, Path]:
    hub.require_hub(model)
    return hub.download(model, [TOKENIZER], listener), hub.download(model, WEIGHTS, listener)


class OnnxEmbedder(Embedder):
    def __init__(self, tokenizer: Path, weights: Path) -> None:
        os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
        from tokenizers import Tokenizer

        try:
            self.revision = hub.revision(weights)
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = runtime.session(weights)
        except runtime.RuntimeMissingError as error:
            raise EmbeddingError(error.cause, error.remedy) from error
        except Exception as error:  # both libraries raise plain exceptions
            raise EmbeddingError(
                f"The embedding model in {tokenizer.parent} is damaged.",
                "Delete the model's folder, and aria downloads it again.",
            ) from error
        self._padding = (self._tokenizer.padding or {}).get("pad_id", 0)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._inputs = [node.name for node in self._session.get_inputs()]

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
        """The sum of each text's token vectors, which points the same way as their mean."""
        import numpy as np

        ids = np.full((len(batch), len(batch[0])), self._padding, dtype=np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        try:
            output = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        except Exception as error:
            raise EmbeddingError(
                "The ONNX model cannot embed text.", "Check that embedding.model names an embedder."
            ) from error
        return output if output.ndim == 2 else np.einsum("btd,bt->bd", output, mask.astype(np.float32))
