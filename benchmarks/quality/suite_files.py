"""Finds and reads suite files."""

import gzip
import json
from pathlib import Path
from typing import Any

Suite = dict[str, Any]


class SuiteError(Exception):
    """A path that cannot be scored. The message says why."""


def find(path: Path) -> list[Path]:
    """The file itself, or the suite files in a folder and below it."""
    if not path.is_dir():
        return [path]
    files = sorted([*path.rglob("*.json"), *path.rglob("*.json.gz")])
    if not files:
        raise SuiteError(f"{path} holds no .json or .json.gz file.")
    return files


def load(path: Path) -> Suite:
    """The suite in a file. A life is given the task `life`."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            suite = json.load(file)
    except (OSError, EOFError, ValueError) as error:
        raise SuiteError(f"{path} cannot be read as JSON: {error}") from error
    if not isinstance(suite, dict) or not suite.keys() & {"task", "steps"}:
        raise SuiteError(f"{path} is not a suite: it needs a `task`, or the `steps` of a life.")
    return {"task": "life", **suite}
