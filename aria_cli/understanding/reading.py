"""A reading: what each part of a message or claim is. Routing, learning and answering all use it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from aria_cli.claims.claim import JOINT
from aria_cli.language.sentences import sentence_spans
from aria_cli.models.judge.labels import ENTRIES, LASTING, LEVELS, QUESTIONS, STATEMENTS, WORTH_KEEPING

if TYPE_CHECKING:
    from aria_cli.language.quantities import Quantity

_CONTEXT_CHARS = 200
_STATES = tuple(kind for kind in LASTING if kind != "event")
_GROUPS = (WORTH_KEEPING, ("passing", "talk"), QUESTIONS)


@dataclass(frozen=True, slots=True)
class Part:
    """One fact, task, question or remark."""

    words: str  # exactly as typed
    start: int
    kinds: dict[str, float]  # the probability of each
    carried: str = ""  # the earlier words that it needs
    own: bool = True  # not pasted or quoted
    level: str = LEVELS[0]
    days: tuple[date, date] | None = None  # the first and last that it names
    quantities: "tuple[Quantity, ...]" = ()  # their spans are within `words`
    operation: str = "value"  # what a question asks to have worked out; it is not stored

    @property
    def stop(self) -> int:
        return self.start + len(self.words)

    @property
    def text(self) -> str:
        """The part as it stands alone."""
        return f"{self.carried}{JOINT}{self.words}" if self.carried else self.words

    @property
    def kind(self) -> str:
        """The likeliest kind of the likeliest group, so that two similar kinds cannot lose to a third."""
        group = max(_GROUPS, key=self.chance)
        return self.label if group is WORTH_KEEPING else self.likeliest(group)

    @property
    def label(self) -> str:
        """What it is, given that it is to be kept. The kinds of state count together against an event."""
        groups = (_STATES, ("event",), ("temporary",), ENTRIES, ("progress",))
        return self.likeliest(max(groups, key=self.chance))

    @property
    def is_event(self) -> bool:
        return self.label == "event"

    def likeliest(self, kinds: Sequence[str]) -> str:
        return max(kinds, key=lambda kind: self.kinds.get(kind, 0))

    def chance(self, kinds: Sequence[str]) -> float:
        return sum(self.kinds.get(kind, 0) for kind in kinds)


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    language: str
    parts: tuple[Part, ...]
    judged: bool  # else the parts are sentences, told apart only by their form

    @property
    def questions(self) -> list[Part]:
        """The questions and requests."""
        return [part for part in self.parts if part.kind in QUESTIONS]

    @property
    def statements(self) -> list[Part]:
        return [part for part in self.parts if part.kind in STATEMENTS]

    @property
    def kind(self) -> str:
        """What the message is as a whole: its last question, else its first statement, else talk."""
        return next((part.kind for part in (*reversed(self.questions), *self.statements)), "talk")

    @property
    def operation(self) -> str:
        """What its last question asks to have worked out."""
        return next((part.operation for part in reversed(self.questions)), "value")

    @property
    def level(self) -> str:
        """That of its strictest part."""
        return max((part.level for part in self.parts), key=LEVELS.index, default=LEVELS[0])

    @property
    def kept(self) -> list[Part]:
        """The parts that count when the whole text is to be remembered."""
        return [part for part in self.parts if part.kind in WORTH_KEEPING] or list(self.parts)

    @property
    def is_event(self) -> bool:
        """Whether it only tells of what happened, so that nothing in it can go out of date."""
        return self.judged and bool(self.parts) and all(part.is_event for part in self.kept)

    @property
    def context(self) -> str:
        """What a fragment in the next message may lean on."""
        return context_of(self.parts, self.text, len(self.text))

    @property
    def question(self) -> str:
        """What is asked, as it stands alone, with any remark that leads up to it."""
        asking = [part for part in self.parts if part.own and part.kind in ("passing", *QUESTIONS)]
        if not (asking and self.questions):
            return self.text
        return " ".join([asking[0].text, *(part.words for part in asking[1:])])

    @property
    def whole_question(self) -> str:
        """The question with what is stated in its sentence, as in "Ana is coming, what can't she eat?"."""
        for first, last in sentence_spans(self.text) if self.questions else ():
            parts = [part for part in self.parts if part.own and first <= part.start < last]
            if self.questions[0] in parts[1:] and parts[0].kind in WORTH_KEEPING:
                return self.text[parts[0].start : last]
        return self.question


def context_of(parts: Sequence[Part], text: str, stop: int) -> str:
    """What a later fragment may lean on: the user's words so far, with what they themselves leaned on."""
    telling = [part for part in parts if part.kind != "talk" and part.own]
    if not telling:
        return ""
    first = next((part for part in telling if stop - part.start <= _CONTEXT_CHARS), telling[-1])
    said = text[first.start : telling[-1].stop]
    return f"{first.carried}{JOINT}{said}" if first.carried else said
