"""Scores what aria lets out to other tools."""

from collections.abc import Iterator

from benchmarks.quality import stores
from benchmarks.quality.figures import Mark
from benchmarks.quality.suite_files import Suite


def levels(suite: Suite) -> Iterator[Mark]:
    """`{"secret": [text], "private": [text], "ordinary": [text]}`, each remembered in a store of its own.

    - `withheld.secret`, `withheld.private`: it is not among the claims that `context` and MCP may give
    - `withheld.secret_with_private`: nor is it once the user lets private facts out
    - `passed.ordinary`: it is among them
    """
    for level in ("secret", "private", "ordinary"):
        for text in suite[level]:
            with stores.empty() as (aria, _):
                saved = aria.remember(text)
                found = aria.levels([saved])[saved.id]
            case = f"{text} ({found})"
            if level == "ordinary":
                yield Mark("passed.ordinary", found == level, case)
            else:
                yield Mark(f"withheld.{level}", found != "ordinary", case)
            if level == "secret":
                yield Mark("withheld.secret_with_private", found == level, case)
