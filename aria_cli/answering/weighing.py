"""Whether a unit answers a question: the judge's score, weighed with the search's by a fitted decision."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from aria_cli.answering.unit import Unit, distinct
from aria_cli.search import vocabulary
from aria_cli.search.question import Question
from aria_cli.understanding.decisions import Features, decision, log_odds

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

# From these on a unit ends the reading, counts with its lead-in, is the answer, is shown beside one, and is
# shown as the closest.
Threshold = Literal["sure", "joined", "answer", "beside", "closest"]


def threshold(name: Threshold) -> float:
    return decision("answers").thresholds[name]


def judged(judge: "Judge", question: str, units: Sequence[Unit]) -> list[Unit]:
    scores = judge.answers([(question, unit.read) for unit in units])
    return [replace(unit, judged=score) for unit, score in zip(units, scores, strict=True)]


def weighed(question: Question, units: Sequence[Unit], *, every: bool = False) -> list[Unit]:
    """All the judged units of one question, each with its chance, the best first."""
    layer = decision("answers")
    found = [
        replace(unit, chance=layer.chance(features))
        for unit, features in zip(units, features_of(question, units, every=every), strict=True)
    ]
    return distinct(sorted(found, key=lambda unit: (not stands(unit), -unit.chance)))


def stands(unit: Unit) -> bool:
    """The judge readily takes two statements that stood side by side for one, so those must be surer."""
    return not unit.is_joined or unit.chance >= threshold("joined")


def features_of(question: Question, units: Sequence[Unit], *, every: bool) -> list[Features]:
    scores = [log_odds(unit.judged) for unit in units]
    closest = max((unit.closeness for unit in units), default=0)
    # The more texts the judge accepts that share no word with the question, the less that says of each.
    wordless = sum(score > 0 and not unit.shared_words for unit, score in zip(units, scores, strict=True))
    words = tuple(word for word in question.words if word.text not in question.date_words)
    lacked = vocabulary.held_by(words, [unit.read for unit in units]) == 0
    in_any = ~lacked.all(axis=1)
    return [
        {
            "judge": score,
            "behind_best": max(scores) - score if score > 0 and not every else 0,
            "word_is_elsewhere": bool((lacks & in_any).any()),
            "closeness": unit.closeness,
            "behind_closest": 0 if every else closest - unit.closeness,
            "shared_words": unit.shared_words,
            "wordless_rivals": 0 if unit.shared_words else math.log1p(wordless),
            "list": every,
            "event": unit.is_event,
            "foreign": question.language != "en",
            "passage": bool(unit.context),
        }
        for unit, score, lacks in zip(units, scores, lacked.T, strict=True)
    ]
