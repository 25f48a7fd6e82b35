"""Which candidates bear on the question at all.

A score always has a best hit, so this goes by absolute measures. The more items a group holds, the better
its best chance match, so each floor rises with the group's size.
"""

from math import log
from typing import NamedTuple

import numpy as np

from aria_cli.models.embedding.embedder import Matrix
from aria_cli.search.filters import group_of
from aria_cli.search.measures import TRUST, Measures
from aria_cli.search.question import Question
from aria_cli.store.keyword_rows import Mask


class Floor(NamedTuple):
    few: int
    many: int
    by_meaning: tuple[float, float]  # with few items in the group, and with many
    by_words: tuple[float, float]
    share_of_best: float  # what a further hit needs of the best one's measures


FLOORS = {
    "claim": Floor(20, 2_000, (0.36, 0.5), (0.27, 0.45), 0.45),
    "user": Floor(10, 600, (0.38, 0.55), (0.27, 0.45), 0.25),
    "assistant": Floor(1, 60, (0.42, 0.7), (0.35, 0.57), 0.3),
    "chunk": Floor(1, 30, (0.42, 0.76), (0.35, 0.6), 0.45),
    "rollup": Floor(1, 60, (0.42, 0.6), (0.35, 0.5), 0.5),
}
PERSONAL = 0.88  # a question about the user's own affairs is likelier to have its answer in their documents
FURTHER = (0.5, 0.36)  # beside a sure hit, others need this share of the floor, and this much in any case
NAMED = 0.1
ADVICE = 0.27  # the floor for a claim that a request for advice should respect
GERMAN_NOISE = 0.44  # what an English model gives to any two German texts


def cut(
    question: Question,
    measures: Measures,
    around: Matrix,
    named: Matrix,
    eligible: Mask,
    sizes: dict[str, int],
) -> tuple[Mask, Mask]:
    """The items that surely bear on the question, and with them those that may.

    `named` counts the ways in which the question points at an item apart from its text: speaker and date.
    """
    found = measures.items
    groups = [group_of(item).replace("guide", "chunk") for item in found]
    known = {group: _floors(question, group, sizes.get(group, 1)) for group in set(groups)}
    meaning_floor, words_floor, share_of_best = np.array([known[group] for group in groups], np.float32).T
    by_meaning, by_words = _strengths(question, measures, around)
    understood = measures.trust == 1
    if question.language != "en":  # even a multilingual model is weaker here, so words alone may do
        understood &= by_meaning / meaning_floor > by_words / words_floor
    strength = np.where(understood, by_meaning, by_words) + NAMED * named
    floor = np.where(understood, meaning_floor, words_floor)

    # A bare question is like every other question, and answers none: it counts only by its words.
    bare = measures.bare_question
    eligible = eligible & ~(bare & (measures.share(measures.literal) == 0))
    whole = measures.together > 0.99
    passes = (strength >= floor) | whole
    sure = eligible & (passes | _vouched(measures, passes, strength))

    best = strength[sure & ~bare].max(initial=0)
    least = np.maximum(
        floor if question.terse else (floor * FURTHER[0]).clip(min=FURTHER[1]), share_of_best * best
    )
    kinds = {found[at].kind for at in np.flatnonzero(sure)}
    relevant = eligible & measures.mask(*kinds) & ((strength >= least) | whole | (sure & ~passes))
    return sure & relevant, relevant


def advised(measures: Measures, area: Matrix) -> Mask:
    """The claims that advice should take into account, though they need not answer anything."""
    bearing: Mask = (measures.trust == 1) & (measures.cosine + 0.4 * area >= ADVICE)
    return measures.mask("claim") & bearing


def _strengths(question: Question, measures: Measures, around: Matrix) -> tuple[Matrix, Matrix]:
    """The measures where the model understands both texts, and the measures of the words alone."""
    literal = measures.share(measures.literal)
    # For a word or two, what a passage implies of them is only its cosine over again.
    by_meaning: Matrix = (
        measures.cosine + 0.35 * (literal if question.terse else around) + 0.3 * measures.together
    )
    by_words: Matrix = 0.35 * literal + 0.5 * measures.together + 0.15 * measures.rare_words.clip(max=4)
    if question.language == "de":
        by_words += 0.85 * (measures.cosine - GERMAN_NOISE) * (measures.trust == TRUST["de"]) * (literal > 0)
    return by_meaning, by_words


def _vouched(measures: Measures, passes: Mask, strength: Matrix) -> Mask:
    """The best chunk of each document that passes only by its guide, as a note does by its name."""
    vouched = np.zeros_like(passes)
    threads, chunks = np.array([item.thread or "" for item in measures.items]), measures.mask("chunk")
    for guide in np.flatnonzero(passes & measures.mask("guide") & (measures.together > 0)):
        own = np.flatnonzero(chunks & (threads == threads[guide]))
        if len(own) and not passes[own].any():
            vouched[own[strength[own].argmax()]] = True
    return vouched


def _floors(question: Question, group: str, size: int) -> tuple[float, float, float]:
    floor = FLOORS[group]
    span = [log(floor.few), log(floor.many)]
    meaning, words = (
        float(np.interp(log(max(size, 1)), span, f)) for f in (floor.by_meaning, floor.by_words)
    )
    ease = PERSONAL if group == "chunk" and question.is_personal else 1
    return meaning * ease, words * ease, floor.share_of_best


def of_the_time(question: Question, measures: Measures, dated: Matrix, sure: Mask) -> Mask:
    """What answers a question without a subject: what is of its time, and what names that time."""
    replies = np.array([item.role == "assistant" for item in measures.items])
    wanted: Mask = (replies if question.intent.wants_a_reply else ~replies) & ~measures.mask("chunk")
    if not question.periods:
        return wanted
    naming = measures.literal[[word.text in question.date_words for word in question.words]].any(axis=0)
    answering: Mask = (wanted & (dated > 0.5)) | (sure & (naming | (dated > 0.1)))
    return answering
