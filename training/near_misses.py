"""Ranks a life's statements as a search would, so that the judge is taught on what it will be shown."""

import re
from collections.abc import Iterator
from functools import cache

from aria_cli.claims.claim import JOINT
from aria_cli.models.embedding.embedder import Embedder, Matrix
from training.corpus import Change, Life, Question

_WORDS_WEIGHT = 0.4
_vectors: dict[str, Matrix] = {}  # kept from round to round


class Ranked:
    def __init__(self, life: Life, embedder: Embedder) -> None:
        self.life = life
        texts = [*life.statements, *(question.text for question in life.questions)]
        if missing := [text for text in texts if text not in _vectors]:
            _vectors.update(zip(missing, embedder.embed(missing), strict=True))

    def questions(self) -> list[Question]:
        """Each with the statements that do not answer it, the closest first."""
        return [one._replace(others=_closest(one.text, one.others)) for one in self.life.questions]

    def changes(self) -> list[Change]:
        life = self.life
        return [
            Change(life.source, life.statements[old], life.statements[new], (mark,))
            for (old, new), mark in life.marks.items()
        ]

    def unchanged(self) -> Iterator[tuple[bool, list[Change]]]:
        """For each statement, whether it changes anything, and the earlier ones that it leaves true."""
        life, families = self.life, self.life.families()
        for at, text in enumerate(life.statements):
            earlier = [one for old, one in enumerate(life.statements[:at]) if old not in families[at]]
            others = _closest(text, [one for one in earlier if one != text])  # rules decide on the same words
            pairs = [Change(life.source, other, text, ("both_hold",)) for other in others]
            yield any(new == at for _, new in life.marks), pairs

    def standing_alone(self) -> list[str]:
        """The statements and questions that need no earlier words."""
        texts = [*self.life.statements, *(question.text for question in self.life.questions)]
        return [text for text in texts if JOINT not in text]


def shared_words(text: str, other: str) -> float:
    """The share of the text's words that the other holds, going by their first letters."""
    return len(_beginnings(text) & _beginnings(other)) / max(len(_beginnings(text)), 1)


def _closest(text: str, others: list[str]) -> list[str]:
    def closeness(other: str) -> float:
        return float(_vectors[text] @ _vectors[other]) + _WORDS_WEIGHT * shared_words(text, other)

    return sorted(dict.fromkeys(others), key=closeness, reverse=True)


@cache
def _beginnings(text: str) -> set[str]:
    return set(re.findall(r"[\u4e00-\u9fff]|\b[^\W\u4e00-\u9fff]{3,5}", text.lower()))
