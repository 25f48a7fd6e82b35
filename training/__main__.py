"""Retrains, calibrates and scores all that aria has learned: `python -m training`."""

import argparse
import shutil
import tempfile
from pathlib import Path

import numpy as np
import torch

from aria_cli.listener import Listener
from aria_cli.models.judge import assembling, base, loading
from aria_cli.models.judge.encoding import Encoder
from training import fitting, graph
from training.lessons import Lessons
from training.network import Network

SEED = 7


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--into", type=Path, default=loading.TRAINED, help="where to write the trained files")
    options = parser.parse_args()
    torch.manual_seed(SEED)
    weights, pieces, scores = base.fetch(Listener())
    lessons = Lessons(Encoder(pieces, scores), SEED)
    for n, adapter in enumerate(fitting.fit(Network(weights), lessons, options.epochs, SEED)):
        into = options.into / str(n)
        into.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(into / assembling.ADAPTER, **adapter)
        widened = {name: array.astype(np.float32) for name, array in adapter.items()}
        graph.write(into / assembling.GRAPH, assembling.tensors(weights, widened))
        (into / loading.CALIBRATION).write_text('{"temperatures": {}}')


if __name__ == "__main__":
    main()
