"""What a question or request is after. Its wording tells, and the judge helps where it is loaded anyway."""

import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from aria_cli.models.judge import loading, wording
from aria_cli.models.judge.labels import INTENT_HEADS

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

_ASKING_CHARS = 300  # beyond these, a text is mostly material
_BEFORE_MATERIAL = re.compile(r"(?<=\D):\s|：|\n")
_SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=[。！？])")


class Intent(NamedTuple):
    """`training/examples/README.md` defines each label."""

    purpose: str = "none"
    time: str = "now"
    detail: str = "other"

    @property
    def wants_a_reply(self) -> bool:
        """Whether it asks what the assistant said."""
        return self.purpose in ("reply", "recap")

    @property
    def looks_back(self) -> bool:
        return self.time in ("past", "former")

    @property
    def takes_long(self) -> bool:
        """Whether its answer is more than a few sentences."""
        return self.purpose in ("advice", "writing", "summary", "explanation")


def intent_of(text: str, judge: "Judge | None" = None) -> Intent:
    """Words that lead up to material, as "translate this:" does, speak for the whole."""
    lead = _BEFORE_MATERIAL.split(text[:_ASKING_CHARS].strip())[0]
    lead = _SENTENCE_END.split(lead)[0] if len(text) > _ASKING_CHARS else lead
    intent = _labelled(lead, judge)
    if lead == text or intent.purpose in ("writing", "summary"):
        return intent
    return _labelled(text[-_ASKING_CHARS:], judge)


def _labelled(text: str, judge: "Judge | None") -> Intent:
    logits = wording.logits(loading.TRAINED / wording.INTENTS, INTENT_HEADS, text)
    if judge:
        logits["purpose"] = judge.purposes(text, logits["purpose"])
    found = []
    for head, labels in INTENT_HEADS.items():
        odds = np.exp(logits[head] - logits[head].max())
        found.append(labels[odds.argmax() if odds.sum() < 2 else 0])
    return Intent(*found)
