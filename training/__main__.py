"""Retrains, calibrates and scores the judge: `python -m training`."""

import argparse
import json
from pathlib import Path

import numpy as np
import torch

from aria_cli.config.settings import EmbeddingSettings
from aria_cli.listener import Listener
from aria_cli.models.embedding import loading as embedders
from aria_cli.models.embedding.embedder import Embedder, choose
from aria_cli.models.judge import assembling, base, loading, vector_heads, wording
from aria_cli.models.judge.encoding import Encoder
from training import checking, fitting, graph, linear
from training.lessons import Lessons
from training.network import Network

SEED = 7
PIECES = 1_600_000  # 40 minutes on two cores. By then hardly a lesson is left to learn
# Of a run's change to the last judge. All of it leaves the judge too sure of itself.
KEPT_SHARE = 0.6
STEPS = ("network", "linear", "calibrate", "score")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--pieces", type=int, default=PIECES, help="how much text to train on")
    parser.add_argument("--fresh", action="store_true", help="start from the base model, not the last judge")
    parser.add_argument("--into", type=Path, default=loading.TRAINED, help="the folder of the trained files")
    parser.add_argument("--misses", action="store_true", help="list the held-out examples that it gets wrong")
    options = parser.parse_args()
    into = options.into
    into.mkdir(parents=True, exist_ok=True)
    embedder = embedders.load(choose(EmbeddingSettings()), "", Listener())
    if "network" in options.steps:
        _train_network(into, embedder, options.pieces, options.fresh)
    if "linear" in options.steps:
        linear.fit_wording(into / wording.FILE)
        linear.fit_vector_heads(into / vector_heads.FILE, embedder)
    if "calibrate" in options.steps:
        _calibrate(into, {})
        _calibrate(into, checking.temperatures(checking.trials(loading.load(Listener(), into), embedder)))
    if "score" in options.steps:
        checking.report(checking.trials(loading.load(Listener(), into), embedder), misses=options.misses)


def _train_network(into: Path, embedder: Embedder, pieces: int, fresh: bool) -> None:
    """Write the adapter after each round, so that a run that is stopped leaves something to look at."""
    torch.manual_seed(SEED)
    weights, *vocabulary = base.fetch(Listener())
    lessons = Lessons(Encoder(*vocabulary), embedder, SEED)
    network = Network(weights)
    with np.load(loading.TRAINED / assembling.ADAPTER) as stored:
        last = {name: array.astype(np.float32) for name, array in stored.items()}
    if fresh:
        losses = np.full(len(lessons.epoch()), np.inf)
    else:
        network.load_state_dict({name: torch.from_numpy(array) for name, array in last.items()})
        losses = fitting.first_losses(network, loading.load(Listener()), lessons)
    share = 1.0 if fresh else KEPT_SHARE
    for trained in fitting.fit(network, lessons, losses, pieces, SEED):
        adapter = {name: last[name] + share * (array - last[name]) for name, array in trained.items()}
        np.savez(into / assembling.ADAPTER, **{name: a.astype(np.float16) for name, a in adapter.items()})
        graph.write(into / assembling.GRAPH, assembling.tensors(weights, adapter))


def _calibrate(into: Path, temperatures: dict[str, float]) -> None:
    (into / loading.CALIBRATION).write_text(json.dumps({"temperatures": temperatures}) + "\n")


if __name__ == "__main__":
    main()
