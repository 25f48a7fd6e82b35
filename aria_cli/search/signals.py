"""The ranking: a weighted sum of named signals, each from 0 to 1. docs/recall.md explains each."""

import re
from datetime import date

import numpy as np

from aria_cli.models.embedding.embedder import Matrix, cosines, unit
from aria_cli.search import timing
from aria_cli.search.cues import cue
from aria_cli.search.dialogue import Dialogue
from aria_cli.search.eligibility import Standing, holds_during
from aria_cli.search.filters import Filters
from aria_cli.search.measures import Measures
from aria_cli.search.question import Question
from aria_cli.store.items import Item
from aria_cli.store.keyword_rows import Mask

WEIGHTS = {
    # Fitted on labelled conversations.
    "meaning": 1.6,
    "words": 4.1,
    "nearby": 3.9,
    "answers": 1.2,
    "lead-up": 1.5,
    "thread": 2.0,
    "alike": 2.4,
    "echo": -2.1,
    "question": -2.8,
    "detail": 1.8,
    "event": 1.2,
    "speaker": 2.3,
    "role": -3.4,
    "date": 2.6,
    "recent": 2.1,
    # Set by what aria promises.
    "area": 8.0,
    "claim": 4.0,
    "other person": -3.0,
    "outdated": -8.0,
    "former": 4.0,
    "summary": 8.0,
    "project": 1.0,
    "pinned": 8.0,
    "order": 20.0,
}
UNRELATED = 0.1  # a cosine that says nothing
CLOSE = 0.6  # only hits with this share of the best match go first for being pinned, or newest
ENDS_ASKING = 0.25  # a message that tells something and then asks, against one that only asks
ENOUGH_TO_COMPARE = 30
READ_CHARS = 1_000

Signals = dict[str, Matrix]

_NAME = re.compile(r"[a-z] [A-Z][a-z]|[\"“]")


def of_text(
    question: Question, measures: Measures, dialogue: Dialogue, around: Matrix, eligible: Mask
) -> tuple[Matrix, Signals]:
    """How well each item's own text matches, and the signals from what it and its neighbours say."""
    found = measures.items
    messages = measures.mask("message")
    replies = np.array([item.role == "assistant" for item in found])
    wants_reply = "reply" in question.cues

    eligible = eligible & ~measures.bare_question  # the same question, asked before, is no yardstick

    def scaled(values: Matrix, least: float) -> Matrix:
        return (values / max(values[eligible].max(initial=0), least)).clip(0, 1)

    meaning = measures.trust * scaled(measures.cosine - UNRELATED, 0.2)
    own, most = measures.share(measures.implied), max(around[eligible].max(initial=0), 0.5)
    match = scaled(meaning + 0.65 * scaled(measures.share(measures.literal), 0.2), 0.3)
    threads = [item.thread or item.key for item in found]
    best: dict[object, float] = {}
    for thread, value in zip(threads, match.tolist(), strict=True):
        best[thread] = max(best.get(thread, 0), value)
    asked_for = dialogue.at(-1, match) * replies * wants_reply
    asks = np.array([item.text.rstrip().endswith(("?", "？")) for item in found])
    return match, {
        "meaning": meaning,
        "words": (own / most).clip(0, 1),
        "nearby": (around - own) / most,
        "answers": np.maximum(dialogue.answers(match) * dialogue.chatty, asked_for),
        "lead-up": dialogue.lead_up(match),
        "thread": np.array([best[thread] for thread in threads]),
        "echo": dialogue.echo() * measures.trust,
        "question": np.maximum(measures.bare_question, ENDS_ASKING * messages * asks * dialogue.chatty),
        "detail": _detail(question, measures),
        "speaker": messages * np.array([item.label in question.speakers for item in found]),
        "role": (messages & ~replies) * np.float32(0.5) if wants_reply else replies.astype(np.float32),
    }


def of_time(question: Question, standing: Standing, measures: Measures, today: date) -> Signals:
    dated = timing.dated(question, standing)
    personal = "personal" in question.cues
    return {
        "date": dated,
        "event": np.array([_tells_an_event(item) for item in standing.items]) * (1 + 2 * dated) / 3,
        "recent": measures.mask("message") * timing.recency(standing.items, today) * personal,
        "summary": measures.mask("rollup") * (dated if question.periods else 1) * np.float32(question.vague),
    }


def alike(measures: Measures, values: Signals, eligible: Mask) -> Matrix:
    """How much each item resembles the best few so far. It finds the further answers to a broad question."""
    places = np.flatnonzero(eligible)
    if len(places) < ENOUGH_TO_COMPARE:
        return np.zeros_like(measures.cosine)
    scores = np.sum([WEIGHTS[name] * row for name, row in values.items()], axis=0)
    best = places[np.argsort(-scores[places])[:5]]
    gist = unit(measures.gist - measures.gist.mean(axis=0))
    likeness: Matrix = cosines(gist[best], gist).mean(axis=0).clip(0, 1) * measures.trust
    return likeness


def of_standing(
    question: Question, standing: Standing, filters: Filters, pinned: set[str], sure: Mask, match: Matrix
) -> Signals:
    """The signals from what an item is: the user's own claim, an outdated one, a pinned note, the newest."""
    found = standing.items
    claims = np.array([item.kind == "claim" for item in found], dtype=np.float32)
    stated = [standing.claims_in(item) for item in found]
    ended = np.array([any(claim.status not in ("active", "future") for claim in some) for some in stated])
    asked_for = np.array([any(holds_during(claim, question) for claim in some) for some in stated])
    asked_for |= ended & ("former" in question.cues)
    of_others = np.array([any(claim.type == "relationship" for claim in some) for some in stated])
    close = sure & (question.vague | (match >= CLOSE * match[sure].max(initial=0)))
    project = f"project:{filters.project or ''}".strip().casefold()
    return {
        "claim": claims,
        "other person": claims * of_others * ("about_self" in question.cues),
        "outdated": (ended & ~asked_for).astype(np.float32),
        "former": asked_for * match,
        "project": np.array([item.scope.casefold() == project for item in found], dtype=np.float32),
        "pinned": close * np.array([item.thread in pinned for item in found], dtype=np.float32),
        "order": timing.order(question, found, close),
    }


def _tells_an_event(item: Item) -> bool:
    text = item.text[:READ_CHARS].lower() if item.role == "user" else ""
    return bool(cue("has_time").search(text) or cue("has_deed").search(text))


def _detail(question: Question, measures: Measures) -> Matrix:
    """Whether the text holds the kind of thing that is asked for: a time, a number or a name."""
    texts = [item.text[:READ_CHARS] for item in measures.items]
    if "wants_time" in question.cues:
        held = [cue("has_time").search(text.lower()) for text in texts]
    elif "wants_number" in question.cues:
        held = [cue("has_number").search(text.lower()) for text in texts]
    else:
        held = [_NAME.search(text) if "wants_name" in question.cues else None for text in texts]
    worth = (
        0.5 if question.cues & {"wants_time", "wants_number"} == {"wants_number"} else 1
    )  # numbers are everywhere
    return np.array([worth * (match is not None) for match in held], dtype=np.float32)
