"""The judge's questions. Nearly every answer is a probability."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from aria_cli.models import runtime
from aria_cli.models.embedding.embedder import Matrix
from aria_cli.models.judge import assembling, base, wording
from aria_cli.models.judge.encoding import MAX_PIECES, Encoded, Encoder
from aria_cli.models.judge.labels import PART_HEADS, Bearing, Stance

Span = tuple[int, int]
Pair = tuple[str, str]
_Result = TypeVar("_Result")


class Labelled(NamedTuple):
    """A part of a text, with the probability of each kind, level and operation."""

    start: int
    stop: int
    kinds: dict[str, float]
    levels: dict[str, float]
    operations: dict[str, float]


class Need(NamedTuple):
    """An earlier word, with the probability that a fragment needs it."""

    start: int
    stop: int
    chance: float


class Judge:
    """Judges one text at a time, so that no result depends on what else was asked with it."""

    def __init__(self, folder: Path, trained: Path, temperatures: dict[str, float]) -> None:
        self._session = runtime.session(folder / assembling.GRAPH)
        self._words = np.load(folder / assembling.WORDS, mmap_mode="r")
        with np.load(folder / assembling.HEADS) as stored:
            self._heads: dict[str, Matrix] = dict(stored)
        pieces = (folder / assembling.PIECES).read_bytes().decode().split("\n")
        self._encoder = Encoder(pieces, self._heads["scores"].tolist())
        self._wording = trained / wording.PARTS
        self._temperatures = temperatures
        self._threads = ThreadPoolExecutor(runtime.threads())
        self._vectors = lru_cache(maxsize=256)(self._run)

    def fits(self, text: str) -> bool:
        """Whether `parts` would see the whole text."""
        return self._encoder.length(text) <= MAX_PIECES - 3

    def parts(self, text: str) -> list[Labelled]:
        """The text cut where a new fact, task, question or remark begins."""
        vectors, spans = self._vectors("sentence", text, None)
        if not spans:
            return []
        vectors = vectors[1 : len(spans) + 1]
        begins = self._head("starts", vectors)[:, 0] > 0
        firsts = [0, *(at for at in range(1, len(spans)) if begins[at] and _may_begin(text, spans, at))]
        found = []
        for first, end in pairwise([*firsts, len(spans)]):
            start, stop = spans[first][0], spans[end - 1][1]
            found.append(Labelled(start, stop, *self._labels(vectors[first:end], text[start:stop])))
        return found

    def purposes(self, text: str, by_wording: Matrix) -> Matrix:
        """A logit for each purpose that the message may have: the mean of the network's and its wording's."""
        return (self._of_pair("sentence", text, None, "purpose") + by_wording) / 2

    def bearings(self, pairs: Sequence[Pair]) -> list[Bearing]:
        """For each earlier and later statement, how the later bears on the earlier."""
        return self._each(
            lambda pair: Bearing(*self._chances("change", self._of_pair("change", pair[1], pair[0]))), pairs
        )

    def answers(self, pairs: Sequence[Pair]) -> list[float]:
        """For each question and text, whether the text answers the question."""
        return self._each(
            lambda pair: self._chances("answer", np.append(self._of_pair("answer", pair[1], pair[0]), 0))[0],
            pairs,
        )

    def stances(self, pairs: Sequence[Pair]) -> list[Stance]:
        """For each question of yes or no, or sentence, what the text says. `answers` shares the work."""
        return self._each(
            lambda pair: Stance(
                *self._chances("stance", self._of_pair("answer", pair[1], pair[0], "stance"))
            ),
            pairs,
        )

    def needs(self, earlier: str, later: str) -> list[Need]:
        """For each of the earlier words, whether the later ones cannot be understood without it."""
        vectors, spans = self._vectors("fragment", earlier, later)
        logits = self._head("needed", vectors[1 : len(spans) + 1])[:, 0]
        firsts = [at for at in range(len(spans)) if at == 0 or _may_begin(earlier, spans, at)]
        found = []
        for first, end in pairwise([*firsts, len(spans)]):
            if pieces := [at for at in range(first, end) if earlier[slice(*spans[at])].isalnum()]:
                chance = self._chances("needed", np.append(logits[pieces].mean(), 0))[0]
                found.append(Need(spans[first][0], spans[pieces[-1]][1], chance))
        return found

    def by_wording(self, text: str) -> dict[str, Matrix]:
        """For each head on a part, the logits that its words alone give."""
        return wording.logits(self._wording, PART_HEADS, text)

    def vectors(self, encoded: Encoded) -> Matrix:
        """A vector for each piece, which the heads then read."""
        ids, marks, _ = encoded
        places = np.arange(len(ids), dtype=np.int64)
        distances = places[:, None] - places[None, :] + len(ids) - 1
        given = {
            "vectors": self._words[ids] + self._heads["marks"][marks],
            "distances": np.tile(distances, (base.HEADS, 1, 1)),
            "nearest": np.array([base.REACH - len(ids) + 1], np.int64),
            "farthest": np.array([base.REACH + len(ids)], np.int64),
        }
        found: Matrix = self._session.run(None, given)[0]
        return found

    def _each(self, judge_one: Callable[[Pair], _Result], pairs: Sequence[Pair]) -> list[_Result]:
        return list((self._threads.map if len(pairs) > 1 else map)(judge_one, pairs))

    def _of_pair(self, task: str, first: str, second: str | None, head: str | None = None) -> Matrix:
        pooled = self._head("pool", self._vectors(task, first, second)[0][0])
        gelu = pooled / 2 * (1 + np.tanh(0.7978846 * (pooled + 0.044715 * pooled**3)))
        return self._head(head or task, gelu)

    def _labels(self, vectors: Matrix, words: str) -> Iterator[dict[str, float]]:
        mean = vectors.mean(axis=0)
        for head, by_wording in self.by_wording(words).items():
            logits = self._head(head, mean) + by_wording / self._temperatures.get(f"{head}.wording", 1)
            yield dict(zip(PART_HEADS[head], self._chances(head, logits), strict=True))

    def _head(self, name: str, vectors: Matrix) -> Matrix:
        # Not `@`: BLAS would start threads of its own, which stall on a busy machine.
        logits = np.einsum("...d,kd->...k", vectors, self._heads[f"heads.{name}.weight"])
        biased: Matrix = logits + self._heads[f"heads.{name}.bias"]
        return biased

    def _chances(self, head: str, logits: Matrix) -> list[float]:
        odds = np.exp((logits - logits.max()) / self._temperatures.get(head, 1))
        shares: list[float] = (odds / odds.sum()).tolist()
        return shares

    def _run(self, task: str, first: str, second: str | None) -> tuple[Matrix, list[Span]]:
        encoded = self._encoder.encode(task, first, second)
        return self.vectors(encoded), encoded.spans


def _may_begin(text: str, spans: list[Span], at: int) -> bool:
    """Whether the piece begins a word, or is a character of a script that has no spaces."""
    start = spans[at][0]
    return start > spans[at - 1][0] and (text[start - 1].isspace() or "\u3040" <= text[start] <= "\u9fff")
