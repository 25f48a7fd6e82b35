"""Fits the small layers that turn the judge's scores into aria's decisions.

Each module here has `fit() -> dict[str, Decision]`. It gathers samples by calling aria's own code for the
features, on calibration examples and on lives that `training.replaying` has put into a real store, and fits
them with `training.regression`.
"""

import importlib
import json
import pkgutil

from aria_cli.understanding import decisions

_FIRST = ("reading", "outdating")  # the others replay lives, which are read by these decisions


def fit_all(only: list[str] | None = None) -> None:
    """Fit the decisions of every module, or of those named, and write each on a line of their file."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    for name in only or dict.fromkeys([*_FIRST, *names]):
        write(importlib.import_module(f"{__name__}.{name}").fit())


def write(fitted: dict[str, decisions.Decision]) -> None:
    """Put these decisions into the generated file, beside the others."""
    every = json.loads(decisions.FILE.read_text(encoding="utf-8"))
    every |= {key: layer._asdict() for key, layer in fitted.items()}
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(every[key])}" for key in sorted(every))
    decisions.FILE.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
    decisions.decision.cache_clear()
