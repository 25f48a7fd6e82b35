"""Makes the judge from its base model, fits aria's decisions, and scores both: `python -m training`."""

import argparse
import json
import os
from pathlib import Path

SEED = 7
MINUTES = 80  # of training the network. With the other steps, a run on two cores takes under two hours
STEPS = ("network", "linear", "calibrate", "decisions", "score")
STATE = Path("build", "training-state.pt")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--minutes", type=float, default=MINUTES, help="how long to train the network")
    parser.add_argument("--state", type=Path, default=STATE, help="where a run that is stopped goes on from")
    parser.add_argument("--into", type=Path, help="the folder of the trained files, if not the package's")
    parser.add_argument("--decisions", nargs="+", help="fit only these modules of training/decisions")
    parser.add_argument("--misses", action="store_true", help="list the test examples that it gets wrong")
    options = parser.parse_args()
    if options.into:  # before aria is imported, so that the replayed lives meet this judge
        options.into.mkdir(parents=True, exist_ok=True)
        os.environ["ARIA_JUDGE_FILES"] = str(options.into)
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    _run(options)


def _run(options: argparse.Namespace) -> None:
    from aria_cli.config.settings import EmbeddingSettings
    from aria_cli.listener import Listener
    from aria_cli.models.embedding import loading as embedders
    from aria_cli.models.embedding.embedder import Embedder, choose
    from aria_cli.models.judge import loading, vector_heads, wording

    into = loading.TRAINED
    embedder: Embedder = embedders.load(choose(EmbeddingSettings()), "", Listener())
    if "network" in options.steps:
        from training import fitting

        fitting.train(into, options.state, options.minutes, embedder, SEED)
    if "linear" in options.steps:
        from training import linear

        linear.fit_wording(into / wording.PARTS)
        linear.fit_intents(into / wording.INTENTS)
        linear.fit_vector_heads(into / vector_heads.FILE, embedder)
    if "calibrate" in options.steps:
        from training import checking

        calibration = into / loading.CALIBRATION
        calibration.write_text(json.dumps({"temperatures": {}}) + "\n")
        found = checking.temperatures(checking.trials(loading.load(Listener()), "calibration"))
        calibration.write_text(json.dumps({"temperatures": found}) + "\n")
    if "decisions" in options.steps:
        from training import decisions

        decisions.fit_all(options.decisions)
    if "score" in options.steps:
        from training import checking

        judge = loading.load(Listener())
        checking.report([*checking.trials(judge, "test"), *checking.intents(judge)], misses=options.misses)


if __name__ == "__main__":
    main()
