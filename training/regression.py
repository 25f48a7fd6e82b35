"""Fits a decision's layer to samples, and finds its thresholds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from aria_cli.understanding.decisions import Decision, Features

_DECAY = 1.0  # a weight that few samples speak for stays near 0


class Sample(NamedTuple):
    features: Features
    right: bool
    weight: float = 1.0


class Fit:
    """A logistic regression. Thresholds go by its own probabilities, which vary less than its misses."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self._names = list(samples[0].features)
        rows = np.array([[1, *(one.features[name] for name in self._names)] for one in samples], float)
        self._right = np.array([one.right for one in samples], float)
        self._counts = np.array([one.weight for one in samples])
        decay = np.diag([1e-3, *[_DECAY] * len(self._names)])
        self._weights = np.zeros(rows.shape[1])
        for _ in range(200):  # Newton's method, in half steps
            self._chances = (1 + np.tanh(rows @ self._weights / 2)) / 2
            slope = rows.T @ (self._counts * (self._chances - self._right)) + decay @ self._weights
            curve = (rows.T * self._counts * self._chances * (1 - self._chances)) @ rows + decay
            self._weights -= np.linalg.solve(curve, slope) / 2

    def at_precision(self, share: float, below: float = 1.0) -> float:
        """The lowest threshold at which this share is right, of the samples between it and `below`."""
        order = [at for at in np.argsort(-self._chances) if self._chances[at] <= below]
        chances, counts = self._chances[order], self._counts[order]
        precise = chances[np.cumsum(chances * counts) / np.cumsum(counts) >= share]
        return float(min(precise, default=below))

    def at_false_alarms(self, share: float) -> float:
        """The lowest threshold that no more than this share of the wrong samples reaches."""
        return float(np.quantile(self._chances[self._right == 0], 1 - share))

    def decision(self, name: str, thresholds: Mapping[str, float]) -> Decision:
        """The layer with these thresholds. Prints how each does on the samples."""
        for label, threshold in thresholds.items():
            passed = self._counts * (self._chances >= threshold)
            hits = passed @ self._right
            print(
                f"{name} {label} from {threshold:.2f}: precision {hits / max(passed.sum(), 1e-9):.3f},"
                f" recall {hits / (self._counts @ self._right):.3f}"
                f" ({int(self._right.sum())} right of {len(self._right)} samples)"
            )
        bias, *weights = (round(float(weight), 3) for weight in self._weights)
        rounded = {label: round(value, 3) for label, value in thresholds.items()}
        return Decision(bias, dict(zip(self._names, weights, strict=True)), rounded)
