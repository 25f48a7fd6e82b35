"""Ranks a life's statements as a search would, so that the judge is taught on what it will be shown."""

import re
from collections.abc import Iterator

from aria_cli.claims.claim import JOINT
from aria_cli.models.embedding.embedder import Embedder
from aria_cli.models.judge.labels import Bearing
from training.corpus import Change, Life, Question

BOTH_HOLD = [Bearing._fields.index("both_hold")]
_WORDS_WEIGHT = 0.4


class Ranked:
    def __init__(self, life: Life, embedder: Embedder) -> None:
        self.life = life
        texts = [*life.statements, *(question.text for question in life.questions)]
        self._vectors = dict(zip(texts, embedder.embed(texts), strict=True))

    def questions(self) -> list[Question]:
        """Each with the statements that do not answer it, the closest first."""
        return [one._replace(others=self._closest(one.text, one.others)) for one in self.life.questions]

    def changes(self) -> list[Change]:
        source, statements, marks, _ = self.life
        return [
            Change(source, statements[old], statements[new], [mark]) for (old, new), mark in marks.items()
        ]

    def unchanged(self) -> Iterator[tuple[bool, list[Change]]]:
        """For each statement, whether it changes anything, and the earlier ones that it leaves true."""
        source, statements, marks, _ = self.life
        families = {at: {at} for at in range(len(statements))}  # the versions of one fact
        for old, new in marks:
            joined = families[old] | families[new]
            families.update(dict.fromkeys(joined, joined))
        for at, text in enumerate(statements):
            earlier = [statements[old] for old in range(at) if old not in families[at]]
            pairs = [Change(source, other, text, BOTH_HOLD) for other in self._closest(text, earlier)]
            yield any(new == at for _, new in marks), pairs

    def standing_alone(self) -> list[str]:
        """The statements and questions that need no earlier words."""
        texts = [*self.life.statements, *(question.text for question in self.life.questions)]
        return [text for text in texts if JOINT not in text]

    def _closest(self, text: str, others: list[str]) -> list[str]:
        def closeness(other: str) -> float:
            return float(self._vectors[text] @ self._vectors[other]) + _WORDS_WEIGHT * shared_words(
                text, other
            )

        return sorted(others, key=closeness, reverse=True)


def shared_words(text: str, other: str) -> float:
    """The share of the text's words that the other holds, going by their first letters."""
    ours, theirs = (
        set(re.findall(r"[\u4e00-\u9fff]|\b[^\W\u4e00-\u9fff]{3,5}", t.lower())) for t in (text, other)
    )
    return len(ours & theirs) / max(len(ours), 1)
