"""Any model that sentence-transformers can load. Needs the extra of that name."""

import os
import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from aria_cli.listener import Listener
from aria_cli.models import hub
from aria_cli.models.embedding.embedder import Embedder, EmbeddingError, Matrix

WEIGHTS = ("*.safetensors", "pytorch_model*.bin")


def find(model: str) -> Path | None:
    """The weights, if the model is on this machine."""
    for pattern in WEIGHTS:
        if folder := hub.cached(_repository(model), [pattern, "config.json", "tokenizer_config.json"]):
            return min(folder.glob(pattern))
    return None


def download(model: str, listener: Listener) -> Path:
    _prepare()
    hub.require_hub(_repository(model))
    hub.clear_litter(_repository(model))
    listener.notice(f"Downloading the embedding model {model}. This may take some minutes.")
    from sentence_transformers import SentenceTransformer

    try:
        SentenceTransformer(_repository(model), device="cpu")
    except Exception as error:  # from any of the libraries beneath it
        raise hub.failed_download(error) from error
    if weights := find(model):
        return weights
    raise hub.failed_download(FileNotFoundError("it holds no weights that aria knows"))


class TransformersEmbedder(Embedder):
    def __init__(self, weights: Path) -> None:
        _prepare()
        try:
            with warnings.catch_warnings(action="ignore"):
                from sentence_transformers import SentenceTransformer

                self._model = SentenceTransformer(str(weights.parent), local_files_only=True)
            self.revision = hub.revision(weights)
        except Exception as error:
            raise EmbeddingError(
                f"The embedding model in {weights.parent} cannot be loaded ({type(error).__name__}).",
                "Delete the model's folder, and aria downloads it again.",
            ) from error

    def _embed(self, texts: Sequence[str]) -> Matrix:
        rows: Matrix = self._model.encode(list(texts), show_progress_bar=False)
        return rows


def _repository(model: str) -> str:
    """The library takes a bare name to be one of its own."""
    return model if "/" in model or hub.is_folder(model) else f"sentence-transformers/{model}"


def _prepare() -> None:
    """Check that the library is there, and keep it from printing or reporting."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    if find_spec("sentence_transformers") is None:
        raise EmbeddingError(
            "embedding.backend is sentence-transformers, which is not installed.",
            'In the folder that aria came from, run: pip install ".[sentence-transformers]"',
        )
