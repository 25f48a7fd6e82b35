"""How a new statement can bear on an old one."""

from collections.abc import Iterable
from typing import Literal

Verdict = Literal["same", "replaces", "unsure", "unrelated"]
_STRONGEST_FIRST: tuple[Verdict, ...] = ("replaces", "unsure", "same", "unrelated")


def surely(sure: bool) -> Verdict:
    """The verdict for a conflict: when unsure, both stay and the user is asked."""
    return "replaces" if sure else "unsure"


def strongest(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_STRONGEST_FIRST.index, default="unrelated")
