"""Fits the ranking's weights on suites of labelled conversations, and scores them.

The suites are those of `benchmarks.quality` with the task `messages`. One set of weights is fitted to all of
them, and every question counts the same. The figure is that package's `recall10`.

Signals are collected once. So `alike`, which compares with the best hits so far, keeps the values that it has
under the shipped weights: after `--write`, confirm the figure with `python -m benchmarks.quality`.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from aria_cli.search.filters import Filters
from aria_cli.search.hits import hits_of
from aria_cli.search.ranking import Ranking
from aria_cli.search.search import best_first
from aria_cli.search.verdicts import rank_current
from aria_cli.understanding import decisions
from benchmarks.quality import stores, suite_files
from benchmarks.quality.recalling import TOP_MESSAGES, evidence_share
from benchmarks.quality.suite_files import Suite, SuiteError
from training.decisions import write

FITTED = (
    "closeness", "words", "nearby", "answers", "alike", "echo", "question", "detail", "speaker", "role",
    "date", "recent",
)  # fmt: skip
DECAY = 1e-3  # keeps the weight of a rare signal finite, and brings that of an unused one to 0
MOST_STEPS = 100
SETTLED = 1e-6  # a step that changes no weight by more than this ends the fit


@dataclass(frozen=True, slots=True)
class Example:
    """A question's candidates, in the order that breaks ties. Each array has a row for each."""

    values: np.ndarray  # unweighted, with a column for each of FITTED
    rest: np.ndarray  # what the other signals add to the score
    relevant: np.ndarray  # whether recall may return it, which no weight decides
    ids: np.ndarray
    evidence: list[str]  # some of it may not be among the candidates
    fold: int

    def scores(self, weights: np.ndarray) -> np.ndarray:
        return self.values @ weights + self.rest

    def recall(self, weights: np.ndarray) -> float:
        order = np.argsort(-self.scores(weights).round(4), kind="stable")
        return evidence_share(self.ids[order[self.relevant[order]][:TOP_MESSAGES]], self.evidence)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.ranking", description=__doc__)
    parser.add_argument("suites", nargs="+", type=Path, metavar="SUITE")
    parser.add_argument("--folds", type=int, default=5, help="by store, or by question if stores are fewer")
    parser.add_argument("--write", action="store_true", help="ship the fitted weights")
    options = parser.parse_args(arguments)
    if options.folds < 2:
        parser.error("Cross-validation needs at least two folds.")
    if unweighted := [name for name in FITTED if not _shipped()[name]]:
        parser.error(f"A weight of 0 hides the signal {unweighted[0]!r}. Give it a small one, or remove it.")
    stores.isolate()
    try:
        suites = {path: _load(path) for path in options.suites}
        collected = {path: list(collect(suite, options.folds)) for path, suite in suites.items()}
        examples = [one for some in collected.values() for one in some]
        fitted = fit(examples).round(1)
        without = [fit([one for one in examples if one.fold != at]).round(1) for at in range(options.folds)]
    except SuiteError as error:
        parser.error(str(error))
    shipped = np.array([_shipped()[name] for name in FITTED])
    for path, some in collected.items():
        unit = "store" if _folds_by_store(suites[path], options.folds) else "question"
        print(
            f"{path}: shipped={fmean(one.recall(shipped) for one in some):.3f}",
            f"fitted={fmean(one.recall(fitted) for one in some):.3f}",
            f"held_out={fmean(one.recall(without[one.fold]) for one in some):.3f}",
            f"({len(some)} questions, {options.folds} folds by {unit})",
        )
    weights = dict(zip(FITTED, fitted.tolist(), strict=True))
    print(json.dumps(weights))
    if options.write:
        write({"ranking": decisions.Decision(0, weights, {})})


def collect(suite: Suite, folds: int) -> Iterator[Example]:
    """An example for each question, from the ranking that `Aria.recall` would make."""
    asked = 0
    for number, store in enumerate(suite["stores"]):
        ids: dict[int, str | None] = {}
        for aria, question in stores.message_questions(store):
            fold = (number if _folds_by_store(suite, folds) else asked) % folds
            asked += 1
            ranking = rank_current(aria._store, question["text"], Filters(kinds=["message"]), TOP_MESSAGES)
            if new := [item.key for item in ranking.pool.items if item.key not in ids] if ranking else []:
                ids.update(zip(new, (hit.source_id for hit in hits_of(aria._store, new)), strict=True))
            yield _example(ranking, ids, question["evidence"], fold)


def fit(examples: Sequence[Example]) -> np.ndarray:
    """The weights under which a softmax over each question's candidates best predicts its evidence.

    The loss is convex, so Newton's method finds its one minimum. It starts from 0, not from the shipped
    weights, which have seen the held-out questions.
    """
    wanted = [(one, np.array([found in one.evidence for found in one.ids])) for one in examples]
    targets = [(one, mask / mask.sum()) for one, mask in wanted if mask.any()]
    if not targets:
        raise SuiteError("Too few questions have their evidence among the candidates. Give a larger suite.")
    weights = np.zeros(len(FITTED))
    for _ in range(MOST_STEPS):
        loss, gradient, curvature = _loss(targets, weights)
        step = np.linalg.solve(curvature, gradient)
        while np.abs(step).max() > SETTLED and _loss(targets, weights - step)[0] > loss:
            step /= 2
        weights -= step
        if np.abs(step).max() <= SETTLED:
            break
    return weights


def _loss(
    targets: Sequence[tuple[Example, np.ndarray]], weights: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """The mean cross-entropy plus the decay, with its first and second derivatives."""
    size = len(weights)
    loss, gradient, curvature = 0.0, np.zeros(size), np.zeros((size, size))
    for one, target in targets:
        scores = one.scores(weights)
        log_chances = scores - np.logaddexp.reduce(scores)
        chances = np.exp(log_chances)
        centred = one.values - chances @ one.values
        loss -= target @ log_chances
        gradient -= target @ centred
        curvature += (centred.T * chances) @ centred
    return (
        loss / len(targets) + DECAY / 2 * weights @ weights,
        gradient / len(targets) + DECAY * weights,
        curvature / len(targets) + DECAY * np.eye(size),
    )


def _example(ranking: Ranking | None, ids: dict[int, str | None], evidence: list[str], fold: int) -> Example:
    if ranking is None:
        return Example(
            np.zeros((0, len(FITTED))), np.zeros(0), np.zeros(0, bool), np.zeros(0), evidence, fold
        )
    found = ranking.pool.items
    order = sorted(range(len(found)), key=lambda at: (found[at].time, found[at].key), reverse=True)
    values = np.column_stack([ranking.signals[name] / _shipped()[name] for name in FITTED])
    rest = np.sum([row for name, row in ranking.signals.items() if name not in FITTED], axis=0)
    relevant = np.isin(order, best_first(ranking))
    own_ids = np.array([ids[found[at].key] for at in order], dtype=object)
    return Example(values[order], rest[order], relevant, own_ids, evidence, fold)


def _shipped() -> dict[str, float]:
    return decisions.decision("ranking").weights


def _folds_by_store(suite: Suite, folds: int) -> bool:
    return len(suite["stores"]) >= folds


def _load(path: Path) -> Suite:
    suite = suite_files.load(path)
    if suite["task"] != "messages":
        raise SuiteError(f"{path} has the task {suite['task']!r}, but only `messages` suites can be fitted.")
    return suite


if __name__ == "__main__":
    main()
