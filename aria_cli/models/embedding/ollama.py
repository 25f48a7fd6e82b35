"""An embedding model served by Ollama."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from aria_cli.config.settings import ChatSettings
from aria_cli.models.chat.endpoint import LOAD_TIMEOUT_S, Endpoint, not_installed
from aria_cli.models.chat.failures import ModelError
from aria_cli.models.chat.ollama import plain_name
from aria_cli.models.embedding.embedder import Embedder, EmbeddingError, Matrix

LISTING_TIMEOUT_S = 5.0
BATCH_TEXTS = 32


class OllamaEmbedder(Embedder):
    def __init__(self, model: str, url: str) -> None:
        self._model = model
        self._url = url
        with self._endpoint(LISTING_TIMEOUT_S) as endpoint:
            digests = {
                plain_name(str(entry["name"])): str(entry.get("digest", ""))
                for entry in endpoint.value("/api/tags")["models"]
            }
            if (digest := digests.get(plain_name(model))) is None:
                raise not_installed(model)
        self.revision = digest[:12]

    def _embed(self, texts: Sequence[str]) -> Matrix:
        import numpy as np

        rows = []
        with self._endpoint(LOAD_TIMEOUT_S) as endpoint:  # the first request waits for the model to load
            for start in range(0, len(texts), BATCH_TEXTS):
                batch = [text or " " for text in texts[start : start + BATCH_TEXTS]]
                rows += endpoint.value("/api/embed", {"model": self._model, "input": batch})["embeddings"]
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
