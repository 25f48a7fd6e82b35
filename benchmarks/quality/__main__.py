"""Prints a line of figures for each suite. The lives in one folder share a line."""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks.quality import (
    agenda,
    checking,
    figures,
    learning,
    lives,
    privacy,
    recalling,
    stores,
    suite_files,
)
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite, SuiteError

Task = Callable[[Suite], Iterator[Mark]]

TASKS: dict[str, Task] = {
    "messages": recalling.messages,
    "documents": recalling.documents,
    "claims": recalling.claims,
    "extraction": learning.extraction,
    "updates": learning.updates,
    "validity": learning.validity,
    "agenda": agenda.wordings,
    "tasks": agenda.tasks,
    "levels": privacy.levels,
    "replies": checking.replies,
    "life": lives.answers,
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.quality", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a suite, or a folder of them")
    parser.add_argument("--misses", action="store_true", help="list the cases that scored nothing")
    parser.add_argument("--prompts", action="store_true", help="score lives by what a chat model is sent")
    options = parser.parse_args(arguments)
    tasks = TASKS | {"life": lives.prompts} if options.prompts else TASKS
    try:
        groups = [group for path in options.paths for group in _grouped(path).items()]
    except SuiteError as error:
        parser.error(str(error))
    stores.isolate()
    for path, suites in groups:
        marks = [mark for suite in suites for mark in tasks[suite["task"]](suite)]
        for mark in marks:
            if options.misses and mark.case and not mark.value:
                print(f"miss {mark.figure}: {mark.case}")
        print(f"{path}: {figures.summary(marks)}", flush=True)


def _grouped(path: Path) -> Mapping[Path, list[Suite]]:
    """The suites at a path, by the file or folder whose line they count towards."""
    groups = defaultdict(list)
    for file in suite_files.find(path):
        suite = suite_files.load(file)
        if suite["task"] not in TASKS:
            raise SuiteError(f"{file} has the task {suite['task']!r}. Use one of: {', '.join(TASKS)}.")
        groups[file.parent if suite["task"] == "life" and path.is_dir() else file].append(suite)
    return groups


if __name__ == "__main__":
    main()
