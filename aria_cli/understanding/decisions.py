"""When the judge is sure enough: one small fitted layer for each decision.

`python -m training --steps decisions` writes their numbers. A layer is a logistic regression on the judge's
log odds and a few plain features, with the probabilities from which aria acts on it.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("decisions.json")
_NEVER_SURER = 1e-4  # keeps log odds finite

Features = Mapping[str, float]


class Decision(NamedTuple):
    bias: float
    weights: dict[str, float]
    thresholds: dict[str, float]  # by what aria does from each on

    def chance(self, features: Features) -> float:
        total = self.bias + sum(weight * features[name] for name, weight in self.weights.items())
        return (1 + math.tanh(total / 2)) / 2

    def holds(self, features: Features, threshold: str = "act") -> bool:
        return self.chance(features) >= self.thresholds[threshold]


@cache
def decision(name: str) -> Decision:
    return Decision(**json.loads(FILE.read_text(encoding="utf-8"))[name])


def log_odds(chance: float) -> float:
    bounded = min(max(chance, _NEVER_SURER), 1 - _NEVER_SURER)
    return math.log(bounded / (1 - bounded))
