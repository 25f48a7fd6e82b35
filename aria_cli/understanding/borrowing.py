"""Which earlier words a part needs. In doubt it borrows none: a wrong subject corrupts the memory."""

import math
import re
from typing import TYPE_CHECKING

from aria_cli.language import speech
from aria_cli.language.guessing import table_language
from aria_cli.language.tokens import terms
from aria_cli.understanding.decisions import Features, decision, log_odds

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge, Need


def borrowed(judge: "Judge", earlier: str, later: str, *, is_question: bool) -> str:
    """The earlier words without which the later ones cannot stand."""
    needs = judge.needs(earlier, later)
    if not decision("borrows").holds(
        features(needs, later, is_question=is_question), "ask" if is_question else "act"
    ):
        return ""
    most = max(need.chance for need in needs)
    # A follow-up that names nothing is still about whatever the question before it named.
    names = _names(earlier) if is_question and not _names(later) else []
    spans: list[tuple[int, int]] = []
    for start, stop, chance in needs:
        is_named = any(start <= at < stop for at in names)
        if is_named or 3 * chance >= most:  # once it borrows, a word too many costs less than one too few
            follows = spans and not earlier[spans[-1][1] : start].strip()
            spans.append((spans.pop()[0] if follows else start, stop))
    return " ".join(words for span in spans if terms(words := earlier[slice(*span)]))


def _names(text: str) -> list[int]:
    """Where the words with a capital in mid-sentence begin. In German, those are any nouns."""
    named = re.finditer(r"(?<=[\w,] )[A-Z]\w+", text) if table_language(text) == "en" else ()
    return [found.start() for found in named]


def features(needs: "list[Need]", later: str, *, is_question: bool) -> Features:
    return {
        "judge": log_odds(max((need.chance for need in needs), default=0)),
        "length": math.log1p(len(terms(later))),
        "question": is_question,
        "taken_back": speech.taken_back(later) is not None,
    }
