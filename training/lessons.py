"""One epoch's lessons: the examples, sampled and roughened, as the network's input and targets."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aria_cli.models.judge.encoding import Encoded, Encoder
from aria_cli.models.judge.labels import Bearing
from training import corpus
from training.corpus import Change, Fragment, Question, Sentence, Span

_BOTH_HOLD = Bearing._fields.index("both_hold")
_OUTDATING = {Bearing._fields.index(name) for name in ("replaces", "ends")}


class Lesson(NamedTuple):
    task: str
    encoded: Encoded
    classes: Sequence[int] = ()  # of a pair: the bearings that are right, or 1 for an answer and 0 for none
    parts: Sequence[tuple[list[int], list[int]]] = ()  # the places of each part's pieces, and its kinds
    tagged: Sequence[int] | None = None  # the places that start a part, or that a fragment needs


class Lessons:
    def __init__(self, encoder: Encoder, seed: int) -> None:
        self._encoder = encoder
        self._random = random.Random(seed)
        self._sentences, self._changes, self._questions, self._fragments = (
            [example for example in read() if not example.source.held_out]
            for read in (corpus.sentences, corpus.changes, corpus.questions, corpus.fragments)
        )

    def epoch(self) -> list[Lesson]:
        """Every example once, with a fresh choice of negatives."""
        lessons = [self._sentence(example) for example in [*self._sentences, *self._borrowed_sentences()]]
        lessons += [self._change(example) for example in [*self._changes, *self._unrelated_changes()]]
        lessons += [lesson for question in self._questions for lesson in self._answers(question)]
        return lessons + [self._fragment(example) for example in self._fragments]

    def _borrowed_sentences(self) -> Iterator[Sentence]:
        """The other tasks' questions and changes show what a sentence is, too."""
        for question in self._some(self._questions, 0.3):
            if "…" not in question.text:
                yield Sentence(question.source, question.text, [((0, len(question.text)), question.kinds)])
        kept = corpus.kinds("lasting/progress/appointment")
        for change in self._some(self._changes, 0.25):
            if set(change.bearings) <= _OUTDATING and "…" not in change.later:
                yield Sentence(change.source, change.later, [((0, len(change.later)), kept)], parted=False)

    def _unrelated_changes(self) -> Iterator[Change]:
        """A change to one thing leaves the things of other files alone."""
        for change in self._some(self._changes, 0.12):
            other = self._random.choice(self._changes)
            while other.source.language != change.source.language:
                other = self._random.choice(self._changes)
            if other.source.file != change.source.file:
                yield Change(change.source, other.earlier, change.later, [_BOTH_HOLD])

    def _sentence(self, example: Sentence) -> Lesson:
        encoded = self._encoder.encode("sentence", self._roughened(example.text))
        parts = [(places, kinds) for span, kinds in example.parts if (places := _within(encoded, [span]))]
        starts = [places[0] for places, _ in parts[1:]] if example.parted else None
        return Lesson("sentence", encoded, parts=parts, tagged=starts)

    def _change(self, example: Change) -> Lesson:
        pair = self._roughened(example.later), self._roughened(example.earlier)
        return Lesson("change", self._encoder.encode("change", *pair), example.bearings)

    def _answers(self, question: Question) -> Iterator[Lesson]:
        """Up to two answers and as many near misses, the closest by their words the most often."""
        asked = set(_words(question.text))
        near = sorted(
            question.others, key=lambda t: -len(asked.intersection(_words(t))) - 2.5 * self._random.random()
        )
        answers = self._random.sample(question.answers, min(len(question.answers), 2))
        wrong = near[: 1 if len(answers) == 1 else 2]
        if self._random.random() < 0.3:
            other = self._random.choice(self._questions)
            while other.source.language != question.source.language:
                other = self._random.choice(self._questions)
            wrong.append(self._random.choice([*other.answers, *other.others]))
        for text in (*answers, *wrong):
            encoded = self._encoder.encode("answer", self._roughened(text), self._roughened(question.text))
            yield Lesson("answer", encoded, [int(text in answers)])

    def _fragment(self, example: Fragment) -> Lesson:
        pair = self._roughened(example.earlier), self._roughened(example.later)
        encoded = self._encoder.encode("fragment", *pair)
        return Lesson("fragment", encoded, tagged=_within(encoded, example.needed))

    def _some(self, among: list, share: float) -> list:
        return self._random.sample(among, int(share * len(among)))

    def _roughened(self, text: str) -> str:
        """Other case or closing punctuation, which must not matter. No character changes its place."""
        chance = self._random.random()
        if chance < 0.15 and len(text.lower()) == len(text):
            text = text.lower()
        elif chance < 0.3 and text[0].isascii():
            text = text[0].upper() + text[1:]
        if text.endswith((".", "。")) and self._random.random() < 0.3:
            return text[:-1]
        return text


def _within(encoded: Encoded, spans: Sequence[Span]) -> list[int]:
    """The places in the input of the pieces that end within the spans."""
    return [at + 1 for at, (_, stop) in enumerate(encoded.spans) if any(a < stop <= b for a, b in spans)]


def _words(text: str) -> list[str]:
    return re.findall(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]{3,5}", text.lower())
