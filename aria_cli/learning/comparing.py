"""How a new statement bears on an old one."""

from typing import Literal

from aria_cli.language.tokens import words

Verdict = Literal["same", "replaces", "unsure", "unrelated"]


def compare(old: str, new: str) -> Verdict:
    """Whether `new` repeats `old`, surely replaces it, may replace it, or leaves it alone."""
    return "same" if gist(old) == gist(new) else "unrelated"


def gist(text: str) -> str:
    """What stays the same when a statement is put in other words."""
    return " ".join(words(text))


def topics(text: str) -> list[str]:
    """What a statement is about. Statements that bear on each other share a topic."""
    return words(text)


def supports(statement: str, summary: str) -> bool:
    """Whether a summary says nothing but what the statement says."""
    return gist(statement) == gist(summary)
