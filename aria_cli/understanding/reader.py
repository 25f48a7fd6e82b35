"""Reads a message once, when it arrives. `stored` keeps the result."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from aria_cli.language import speech
from aria_cli.language.dates import find_periods
from aria_cli.language.guessing import table_language
from aria_cli.language.happened import days_named
from aria_cli.language.quantities import find_quantities, without_quantities
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.tokens import terms
from aria_cli.models.judge.labels import CRITICAL, QUESTIONS, STATEMENTS
from aria_cli.store.store import Store
from aria_cli.understanding import borrowing, signs
from aria_cli.understanding.judging import judge_of
from aria_cli.understanding.reading import Part, Reading, context_of

if TYPE_CHECKING:
    from aria_cli.models.judge.judge import Judge, Labelled

_EDGE_CHARS = 300  # of a long paste, only the start and the end can be the user's request
_KEYWORDS = 3  # without the judge, so few words are taken for a search
_MAY_LEAN = (*STATEMENTS, "request", "ask", "ask-before", "ask-all", "documents", "history")
_AHEAD = ("task", "appointment", "goal")

Span = tuple[int, int]


def read(store: Store, text: str, context: str = "", said_on: date | None = None) -> Reading:
    """Understand a message. `context` is what was said just before it: see `Reading.context`."""
    judge = judge_of(store)
    if judge is None:
        return Reading(text, table_language(text), tuple(_by_form(text)), judged=False)
    today = said_on or store.today()
    return Reading(text, table_language(text), tuple(_parts(judge, text, context, today)), judged=True)


def _parts(judge: "Judge", text: str, context: str, today: date) -> list[Part]:
    foreign = speech.foreign_spans(text)
    parts: list[Part] = []
    message = list(_labelled(judge, text, today))
    for labelled in message:
        start, stop = speech.bare(text, labelled.start, labelled.stop)
        if start >= stop:
            continue
        words = text[start:stop]
        part = Part(
            words,
            start,
            signs.weighed(words, labelled, message, today),
            own=not any(start < end and begin < stop for begin, end in foreign),
            level=signs.level(words, labelled.levels),
            quantities=tuple(find_quantities(words)),
            operation=max(labelled.operations, key=labelled.operations.__getitem__),
        )
        carried, before = "", context_of(parts, text, start) or context
        # A critical claim is the user's own, unless its words point at someone who was named before.
        is_theirs = part.kind in CRITICAL and not parts and not speech.refers_back(words)
        leaning = replace(part, kinds=signs.as_question(part.kinds)) if _may_follow_up(part) else part
        if before and leaning.kind in _MAY_LEAN and not is_theirs:
            later = text[labelled.start : stop]
            carried = borrowing.borrowed(judge, before, later, is_question=leaning.kind in QUESTIONS)
            part = leaning if carried else part
        parts.append(replace(part, carried=carried, days=days_named(words, today, ahead=part.kind in _AHEAD)))
    return parts


def _may_follow_up(part: Part) -> bool:
    """Read alone, "and before that?" is as like small talk as "and you?"."""
    return part.kind == "talk" and part.words.endswith("?") and part.likeliest(QUESTIONS) in _MAY_LEAN


def _labelled(judge: "Judge", text: str, today: date) -> "Iterator[Labelled]":
    """The judge's parts, with their spans in the whole text."""
    for first, last in _stretches(judge, text):
        for part in _joined(judge.parts(text[first:last]), text[first:last], today):
            yield part._replace(start=first + part.start, stop=first + part.stop)


def _joined(found: "list[Labelled]", text: str, today: date) -> "list[Labelled]":
    """Words that only say when or how much, and run on from or into a part, are no part of their own."""
    joined = found[:1]
    for part in found[1:]:
        before, runs_on = joined[-1], text[joined[-1].stop - 1].isalnum()
        if runs_on and _is_a_detail(text[part.start : part.stop], today):
            joined[-1] = before._replace(stop=part.stop)
        elif runs_on and _is_a_detail(text[before.start : before.stop], today):
            joined[-1] = part._replace(start=before.start)
        else:
            joined.append(part)
    return joined


def _is_a_detail(words: str, today: date) -> bool:
    """A quantity, or a day with at most a word to lead up to it."""
    if periods := find_periods(words, today):
        leads = terms(words[: periods[0].start])
        return (
            len(leads) <= 1 and not terms(words[periods[-1].stop :]) and not speech.looks_like_question(words)
        )
    return bool(find_quantities(words)) and not without_quantities(words)


def _stretches(judge: "Judge", text: str) -> list[Span]:
    """The sentences of each line, joined as far as the judge can read them at once."""
    joined: list[Span] = []
    for start, stop in _sentences(text):
        if joined and text[joined[-1][1] : start] in ("", " ") and judge.fits(text[joined[-1][0] : stop]):
            start = joined.pop()[0]
        joined.append((start, stop))
    return joined


def _sentences(text: str) -> list[Span]:
    if len(text) <= speech.TYPED_CHARS:
        return sentence_spans(text)
    tail = max(len(text) - _EDGE_CHARS, 0)
    first, last = sentence_spans(text[:_EDGE_CHARS])[:1], sentence_spans(text[tail:])[-1:]
    return list(dict.fromkeys([*first, *((tail + start, tail + stop) for start, stop in last)]))


def _by_form(text: str) -> Iterator[Part]:
    for start, stop in _sentences(text):
        asks = speech.looks_like_question(text[start:stop]) or len(text.split()) <= _KEYWORDS
        yield Part(text[start:stop], start, {"ask" if asks else "passing": 1.0})
