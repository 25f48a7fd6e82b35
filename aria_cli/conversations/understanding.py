"""Reads a message once, into the value that routing, learning and answering all use."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from aria_cli.claims.claim import JOINT
from aria_cli.conversations import signs
from aria_cli.language import speech
from aria_cli.language.guessing import table_language
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.tokens import terms
from aria_cli.models.judge.labels import QUESTIONS, STATEMENTS, WORTH_KEEPING
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge

REMEMBERED_TURNS = 5  # how far back a chain of follow-ups can reach
_CONTEXT_CHARS = 200
_EDGE_CHARS = 300  # of a long paste, only the start and the end can be the user's request
_KEYWORDS = 3  # without the judge, so few words are taken for a search
_MAY_LEAN = (*STATEMENTS, "request", "ask", "ask-before", "ask-all", "documents", "history")
_DOUBTFUL = (0.3, 0.8)
_GROUPS = (WORTH_KEEPING, ("passing", "talk"), QUESTIONS)

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Part:
    """One fact, task, question or remark."""

    words: str  # exactly as typed
    start: int
    kinds: dict[str, float]  # the probability of each
    carried: str = ""  # the earlier words that it needs
    own: bool = True  # not pasted or quoted

    @property
    def text(self) -> str:
        """The part as it stands alone."""
        return f"{self.carried}{JOINT}{self.words}" if self.carried else self.words

    @property
    def kind(self) -> str:
        """The likeliest kind of the likeliest group, so that two similar kinds cannot lose to a third."""
        return self.likeliest(max(_GROUPS, key=self.chance))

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


def read(store: Store, text: str, earlier: Sequence[str] = ()) -> Reading:
    """Understand a message. `earlier` has what the user said before it in the conversation, oldest first."""
    judge = store.judge.model()
    if judge is None:
        return Reading(text, table_language(text), tuple(_by_form(text)), judged=False)
    context, today = "", store.today()
    for said in earlier[-REMEMBERED_TURNS:]:
        context = _context(_parts(judge, said, context, today), said, len(said)) or context
    return Reading(text, table_language(text), tuple(_parts(judge, text, context, today)), judged=True)


def _parts(judge: "Judge", text: str, context: str, today: date) -> list[Part]:
    foreign = speech.foreign_spans(text)
    parts: list[Part] = []
    for first, last in _stretches(judge, text):
        for labelled in judge.parts(text[first:last]):
            start, stop = speech.bare(text, first + labelled.start, first + labelled.stop)
            if start >= stop:
                continue
            own = not any(start < end and begin < stop for begin, end in foreign)
            part = Part(
                text[start:stop], start, signs.weighed(text[start:stop], labelled.kinds, today), own=own
            )
            if part.words != text[first:last] and _DOUBTFUL[0] < part.chance(WORTH_KEEPING) < _DOUBTFUL[1]:
                # Beside a request, a fact is easily taken for a mere lead-in. So it is also read alone.
                alone = [
                    replace(part, kinds=signs.weighed(part.words, one.kinds, today))
                    for one in judge.parts(part.words)[:1]
                ]
                part = max([part, *alone], key=lambda reading: reading.chance(WORTH_KEEPING))
            before = _context(parts, text, start) or context
            if before and part.kind in _MAY_LEAN:
                needed = judge.needed(before, text[first + labelled.start : stop])
                if needed and part.kind in QUESTIONS and not _names(part.words):
                    # A follow-up is still about whatever the question before it named.
                    needed += [
                        name for name in _names(before) if not any(a <= name[0] < b for a, b in needed)
                    ]
                    needed.sort()
                part = replace(
                    part, carried=" ".join(words for span in needed if terms(words := before[slice(*span)]))
                )
            parts.append(part)
    return parts


def _names(text: str) -> list[Span]:
    """The words with a capital in mid-sentence. In German, that is any noun."""
    named = re.finditer(r"(?<=[\w,] )[A-Z]\w+", text) if table_language(text) == "en" else ()
    return [found.span() for found in named]


def _context(parts: list[Part], text: str, stop: int) -> str:
    """What a later fragment may lean on: the user's words so far, with what they themselves leaned on."""
    telling = [part for part in parts if part.kind != "talk" and part.own]
    if not telling:
        return ""
    start = next((part.start for part in telling if stop - part.start <= _CONTEXT_CHARS), telling[-1].start)
    carried = next(part.carried for part in telling if part.start == start)
    said = text[start : telling[-1].start + len(telling[-1].words)]
    return f"{carried}{JOINT}{said}" if carried else said


def _stretches(judge: "Judge", text: str) -> list[Span]:
    """The sentences of each line, joined as far as the judge can read them at once."""
    joined: list[Span] = []
    for start, stop in _sentences(text):
        if joined and text[joined[-1][1] : start] in ("", " ") and judge.fits(text[joined[-1][0] : stop]):
            start = joined.pop()[0]
        joined.append((start, stop))
    return joined


def _sentences(text: str) -> list[Span]:
    if len(text) <= speech.TYPED_CHARS and len(spans := sentence_spans(text)) <= 12:
        return spans
    tail = max(len(text) - _EDGE_CHARS, 0)
    first, last = sentence_spans(text[:_EDGE_CHARS])[:1], sentence_spans(text[tail:])[-1:]
    return list(dict.fromkeys([*first, *((tail + start, tail + stop) for start, stop in last)]))


def _by_form(text: str) -> Iterator[Part]:
    for start, stop in _sentences(text):
        asks = speech.looks_like_question(text[start:stop]) or len(text.split()) <= _KEYWORDS
        yield Part(text[start:stop], start, {"ask" if asks else "passing": 1.0})
