"""One epoch's lessons: the examples, sampled and roughened, as the network's input and targets."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aria_cli.models.embedding.embedder import Embedder
from aria_cli.models.judge.encoding import Encoded, Encoder
from aria_cli.models.judge.labels import Bearing
from training import corpus
from training.corpus import Change, Fragment, Question, Sentence, Span
from training.near_misses import Ranked, shared_words

_REPEATS = [Bearing._fields.index("repeats")]
_REQUEST = corpus.kinds("request")


class Lesson(NamedTuple):
    task: str
    encoded: Encoded
    classes: Sequence[int] = ()  # of a pair: the bearings that are right, or 1 for an answer and 0 for none
    parts: Sequence[tuple[list[int], list[int]]] = ()  # the places of each part's pieces, and its kinds
    tagged: Sequence[int] | None = None  # the places that start a part, or that a fragment needs


class Lessons:
    def __init__(self, encoder: Encoder, embedder: Embedder, seed: int) -> None:
        self._encoder = encoder
        self._seed = seed
        self._random = random.Random(seed)
        self._roughness = random.Random(seed)
        readers = (
            corpus.sentences,
            corpus.borrowed_sentences,
            corpus.changes,
            corpus.questions,
            corpus.fragments,
        )
        self._sentences, self._borrowed, self._changes, self._questions, self._fragments = (
            [example for example in read() if not example.source.held_out] for read in readers
        )
        self._lives = [Ranked(life, embedder) for life in corpus.lives() if not life.source.held_out]

    def epoch(self) -> list[Lesson]:
        """The same lessons in the same order each time, but roughened anew."""
        self._random.seed(self._seed)
        sentences = [*self._sentences, *self._some(self._borrowed, 0.15)]
        changes, fragments = list(self._changes), list(self._fragments)
        answers = [pair for question in self._questions for pair in self._among_look_alikes(question)]
        for life in self._lives:
            answers += [pair for question in life.questions() for pair in self._in_a_life(question)]
            changes += [*life.changes(), *self._unchanged(life)]
            fragments += self._standing_alone(life)
        answers += self._requests()
        return [
            *map(self._sentence, sentences),
            *map(self._change, changes),
            *(self._answer(*pair) for pair in answers),
            *map(self._fragment, fragments),
        ]

    def _among_look_alikes(self, question: Question) -> Iterator[tuple[str, str, bool]]:
        """Up to two answers, and one or two near misses, the closest by their words the most often."""
        near = sorted(
            question.others, key=lambda t: -shared_words(question.text, t) - 0.7 * self._random.random()
        )
        answers = self._random.sample(question.answers, min(len(question.answers), 2))
        for text in (*answers, *near[: 1 if answers else 2]):
            yield question.text, text, text in answers

    def _in_a_life(self, question: Question) -> Iterator[tuple[str, str, bool]]:
        answers = self._random.sample(question.answers, min(len(question.answers), 3))
        for text in (*answers, *self._mostly_first(question.others, 3)):
            yield question.text, text, text in answers

    def _unchanged(self, life: Ranked) -> Iterator[Change]:
        for changes_something, pairs in life.unchanged():
            yield from self._mostly_first(pairs, 3 if changes_something else 1)

    def _standing_alone(self, life: Ranked) -> Iterator[Fragment]:
        """What stands alone needs nothing of whatever was said before it."""
        texts = life.standing_alone()
        for later in self._some(texts, 0.25):
            earlier = self._random.sample(life.life.statements, self._random.choice((1, 1, 2)))
            yield Fragment(life.life.source, ", ".join(earlier), later, [])

    def _requests(self) -> Iterator[tuple[str, str, bool]]:
        """Nothing in a life answers a request about the world, however many words they share."""
        requests = [one for one in self._sentences if [kinds for _, kinds in one.parts] == [_REQUEST]]
        for request in self._some(requests, 0.7):
            lives = [one.life for one in self._lives if one.life.source.language == request.source.language]
            told = [
                text for life in self._random.sample(lives, min(len(lives), 3)) for text in life.statements
            ]
            yield request.text, max(told, key=lambda text: shared_words(request.text, text)), False

    def _mostly_first(self, ranked: list, count: int) -> list:
        """Some of the first dozen, the very first the most often."""
        places = sorted(range(len(ranked[:12])), key=lambda at: (at + 1) * self._random.expovariate(1))
        return [ranked[at] for at in places[:count]]

    def _sentence(self, example: Sentence) -> Lesson:
        encoded = self._encoder.encode("sentence", self._roughened(example.text))
        parts = [(places, kinds) for span, kinds in example.parts if (places := _within(encoded, [span]))]
        starts = [places[0] for places, _ in parts[1:]] if example.parted else None
        return Lesson("sentence", encoded, parts=parts, tagged=starts)

    def _change(self, example: Change) -> Lesson:
        pair = self._roughened(example.later), self._roughened(example.earlier)
        if example.bearings == _REPEATS and self._roughness.random() < 0.5:
            pair = pair[::-1]
        return Lesson("change", self._encoder.encode("change", *pair), example.bearings)

    def _answer(self, question: str, text: str, answers: bool) -> Lesson:
        encoded = self._encoder.encode("answer", self._roughened(text), self._roughened(question))
        return Lesson("answer", encoded, [int(answers)])

    def _fragment(self, example: Fragment) -> Lesson:
        pair = self._roughened(example.earlier), self._roughened(example.later)
        encoded = self._encoder.encode("fragment", *pair)
        return Lesson("fragment", encoded, tagged=_within(encoded, example.needed))

    def _some(self, among: list, share: float) -> list:
        return self._random.sample(among, int(share * len(among)))

    def _roughened(self, text: str) -> str:
        """Other case or closing punctuation, which must not matter. No character changes its place."""
        chance = self._roughness.random()
        if chance < 0.15 and len(text.lower()) == len(text):
            text = text.lower()
        elif chance < 0.3 and text[0].isascii():
            text = text[0].upper() + text[1:]
        if text.endswith((".", "。")) and self._roughness.random() < 0.3:
            return text[:-1]
        return text


def _within(encoded: Encoded, spans: Sequence[Span]) -> list[int]:
    """The places in the input of the pieces that end within the spans."""
    return [at + 1 for at, (_, stop) in enumerate(encoded.spans) if any(a < stop <= b for a, b in spans)]
