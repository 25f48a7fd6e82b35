"""An embedding model served by Ollama."""

import os
from collections.abc import Sequence
from typing import Any

from aria_cli.models.embedding.embedder import Embedder, EmbeddingError, Matrix

CONNECT_TIMEOUT_S = 2
REPLY_TIMEOUT_S = 120
BATCH_TEXTS = 64


class OllamaEmbedder(Embedder):
    def __init__(self, model: str, url: str) -> None:
        self._model = model
        url = url or os.environ.get("OLLAMA_HOST") or "127.0.0.1:11434"
        self._url = url if "://" in url else f"http://{url}"
        digests = {entry["name"]: entry["digest"] for entry in self._call("/api/tags")["models"]}
        digest = digests.get(model) or digests.get(f"{model}:latest")
        if digest is None:
            raise EmbeddingError(f"Ollama has no model named {model}.", f"Run: ollama pull {model}")
        self.revision = digest[:12]

    def _embed(self, texts: Sequence[str]) -> Matrix:
        rows: Any = []
        for start in range(0, len(texts), BATCH_TEXTS):
            body = {"model": self._model, "input": texts[start : start + BATCH_TEXTS]}
            rows += self._call("/api/embed", body)["embeddings"]
        return rows  # type: ignore[no-any-return]

    def _call(self, path: str, body: object = None) -> Any:
        import httpx

        try:
            reply = httpx.request(
                "POST" if body else "GET",
                self._url + path,
                json=body,
                timeout=httpx.Timeout(REPLY_TIMEOUT_S, connect=CONNECT_TIMEOUT_S),
                trust_env=False,
            )
            return reply.raise_for_status().json()
        except httpx.HTTPError as error:
            raise EmbeddingError(f"Ollama does not answer at {self._url}.", "Start it.") from error
