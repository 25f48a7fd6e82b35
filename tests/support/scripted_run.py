"""Runs a command line with the scripted judge and the time that a test has pickled: FILE ARGUMENT..."""

import pickle
import sys
from pathlib import Path

from aria_cli.app import base
from aria_cli.cli.main import run
from aria_cli.models.judge import loading
from tests.support.scripted_judge import use_plain_thresholds

if __name__ == "__main__":
    judge, now = pickle.loads(Path(sys.argv[1]).read_bytes())
    loading.load = lambda *_: judge
    use_plain_thresholds(setattr)
    base._now = lambda: now
    sys.exit(run(sys.argv[2:]))
