"""Puts calibration lives into real stores, so that decisions are fitted on what the real search finds."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from aria_cli.claims import lifecycle, queries, writing
from aria_cli.claims.writing import Draft
from aria_cli.config.home import find_home
from aria_cli.config.settings import Settings
from aria_cli.learning.drafting import draft_of, label_of
from aria_cli.listener import Listener
from aria_cli.store import items
from aria_cli.store.store import Store
from aria_cli.understanding import stored
from aria_cli.understanding.reader import read
from aria_cli.understanding.reading import Reading
from training import corpus
from training.corpus import Life

_FIRST_DAY = datetime(2026, 1, 5, 9, tzinfo=UTC)
_BETWEEN_STATEMENTS = timedelta(hours=31)


class Replay:
    """A store that is told one statement after another. Each becomes a claim, whatever aria would decide."""

    def __init__(self, folder: str) -> None:
        self._now = _FIRST_DAY
        self.store = Store(find_home(folder), Settings(), lambda: self._now, Listener())
        self.keys: list[int] = []  # of the claims, by the places of the statements

    def draft(self, text: str) -> tuple[Draft, Reading]:
        self._now += _BETWEEN_STATEMENTS
        reading = read(self.store, text)
        return draft_of(text, label_of(reading), "inferred", self.store.now()), reading

    def add(self, draft: Draft, reading: Reading) -> None:
        with self.store.write():
            self.keys.append(writing.add(self.store, draft))
            stored.keep(self.store, items.by_keys(self.store, self.keys[-1:])[self.keys[-1]], reading)
        self.store.vectors.fill()

    def apply_marks(self, life: Life) -> None:
        """Retire what the last statement is marked to change."""
        for (old, new), bearing in life.marks.items():
            if new == len(self.keys) - 1 and bearing not in ("repeats", "unclear"):
                earlier, later = queries.by_keys(self.store, [self.keys[old], self.keys[new]]).values()
                with self.store.write():
                    if bearing == "completes" and "complete" in lifecycle.steps(earlier):
                        lifecycle.take(self.store, earlier.id, "complete")
                    else:
                        writing.replace(self.store, earlier, later)

    def clear(self) -> None:
        with self.store.write():
            items.delete(self.store, self.keys)
        self.keys = []


def calibration_lives() -> list[Life]:
    return [life for life in corpus.lives() if life.source.split == "calibration"]


@contextmanager
def empty() -> Iterator[Replay]:
    with tempfile.TemporaryDirectory() as folder:
        replay = Replay(folder)
        try:
            yield replay
        finally:
            replay.store.close()


@contextmanager
def lived(life: Life) -> Iterator[Replay]:
    """A store that holds the whole life, with its changes made as they are marked."""
    with empty() as replay:
        for text in life.statements:
            replay.add(*replay.draft(text))
            replay.apply_marks(life)
        yield replay
