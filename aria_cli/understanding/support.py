"""Whether a source supports a sentence."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aria_cli.language.tokens import terms
from aria_cli.models.judge.labels import Stance
from aria_cli.understanding.decisions import Features, decision, log_odds

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge


def chances(judge: "Judge", pairs: Sequence[tuple[str, str]]) -> list[float]:
    """For each sentence and source, the probability that the source says all that the sentence does."""
    stances = judge.stances(pairs) if pairs else []
    return [
        decision("supports").chance(features(*pair, one)) for pair, one in zip(pairs, stances, strict=True)
    ]


def threshold(name: str) -> float:
    """From "act" on a sentence stands, and from "overrule" on even against aria's own answer."""
    return decision("supports").thresholds[name]


def features(sentence: str, source: str, stance: Stance) -> Features:
    return {"judge": log_odds(stance.yes), "shared_words": shared_words(sentence, source)}


def shared_words(sentence: str, source: str) -> float:
    """The share of the sentence's words that the source has."""
    said = set(terms(sentence))
    return len(said.intersection(terms(source))) / max(len(said), 1)
