"""How an ONNX model's vectors for the tokens of a text become one vector."""

import json
from pathlib import Path
from typing import Any

from aria_cli.models.embedding.embedder import EmbeddingError

CONFIG = "1_Pooling/config.json"
MODULES = "modules.json"
BY_THE_MODEL = "sentence_embedding"  # an output in which the graph has done it already
MEAN, FIRST = "mean", "cls"
_KNOWN = (MEAN, FIRST, "max", "lasttoken")
# Families trained on the first token, whose ONNX copies often lack the file that says so.
_FIRST_TOKEN_FAMILIES = ("bge-", "mxbai-embed", "arctic-embed", "granite-embedding")
_OTHER_BACK_END = "Use it with: aria config set embedding.backend sentence-transformers"


def method_of(model: str, folder: Path, outputs: list[str]) -> str:
    """The method that the model was trained with. Raises `EmbeddingError` if aria lacks it."""
    if BY_THE_MODEL in outputs:
        return BY_THE_MODEL
    try:
        layers = [module["type"].rpartition(".")[2] for module in _read(folder / MODULES) or []]
        methods = _methods(_read(folder / CONFIG) or {})
    except (OSError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise EmbeddingError(
            f"{MODULES} or {CONFIG} in {folder} is damaged.", "Get the model's files again."
        ) from error
    if "Dense" in layers:
        raise EmbeddingError(f"{model} has a dense layer that its ONNX file leaves out.", _OTHER_BACK_END)
    if not methods:
        return FIRST if any(family in Path(model).name.lower() for family in _FIRST_TOKEN_FAMILIES) else MEAN
    if len(methods) > 1 or methods[0] not in _KNOWN:
        raise EmbeddingError(
            f"{model} pools its tokens by {' and '.join(methods)}, which the onnx back end cannot do.",
            _OTHER_BACK_END,
        )
    return methods[0]


def pooled(method: str, vectors: Any, mask: Any) -> Any:
    """One vector for each text, of any length. `mask` is 1 for its tokens and 0 for the padding."""
    import numpy as np

    if vectors.ndim == 2:
        return vectors
    if method == FIRST:
        return vectors[:, 0]
    if method == "lasttoken":
        return vectors[np.arange(len(vectors)), mask.sum(axis=1) - 1]
    if method == "max":
        return np.where(mask[:, :, None], vectors, -np.inf).max(axis=1)
    return np.einsum(
        "btd,bt->bd", vectors, mask.astype(np.float32)
    )  # the sum points the same way as the mean


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else None


def _methods(config: dict[str, Any]) -> list[str]:
    """sentence-transformers names the method, or in older files has a flag for each."""
    named = config.get("pooling_mode") or [
        flag.removeprefix("pooling_mode_").removesuffix("_tokens").removesuffix("_token")
        for flag, chosen in config.items()
        if flag.startswith("pooling_mode_") and chosen
    ]
    return [named] if isinstance(named, str) else list(named)
