"""Signals from the turns around a message: an answer often holds none of the words of its question."""

import numpy as np

from aria_cli.models.embedding.embedder import Matrix
from aria_cli.search.candidates import TURNS_AFTER, TURNS_BEFORE
from aria_cli.search.measures import Measures

CHAT_CHARS = 200  # longer turns stand on their own, so their neighbours count for less
NEARBY = {-1: 0.8, -2: 0.7, 1: 0.5, 2: 0.5}  # what a word is worth in the turn this far away
IN_GUIDE = 0.7  # and in the title or guide of a chunk's document


class Dialogue:
    def __init__(self, measures: Measures) -> None:
        self._measures = measures
        found = measures.items
        threads: dict[str | None, int] = {}
        # One rising number for each turn, with a wide gap between threads: the items are in that order.
        places = np.array([threads.setdefault(i.thread, len(threads)) * 2**32 + i.position for i in found])
        messages = measures.mask("message")
        self._near = {}
        for step in range(-TURNS_BEFORE, TURNS_AFTER + 1):
            near = np.searchsorted(places, places + step).clip(max=len(found) - 1)
            self._near[step] = np.where(messages & (places[near] == places + step), near, -1)
        guides = {item.thread: at for at, item in enumerate(found) if item.kind == "guide"}
        self._guide = np.array([guides.get(item.thread, -1) for item in found])
        lengths = np.array([len(item.text) for item in found], dtype=np.float32)
        total = sum(self.at(step, lengths) for step in self._near)
        count = sum(near >= 0 for near in self._near.values())
        self.chatty: Matrix = np.minimum(1, CHAT_CHARS * count / np.maximum(total, 1)).astype(np.float32)

    def at(self, step: int, values: Matrix) -> Matrix:
        """For each message, the value of the turn `step` away from it; 0 where there is none."""
        near = self._near[step]
        shifted: Matrix = values[..., near] * (near >= 0)
        return shifted

    def with_nearby(self, matches: Matrix) -> Matrix:
        """Word matches, counting the words of the turns around, or of the guide, for a part."""
        nearby = [worth * self.chatty * self.at(step, matches) for step, worth in NEARBY.items()]
        guided = IN_GUIDE * self._measures.literal[:, self._guide] * (self._guide >= 0)
        best: Matrix = np.max([matches, guided, *nearby], axis=0)
        return best

    def answers(self, match: Matrix) -> Matrix:
        """The match of the turn before, if that asked something."""
        asks = np.array(["?" in item.text or "？" in item.text for item in self._measures.items])
        return self.at(-1, match * asks)

    def echo(self) -> Matrix:
        """How much a message is like one of the turns before it. A fact is told in full when it is new."""
        gist = self._measures.gist
        earlier = [self._near[-step] for step in range(1, TURNS_BEFORE + 1)]
        alike = [np.einsum("id,id->i", gist, gist[near]) * (near >= 0) for near in earlier]
        most: Matrix = np.max(alike, axis=0)
        return most
