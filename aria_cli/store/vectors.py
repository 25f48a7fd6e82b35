"""The vector half of the search index: which model made it, and keeping it filled."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass
from typing import Any

from aria_cli.errors import Remedy
from aria_cli.language.passages import passages
from aria_cli.models.embedding import loading
from aria_cli.models.embedding.embedder import Choice, Embedder, EmbeddingError, Matrix, choose, unit
from aria_cli.models.embedding.scale import Scale, scale_of
from aria_cli.store.database import SCRUB_STEP, Database
from aria_cli.store.ids import INDEXED
from aria_cli.store.model_loading import EmbedderLoader

BATCH_ITEMS = 512
BATCH_CHARS = 120_000
CATCH_UP_ITEMS = 200  # what a command embeds, unasked, of the items that others left waiting
CATCH_UP_CHARS = 20_000
MAX_PASSAGES = 500  # of one item; the rest of a huge message is found by its words
PASSAGE_CHARS = 60
REPLY_PASSAGE_CHARS = 400  # replies are long and seldom hold a fact in passing

_FINGERPRINT = "embedder"
_SCALE = "embedder_scale"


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
    def __init__(self, store: Database) -> None:
        self._store = store
        self._choice = choose(store.settings.embedding)
        self._loader = EmbedderLoader(store, self._choice)
        self._own: list[int] = []

    def status(self) -> VectorStatus:
        """The state of the vectors. Loads no model."""
        stored = self.made_by()
        return VectorStatus(
            self._choice.model,
            stored,
            stored is None or stored.choice == self._choice,
            loading.is_at_hand(self._choice),
            self._store.value("SELECT count(*) FROM vectors"),
            self._store.value("SELECT count(*) FROM unembedded"),
        )

    def get_ready(self) -> None:
        """Say that the model will be needed, so that it loads while the caller's own modules do."""
        if self._loader.loaded is None and self.made_by():
            loading.begin(self._choice)

    def queue(self, key: int) -> None:
        """Note that an item needs vectors, within `store.write()`."""
        self._store.run("INSERT OR IGNORE INTO unembedded VALUES (?)", (key,))
        self._own.append(key)

    def fill(self, *, backlog: bool = False) -> int:
        """Embed what this store has written, outside any transaction, and return the number of items.

        Of what a killed, offline or concurrent process left waiting it takes a little, or with `backlog` all.
        """
        own, self._own = self._own, []
        waiting = self._waiting(None) if backlog else self._waiting(own) | self._a_little()
        if not waiting or not (model := self._usable()):
            return 0
        try:
            return self._fill(model, waiting)
        except EmbeddingError as error:
            self._loader.failed(error)
            return 0

    def fill_if_few(self) -> int:
        """As `fill`, unless that would take long. Returns how many items are left to wait instead."""
        if len(self._own) <= CATCH_UP_ITEMS:
            self.fill()
            return 0
        own, self._own = self._own, []
        return len(own)

    def renew(self) -> int:
        """Replace every vector with one from the configured model, and return the number of items embedded.

        Nothing is dropped unless that model works. If items wait for this model, as after a kill, the
        vectors that it has already made are kept.
        """
        model = self._loader.required()
        made = self._fingerprint(model, model.embed(["aria"]))
        with self._store.write():
            if self.made_by() != made or not self._store.value("SELECT 1 FROM unembedded LIMIT 1"):
                self._store.run("DELETE FROM sketches; DELETE FROM vectors")
            self._store.run(
                "INSERT OR IGNORE INTO unembedded SELECT key FROM items"
                f" WHERE {INDEXED} AND key NOT IN (SELECT item FROM vectors)"
            )
        return self._fill(model, self._waiting(None))

    def embed(self, texts: Sequence[str]) -> "Matrix | None":
        """A row of length 1 for each text, or None when no model is to be had."""
        return self._embed(self._loader.model(), self._choice.text_prefix, texts)

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        """The text's cosine with each of the others; 0 when no model is to be had."""
        rows = self.embed([text, *others]) if others else None
        return [0.0] * len(others) if rows is None else (rows[1:] * rows[0]).sum(axis=1).tolist()

    def embed_questions(self, texts: Sequence[str]) -> "Matrix | None":
        """Rows to compare with the stored vectors, or None when those are absent or cannot be used."""
        rows = self._embed(self._usable(), self._choice.query_prefix, texts)
        stored = self.made_by()
        return rows if rows is not None and stored and stored.dimension == rows.shape[1] else None

    def scale(self) -> Scale | None:
        """How to read the cosines of the stored vectors. None unless the loaded model made them."""
        stored, model = self.made_by(), self._loader.loaded
        if not (stored and model and (stored.choice, stored.revision) == (self._choice, model.revision)):
            return None
        return Scale(**json.loads(self._store.get_meta(_SCALE)))

    def neighbours(self, key: int, limit: int) -> list[tuple[int, float]]:
        """The visible items of the same kind that are most like this one, each with its cosine."""
        from aria_cli.store import vector_rows

        with self._store.read():
            rows = vector_rows.load(self._store, [key])
            if not rows:
                return []
            vector = unit(rows[key].sum(axis=0))
            where = (
                "item IN (SELECT key FROM items WHERE kind = (SELECT kind FROM items WHERE key = ?1)"
                " AND key != ?1 AND NOT hidden)"
            )
            near = vector_rows.nearest(self._store, vector, where, [key], 8 * limit + 64)
            others = vector_rows.load(self._store, near)
        cosines = [(other, float(unit(rows.sum(axis=0)) @ vector)) for other, rows in others.items()]
        return sorted(cosines, key=lambda pair: -pair[1])[:limit]

    def is_word(self, word: str) -> bool:
        """Whether the loaded model knows this as a word, so that it is no misspelling."""
        return bool(self._loader.loaded and self._loader.loaded.knows(word))

    def made_by(self) -> Fingerprint | None:
        """What made the stored vectors; None while there are none."""
        text = self._store.value(
            "SELECT value FROM meta WHERE name = ? AND EXISTS (SELECT 1 FROM vectors)", (_FINGERPRINT,)
        )
        return Fingerprint(**json.loads(text)) if text else None

    def _fingerprint(self, model: Embedder, rows: Matrix) -> Fingerprint:
        return Fingerprint(**asdict(self._choice), revision=model.revision, dimension=rows.shape[1])

    def _usable(self) -> Embedder | None:
        """The model, if there is one and no other made the stored vectors. Says why not."""
        stored = self.made_by()
        if stored is None or stored.choice == self._choice:
            model = self._loader.model()
            if model is None or stored is None or stored.revision == model.revision:
                return model
        changed = "has changed" if stored.model == self._choice.model else f"is now {self._choice.model}"
        self._store.listener.advise(
            f"The stored vectors were made by {stored.model}, but the embedder {changed},"
            " so recall uses keywords only.",
            Remedy.REINDEX,
        )
        return None

    def _embed(self, model: Embedder | None, prefix: str, texts: Sequence[str]) -> "Matrix | None":
        if model is None:
            return None
        given = [prefix + text[:4_000].encode(errors="replace").decode() for text in texts]
        try:
            return model.embed(given or [prefix])[: len(texts)]
        except EmbeddingError as error:
            self._loader.failed(error)
            return None

    def _waiting(self, keys: list[int] | None) -> dict[int, int]:
        """The size of each of these items, or of all, that has no vectors yet."""
        among = "" if keys is None else " WHERE item IN (SELECT value FROM json_each(?))"
        sql = f"SELECT item, octet_length(text) FROM unembedded CROSS JOIN items ON key = item{among}"
        return dict(self._store.run(sql, () if keys is None else (json.dumps(keys),)))

    def _a_little(self) -> dict[int, int]:
        if self._store.get_meta(SCRUB_STEP):  # a command that is held up by an erasure has waited enough
            return {}
        newest = self._store.column(f"SELECT item FROM unembedded ORDER BY item DESC LIMIT {CATCH_UP_ITEMS}")
        sizes = dict(sorted(self._waiting(newest).items(), reverse=True))
        return {key: sizes[key] for key in next(_batches(sizes, CATCH_UP_CHARS), [])}

    def _fill(self, model: Embedder, sizes: dict[int, int]) -> int:
        done, advanced, total = 0, 0, sum(sizes.values())
        try:
            for keys in _batches(sizes, BATCH_CHARS):
                self._store.listener.progress("Embedding", advanced, total)
                advanced += sum(sizes[key] for key in keys)
                batch = self._store.run(
                    "SELECT key, coalesce(role, kind), label, text FROM unembedded JOIN items ON key = item"
                    " WHERE item IN (SELECT value FROM json_each(?))",
                    (json.dumps(keys),),
                )
                done += self._fill_batch(model, batch) if batch else 0
        finally:
            self._store.listener.progress("Embedding", total, total)
        return done

    def _fill_batch(self, model: Embedder, batch: list[Any]) -> int:
        from aria_cli.store import vector_rows

        cut = [_passages(*item) for _, *item in batch]
        rows = model.embed([self._choice.text_prefix + text for texts in cut for text in texts])
        made = self._fingerprint(model, rows)
        scale = None if self.made_by() else scale_of(self._choice, model)
        done = end = 0
        with self._store.write():
            if self.made_by() is None and scale:
                self._store.set_meta(_FINGERPRINT, json.dumps(asdict(made)))
                self._store.set_meta(_SCALE, json.dumps(asdict(scale)))
            if self._store.get_meta(_FINGERPRINT) != json.dumps(asdict(made)):
                raise EmbeddingError("The embedder changed while aria was using it.", Remedy.REINDEX)
            for (key, group, label, text), texts in zip(batch, cut, strict=True):
                end += len(texts)
                # Another process may have forgotten part of the text while it was being embedded.
                if self._store.run(
                    "DELETE FROM unembedded WHERE item ="
                    " (SELECT key FROM items WHERE key = ? AND label = ? AND text = ?) RETURNING item",
                    (key, label, text),
                ):
                    vector_rows.save(self._store, key, group, rows[end - len(texts) : end])
                    done += 1
        return done


def _passages(group: str, label: str, text: str) -> list[str]:
    """The texts that get a vector each."""
    found = passages(text, REPLY_PASSAGE_CHARS if group == "assistant" else PASSAGE_CHARS)[:MAX_PASSAGES]
    if group == "claim" and len(found) > 1:
        found.append(text)
    if group in ("chunk", "guide") and label:
        found[0] = f"{label}\n{found[0]}"
    return found


def _batches(sizes: dict[int, int], chars: int) -> Iterator[list[int]]:
    batch: list[int] = []
    filled = 0
    for key, size in sizes.items():
        batch.append(key)
        filled += size
        if filled >= chars or len(batch) == BATCH_ITEMS:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
