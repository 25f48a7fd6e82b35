"""Picks what the network is shown: the labelled texts, and pairs of texts with their near misses.

Each round draws anew. Far negatives are drawn too: near misses alone teach that a text which shares nothing
with a question answers it in other words.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from aria_cli.claims.claim import JOINT
from aria_cli.models.embedding.embedder import Embedder
from training import corpus
from training.corpus import Change, Fragment, Intended, Question, Sentence
from training.near_misses import Ranked, shared_words

_One = TypeVar("_One")


class Answer(NamedTuple):
    source: corpus.Source
    question: str
    text: str
    answers: bool | None  # None for a sentence to check
    stance: str | None


Example = Sentence | Change | Answer | Fragment | Intended


def examples(embedder: Embedder, seed: int) -> list[Example]:
    dice = random.Random(seed)
    sentences = list(corpus.sentences())
    found: list[Example] = [*sentences, *corpus.changes(), *corpus.fragments(), *corpus.intents()]
    for one in corpus.borrowed_sentences():
        label = one.parts[0][1]
        found += [one] if dice.random() < (0.6 if label.level or label.operation else 0.12) else []
    found += [pair for question in corpus.questions() for pair in _among_look_alikes(question, dice)]
    lives = [Ranked(life, embedder) for life in corpus.lives() if life.source.split == "training"]
    for life in lives:
        found += [pair for question in life.questions() for pair in _in_a_life(question, dice)]
        found += [*life.changes(), *_unchanged(life, dice), *_standing_alone(life, dice)]
    found += _requests(sentences, lives, dice)
    return [one for one in found if one.source.split == "training"]


def _among_look_alikes(question: Question, dice: random.Random) -> Iterator[Answer]:
    """Up to two answers, and one or two near misses, the closest by their words the most often."""
    near = sorted(question.others, key=lambda t: -shared_words(question.text, t) - 0.7 * dice.random())
    answers = dice.sample(question.answers, min(len(question.answers), 2))
    return _pairs(question, [*answers, *near[: 1 if len(answers) == 1 or not question.operation else 2]])


def _in_a_life(question: Question, dice: random.Random) -> Iterator[Answer]:
    distinct = list(dict.fromkeys(question.answers))
    answers = dice.sample(distinct, min(len(distinct), 3))
    near = _mostly_first(question.others, 2, dice)
    far = dice.sample(question.others, len(answers) > 1 or dice.random() < 0.4)
    return _pairs(question, [*answers, *near, *far, *_side_by_side(question, dice)])


def _side_by_side(question: Question, dice: random.Random) -> list[str]:
    """Two near misses as one text, as when a statement is read after the one that happened to precede it."""
    alone = [text for text in question.others if JOINT not in text]
    is_due = question.operation in (None, "value") and dice.random() < (0.12 if question.answers else 0.6)
    return [JOINT.join(_mostly_first(alone, 2, dice))] if is_due and len(alone) > 1 else []


def _pairs(question: Question, texts: list[str]) -> Iterator[Answer]:
    for text in texts:
        answers = text in question.answers if question.label else None
        yield Answer(question.source, question.text, text, answers, question.stance(text))


def _unchanged(life: Ranked, dice: random.Random) -> Iterator[Change]:
    for changes_something, pairs in life.unchanged():
        if pairs and (changes_something or dice.random() < 0.6):
            yield from _mostly_first(pairs, 2 if changes_something else 1, dice)
            yield from dice.sample(pairs, dice.random() < 0.2)


def _standing_alone(life: Ranked, dice: random.Random) -> Iterator[Fragment]:
    """What stands alone needs nothing of whatever was said before it."""
    for later in life.standing_alone():
        if dice.random() < 0.1:
            earlier = dice.sample(life.life.statements, dice.choice((1, 1, 2)))
            yield Fragment(life.life.source, ", ".join(earlier), later, [])


def _requests(sentences: list[Sentence], lives: list[Ranked], dice: random.Random) -> Iterator[Answer]:
    """Nothing in a life answers a request about the world, however many words they share."""
    for one in sentences:
        if (
            [label.kind for _, label in one.parts] == [("request",)]
            and len(one.text) < 90
            and dice.random() < 0.5
        ):
            own = [ranked.life for ranked in lives if ranked.life.source.language == one.source.language]
            chosen = dice.sample(own, min(len(own), 3))
            told = [text for life in chosen for text in life.statements]
            yield Answer(
                one.source, one.text, max(told, key=lambda t: shared_words(one.text, t)), False, None
            )


def _mostly_first(ranked: list[_One], count: int, dice: random.Random) -> list[_One]:
    """Some of the first dozen, the very first the most often."""
    places = sorted(range(len(ranked[:12])), key=lambda at: (at + 1) ** 1.4 * dice.expovariate(1))
    return [ranked[at] for at in places[:count]]
