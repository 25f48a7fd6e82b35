"""An example as the network's input and targets, with its case and punctuation varied."""

import random
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from aria_cli.models.judge.encoding import Encoded, Encoder
from aria_cli.models.judge.labels import PART_HEADS, PURPOSES, Bearing, Stance
from training.corpus import Change, Fragment, Intended, Sentence, Span, implied_intent
from training.sampling import Answer, Example

_IMPLIED_SHARE = 0.3  # of the sentences teach a purpose too. All of them would drown the rare purposes

Classes = dict[str, list[int]]  # for each head that is taught, the classes of which any is right


class Prepared(NamedTuple):
    key: int  # the same in every round
    task: str
    encoded: Encoded
    classes: Classes  # of a pair, or of a whole message
    parts: Sequence[tuple[list[int], Classes]] = ()  # of a sentence, each with the places of its pieces
    tagged: Sequence[int] | None = None  # the places that start a part, or that a fragment needs


def key_of(example: Example) -> int:
    return zlib.crc32(repr(example[1:]).encode())


def prepared(example: Example, encoder: Encoder, dice: random.Random) -> Prepared:
    def encode(task: str, *texts: str) -> Encoded:
        return encoder.encode(task, *(_augmented(text, dice) for text in texts))

    key = key_of(example)
    match example:
        case Sentence(_, text, labelled, parted):
            encoded = encode("sentence", text)
            parts = [
                (places, _classes(label)) for span, label in labelled if (places := _within(encoded, [span]))
            ]
            starts = [places[0] for places, _ in parts[1:]] if parted else None
            implied = _purposes(implied_intent(example)) if dice.random() < _IMPLIED_SHARE else {}
            return Prepared(key, "sentence", encoded, implied, parts, starts)
        case Intended():
            return Prepared(key, "sentence", encode("sentence", example.text), _purposes(example))
        case Change(_, earlier, later, bearings):
            pair = (earlier, later) if bearings == ("repeats",) and dice.random() < 0.3 else (later, earlier)
            classes = {"change": list(map(Bearing._fields.index, bearings))}
            return Prepared(key, "change", encode("change", *pair), classes)
        case Answer(_, question, text, answers, stance):
            classes = {} if answers is None else {"answer": [int(answers)]}
            classes |= {"stance": [Stance._fields.index(stance)]} if stance else {}
            return Prepared(key, "answer", encode("answer", text, question), classes)
        case Fragment(_, earlier, later, needed):
            encoded = encode("fragment", earlier, later)
            return Prepared(key, "fragment", encoded, {}, tagged=_within(encoded, needed))


def _classes(label: Sequence[Sequence[str]]) -> Classes:
    heads = zip(PART_HEADS.items(), label, strict=True)
    return {head: list(map(every.index, right)) for (head, every), right in heads if right}


def _purposes(example: Intended) -> Classes:
    return {"purpose": list(map(PURPOSES.index, example.labels[0]))} if example.labels[0] else {}


def _augmented(text: str, dice: random.Random) -> str:
    """Other case or closing punctuation, which must not matter. No character changes its place."""
    chance = dice.random()
    if chance < 0.15 and len(text.lower()) == len(text):
        text = text.lower()
    elif chance < 0.3 and text[0].isascii():
        text = text[0].upper() + text[1:]
    if text.endswith((".", "。")) and dice.random() < 0.3:
        return text[:-1]
    return text


def _within(encoded: Encoded, spans: Sequence[Span]) -> list[int]:
    """The places in the input of the pieces that end within the spans."""
    return [at + 1 for at, (_, stop) in enumerate(encoded.spans) if any(a < stop <= b for a, b in spans)]
