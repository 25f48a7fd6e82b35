"""Picks what the network is shown: the labelled texts, and pairs of texts with their near misses.

Each choice is seeded by the text that it is about, so every round sees the same examples.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from aria_cli.models.embedding.embedder import Embedder
from training import corpus
from training.corpus import Change, Fragment, Question, Sentence
from training.near_misses import Ranked, shared_words

_KEPT_UP = {"happenings": 0.5}  # the share of a folder that is shown again at the end

_One = TypeVar("_One")


class Answer(NamedTuple):
    source: corpus.Source
    question: str
    text: str
    answers: bool | None  # None for a sentence to check
    stance: str | None


Example = Sentence | Change | Answer | Fragment


def examples(embedder: Embedder) -> list[Example]:
    sentences = list(corpus.sentences())
    found: list[Example] = [*sentences, *corpus.changes(), *corpus.fragments()]
    for one in corpus.borrowed_sentences():
        label = one.parts[0][1]
        found += [one] if _dice(one.text).random() < (0.6 if label.level or label.operation else 0.12) else []
    found += [pair for question in corpus.questions() for pair in _among_look_alikes(question)]
    lives = [Ranked(life, embedder) for life in corpus.lives() if life.source.split == "training"]
    for life in lives:
        found += [pair for question in life.questions() for pair in _in_a_life(question)]
        found += [*life.changes(), *_unchanged(life), *_standing_alone(life)]
    found += _requests(sentences, lives)
    return [one for one in found if one.source.split == "training"]


def _among_look_alikes(question: Question) -> Iterator[Answer]:
    """Up to two answers, and one or two near misses, the closest by their words the most often."""
    dice = _dice(question.text)
    near = sorted(question.others, key=lambda t: -shared_words(question.text, t) - 0.7 * dice.random())
    answers = dice.sample(question.answers, min(len(question.answers), 2))
    return _pairs(question, [*answers, *near[: 1 if len(answers) == 1 or not question.operation else 2]])


def _in_a_life(question: Question) -> Iterator[Answer]:
    dice, distinct = _dice(question.text), list(dict.fromkeys(question.answers))
    answers = dice.sample(distinct, min(len(distinct), 3))
    return _pairs(question, [*answers, *_mostly_first(question.others, 2 + (len(answers) > 1), dice)])


def _pairs(question: Question, texts: list[str]) -> Iterator[Answer]:
    for text in texts:
        answers = text in question.answers if question.label else None
        yield Answer(question.source, question.text, text, answers, question.stance(text))


def _unchanged(life: Ranked) -> Iterator[Change]:
    for changes_something, pairs in life.unchanged():
        if pairs and ((dice := _dice(pairs[0].later)).random() < 0.7 or changes_something):
            yield from _mostly_first(pairs, 2 if changes_something else 1, dice)


def _standing_alone(life: Ranked) -> Iterator[Fragment]:
    """What stands alone needs nothing of whatever was said before it."""
    for later in life.standing_alone():
        if (dice := _dice(f"after {later}")).random() < 0.15:
            earlier = dice.sample(life.life.statements, dice.choice((1, 1, 2)))
            yield Fragment(life.life.source, ", ".join(earlier), later, [])


def _requests(sentences: list[Sentence], lives: list[Ranked]) -> Iterator[Answer]:
    """Nothing in a life answers a request about the world, however many words they share."""
    for one in sentences:
        if [label.kind for _, label in one.parts] == [("request",)] and len(one.text) < 90:
            own = [ranked.life for ranked in lives if ranked.life.source.language == one.source.language]
            chosen = _dice(one.text).sample(own, min(len(own), 3))
            told = [text for life in chosen for text in life.statements]
            yield Answer(
                one.source, one.text, max(told, key=lambda t: shared_words(one.text, t)), False, None
            )


def _mostly_first(ranked: list[_One], count: int, dice: random.Random) -> list[_One]:
    """Some of the first dozen, the very first the most often."""
    places = sorted(range(len(ranked[:12])), key=lambda at: (at + 1) * dice.expovariate(1))
    return [ranked[at] for at in places[:count]]


def _dice(text: str) -> random.Random:
    return random.Random(text)


def settling(embedder: Embedder) -> list[Example]:
    """What the last minutes show: far negatives, and an even sample of the rest.

    Near misses alone teach that a text which shares nothing with a question answers it in other words.
    """
    found = [
        one for one in examples(embedder) if _dice(repr(one)).random() < _KEPT_UP.get(one.source.folder, 0.08)
    ]
    for life in corpus.lives():
        if life.source.split == "training":
            for question in life.questions:
                dice = _dice(f"far from {question.text}")
                far = dice.sample(question.others, 2 if question.operation else 1)
                answers = dice.sample(question.answers, min(len(question.answers), 1))
                found += _pairs(question, [*far, *answers[: dice.random() < 0.6]])
    return found
