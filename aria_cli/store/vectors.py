"""The vector half of the search index: which model made it, and keeping it filled."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from typing import Any

from aria_cli.language.passages import passages
from aria_cli.models.embedding import loading
from aria_cli.models.embedding.embedder import Choice, Embedder, EmbeddingError, Matrix, choose, unit
from aria_cli.store.store import Store

BATCH_ITEMS = 256
BATCH_CHARS = 100_000
CATCH_UP_ITEMS = 32  # what a command embeds, unasked, of the items that others left waiting
PATIENCE = 200  # after a slow failure, the next try waits this many times as long as the failure took

_FINGERPRINT = "embedder"
_TOLD = "embedder_notice"
_RETRY = "embedder_retry"


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """What made the stored vectors. Vectors of two fingerprints are never compared."""

    backend: str
    model: str
    query_prefix: str
    text_prefix: str
    revision: str
    dimension: int

    @property
    def choice(self) -> Choice:
        return Choice(*astuple(self)[:4])


@dataclass(frozen=True, slots=True)
class VectorStatus:
    model: str  # the one that the settings ask for
    fingerprint: Fingerprint | None  # None while there are no vectors
    matches: bool  # whether the settings ask for the model that made the vectors
    cached: bool  # whether that model can be loaded without a download
    embedded: int
    missing: int


class Vectors:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._choice = choose(store.settings.embedding)
        self._embedder: Embedder | None = None
        self._retry_at = 0.0
        self._own: list[int] = []

    def status(self) -> VectorStatus:
        """The state of the vectors. Loads no model."""
        stored = self._stored()
        return VectorStatus(
            self._choice.model,
            stored,
            stored is None or stored.choice == self._choice,
            loading.is_at_hand(self._choice),
            self._store.value("SELECT count(*) FROM vectors"),
            self._store.value("SELECT count(*) FROM unembedded"),
        )

    def queue(self, key: int) -> None:
        """Note that an item needs vectors, within `store.write()`."""
        self._store.run("INSERT OR IGNORE INTO unembedded VALUES (?)", (key,))
        self._own.append(key)

    def fill(self, *, backlog: bool = False) -> int:
        """Embed what this store has written, outside any transaction, and return the number of items.

        Of what a killed, offline or concurrent process left waiting it takes a little, or with `backlog` all.
        """
        own, self._own = self._own, []
        waiting = self._store.column(
            "SELECT item FROM unembedded WHERE item IN (SELECT value FROM json_each(?))"
            " UNION SELECT * FROM (SELECT item FROM unembedded ORDER BY item DESC LIMIT ?)",
            (json.dumps(own), -1 if backlog else CATCH_UP_ITEMS),
        )
        if not waiting or not self._usable():
            return 0
        try:
            return self._fill(waiting)
        except EmbeddingError as error:
            self._fail(error, 0)
            return 0

    def embed(self, texts: Sequence[str]) -> "Matrix | None":
        """A row of length 1 for each text, or None when no model is to be had."""
        return self._embed(self._choice.text_prefix, texts) if self._model() else None

    def embed_questions(self, texts: Sequence[str]) -> "Matrix | None":
        """Rows to compare with the stored vectors, or None when those cannot be used."""
        return self._embed(self._choice.query_prefix, texts) if self._usable() else None

    def neighbours(self, key: int, limit: int) -> list[tuple[int, float]]:
        """The visible items of the same kind that are most like this one, each with its cosine."""
        from aria_cli.store import vector_rows

        with self._store.read():
            rows = vector_rows.load(self._store, [key])
            if not rows:
                return []
            vector = unit(rows[key].sum(axis=0))
            kind = self._store.value("SELECT kind FROM items WHERE key = ?", (key,))
            where = "kind = ? AND key != ? AND NOT hidden"
            near = vector_rows.nearest(self._store, vector, where, (kind, key), limit * 4 + 32)
            others = vector_rows.load(self._store, near)
        cosines = [(other, float(unit(rows.sum(axis=0)) @ vector)) for other, rows in others.items()]
        return sorted(cosines, key=lambda pair: -pair[1])[:limit]

    def _stored(self) -> Fingerprint | None:
        text = self._store.value(
            "SELECT value FROM meta WHERE name = ? AND EXISTS (SELECT 1 FROM vectors)", (_FINGERPRINT,)
        )
        return Fingerprint(**json.loads(text)) if text else None

    def _usable(self) -> bool:
        """Whether there is a model, and it made the stored vectors. Says why not."""
        stored = self._stored()
        if stored is None or stored.choice == self._choice:
            model = self._model()
            if model is None or stored is None or stored.revision == model.revision:
                return model is not None
        self._store.listener.notice(
            f"The stored vectors come from another embedder than the configured {self._choice.model},"
            " so recall uses keywords only. To rebuild them, run: aria reindex"
        )
        return False

    def _model(self) -> Embedder | None:
        if self._embedder is None and time.monotonic() >= self._retry_at:
            resting = (self._store.get_meta(_RETRY) or 0) > self._store.now().timestamp()
            if resting and not loading.is_at_hand(self._choice):
                return None
            started = time.monotonic()
            try:
                self._embedder = loading.load(
                    self._choice, self._store.settings.embedding.url, self._store.listener
                )
            except EmbeddingError as error:
                self._fail(error, time.monotonic() - started)
            else:
                if self._store.get_meta(_TOLD):
                    self._store.set_meta(_TOLD, None)
                    self._store.set_meta(_RETRY, None)
        return self._embedder

    def _fail(self, error: EmbeddingError, took_s: float) -> None:
        self._embedder = None
        self._retry_at = time.monotonic() + max(took_s * PATIENCE, 5)
        if took_s > 0.25:
            self._store.set_meta(_RETRY, self._store.now().timestamp() + took_s * PATIENCE)
        if self._store.get_meta(_TOLD) != error.cause:
            self._store.set_meta(_TOLD, error.cause)
            self._store.listener.notice(f"{error} Until then, recall uses keywords only.")

    def _embed(self, prefix: str, texts: Sequence[str]) -> "Matrix | None":
        assert self._embedder is not None
        try:
            rows = self._embedder.embed([prefix + _encodable(text) for text in texts or [""]])
        except EmbeddingError as error:
            self._fail(error, 0)
            return None
        return rows[: len(texts)]

    def _fill(self, keys: list[int]) -> int:
        done = 0
        try:
            for start in range(0, len(keys), BATCH_ITEMS):
                self._store.listener.progress("Embedding", start, len(keys))
                done += self._fill_batch(
                    self._store.run(
                        "SELECT key, kind, role, label, text FROM unembedded JOIN items ON key = item"
                        " WHERE item IN (SELECT value FROM json_each(?))",
                        (json.dumps(keys[start : start + BATCH_ITEMS]),),
                    )
                )
        finally:
            self._store.listener.progress("Embedding", len(keys), len(keys))
        return done

    def _fill_batch(self, batch: list[Any]) -> int:
        from aria_cli.store import vector_rows

        assert self._embedder is not None
        if not batch:
            return 0
        cut = [passages(text, 400 if role == "assistant" else 60) for _, _, role, _, text in batch]
        rows = self._embedder.embed([self._choice.text_prefix + text for texts in cut for text in texts])
        made = Fingerprint(**asdict(self._choice), revision=self._embedder.revision, dimension=rows.shape[1])
        done = end = 0
        with self._store.write():
            if self._stored() not in (None, made):
                return 0
            self._store.set_meta(_FINGERPRINT, json.dumps(asdict(made)))
            for (key, *_, label, text), texts in zip(batch, cut, strict=True):
                end += len(texts)
                # Another process may have forgotten part of the text while it was being embedded.
                if self._store.run(
                    "DELETE FROM unembedded WHERE item ="
                    " (SELECT key FROM items WHERE key = ? AND label = ? AND text = ?) RETURNING item",
                    (key, label, text),
                ):
                    vector_rows.save(self._store, key, rows[end - len(texts) : end])
                    done += 1
        return done


def _encodable(text: str) -> str:
    return text[:4_000].encode(errors="replace").decode()
