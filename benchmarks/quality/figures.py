"""A figure is the mean of the marks that bear its name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean


@dataclass(frozen=True, slots=True)
class Mark:
    """What one case adds to one figure."""

    figure: str
    value: float
    case: str = ""  # what `--misses` prints if the value is 0


def summary(marks: Iterable[Mark]) -> str:
    """Every figure, on one line."""
    values = defaultdict(list)
    for mark in marks:
        values[mark.figure].append(mark.value)
    return " ".join(f"{figure}={fmean(values[figure]):.3f}" for figure in sorted(values))
