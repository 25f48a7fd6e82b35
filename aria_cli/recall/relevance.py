"""Which candidates bear on the question at all.

A score always has a best hit, so this goes by absolute evidence. The more items a shelf holds, the better
its best chance match, so each floor rises with the shelf's size.
"""

from math import log
from typing import NamedTuple

import numpy as np

from aria_cli.models.embedding.embedder import Matrix
from aria_cli.recall.evidence import TRUST, Evidence
from aria_cli.recall.filters import shelf_of
from aria_cli.recall.question import Question
from aria_cli.recall.standing import Standing
from aria_cli.store.keyword_rows import Mask


class Floor(NamedTuple):
    few: int
    many: int
    by_meaning: tuple[float, float]  # with few items on the shelf, and with many
    by_words: tuple[float, float]
    share_of_best: float  # what a further hit needs of the best one's evidence


FLOORS = {
    "claim": Floor(20, 2_000, (0.36, 0.5), (0.27, 0.45), 0.5),
    "user": Floor(10, 600, (0.38, 0.55), (0.27, 0.45), 0.25),
    "assistant": Floor(1, 60, (0.42, 0.7), (0.35, 0.57), 0.3),
    "chunk": Floor(1, 40, (0.42, 0.76), (0.35, 0.585), 0.5),
    "rollup": Floor(1, 60, (0.42, 0.6), (0.35, 0.5), 0.5),
}
PERSONAL = 0.88  # a question about the user's own affairs is likelier to have its answer in their documents
FURTHER = (0.5, 0.28)  # beside a sure hit, others need this share of the floor, and this much in any case
NAMED = 0.1
ADVICE = 0.29  # the floor for a claim that a request for advice should respect
GERMAN_NOISE = 0.47  # what an English model gives to any two German texts


def judge(
    question: Question,
    evidence: Evidence,
    around: Matrix,
    named: Matrix,
    eligible: Mask,
    sizes: dict[str, int],
) -> tuple[Mask, Mask]:
    """The items that surely bear on the question, and those that may, given a sure one of their kind.

    `named` counts the ways in which the question points at an item apart from its text: speaker and date.
    """
    literal = evidence.share(evidence.literal)
    by_meaning = evidence.cosine + 0.35 * around + 0.3 * evidence.together
    by_words: Matrix = 0.35 * literal + 0.5 * evidence.together + 0.15 * evidence.rare_words.clip(max=4)
    if question.language == "de":
        by_words += 0.85 * (evidence.cosine - GERMAN_NOISE) * (evidence.trust == TRUST["de"]) * (literal > 0)

    shelves = [shelf_of(item).replace("guide", "chunk") for item in evidence.items]
    known = {shelf: _floors(question, shelf, sizes.get(shelf, 1)) for shelf in set(shelves)}
    meaning_floor, words_floor, share_of_best = np.array([known[shelf] for shelf in shelves], np.float32).T
    understood = evidence.trust == 1
    if question.language != "en":  # even a multilingual model is weaker here, so words alone may do
        understood &= by_meaning / meaning_floor > by_words / words_floor
    strength = np.where(understood, by_meaning, by_words) + NAMED * named
    floor = np.where(understood, meaning_floor, words_floor)

    sure = eligible & ((strength >= floor) | (evidence.together > 0.99))
    further = np.zeros_like(sure)
    for kind in {item.kind for item in evidence.items}:
        own = evidence.mask(kind) & eligible
        if (sure & own).any():
            least = (floor * FURTHER[0]).clip(min=FURTHER[1])
            least = np.maximum(least, share_of_best * strength[own].max())
            further |= own & ((strength >= least) | (evidence.together > 0.99))
    return sure & further, further


def advised(evidence: Evidence, area: Matrix) -> Mask:
    """The claims that advice should take into account, though they need not answer anything."""
    bearing: Mask = (evidence.trust == 1) & (evidence.cosine + 0.4 * area >= ADVICE)
    return evidence.mask("claim") & bearing


def _floors(question: Question, shelf: str, size: int) -> tuple[float, float, float]:
    floor = FLOORS[shelf]
    span = [log(floor.few), log(floor.many)]
    meaning, words = (
        float(np.interp(log(max(size, 1)), span, f)) for f in (floor.by_meaning, floor.by_words)
    )
    ease = PERSONAL if shelf == "chunk" and "personal" in question.cues else 1
    return meaning * ease, words * ease, floor.share_of_best


def of_the_time(question: Question, standing: Standing, dated: Matrix) -> Mask:
    """What answers a question without a subject: all that the user said, or that falls, in its time."""
    wanted = np.array(
        [
            item.kind != "chunk"
            and (item.role == "assistant") == ("reply" in question.cues and item.kind == "message")
            for item in standing.items
        ]
    )
    return wanted & (dated > 0.5) if question.periods else wanted
