"""An embedding model served by Ollama."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from aria_cli.config.settings import ChatSettings
from aria_cli.models.chat.endpoint import Endpoint, not_installed
from aria_cli.models.chat.failures import ModelError
from aria_cli.models.embedding.embedder import Embedder, EmbeddingError, Matrix

LISTING_TIMEOUT_S = 5.0
EMBEDDING_TIMEOUT_S = 120.0  # the first request waits for the model to load
BATCH_TEXTS = 32


class OllamaEmbedder(Embedder):
    def __init__(self, model: str, url: str) -> None:
        self._model = model
        self._url = url
        with self._endpoint(LISTING_TIMEOUT_S) as endpoint:
            digests = {
                str(entry["name"]).lower().removesuffix(":latest"): str(entry.get("digest", ""))
                for entry in _call(endpoint, "/api/tags")["models"]
            }
            if (digest := digests.get(model.lower().removesuffix(":latest"))) is None:
                raise not_installed(model)
        self.revision = digest[:12]

    def _embed(self, texts: Sequence[str]) -> Matrix:
        import numpy as np

        rows = []
        with self._endpoint(EMBEDDING_TIMEOUT_S) as endpoint:
            for start in range(0, len(texts), BATCH_TEXTS):
                batch = [text or " " for text in texts[start : start + BATCH_TEXTS]]
                rows += _call(endpoint, "/api/embed", {"model": self._model, "input": batch})["embeddings"]
            return np.array(rows, dtype=np.float32)

    @contextmanager
    def _endpoint(self, timeout_s: float) -> Iterator[Endpoint]:
        try:
            endpoint = Endpoint(ChatSettings(url=self._url, timeout=timeout_s))
            try:
                yield endpoint
            finally:
                endpoint.close()
        except ModelError as error:
            remedy = "Check Ollama and embedding.url." if "chat." in error.remedy else error.remedy
            raise EmbeddingError(error.cause.replace("chat.url", "embedding.url"), remedy) from error
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise EmbeddingError(
                "The embedding server did not answer as Ollama does.", "Check embedding.url and OLLAMA_HOST."
            ) from error


def _call(endpoint: Endpoint, path: str, body: dict[str, Any] | None = None) -> Any:
    return json.loads("\n".join(endpoint.lines(path, body)))
