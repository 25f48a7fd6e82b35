"""The ranking: a weighted sum of named signals, each from 0 to about 1. docs/recall.md explains each."""

import re
from datetime import date

import numpy as np

from aria_cli.language import rules
from aria_cli.models.embedding.embedder import Matrix, cosines, unit
from aria_cli.search import timing
from aria_cli.search.dialogue import Dialogue
from aria_cli.search.eligibility import Pool
from aria_cli.search.filters import Filters
from aria_cli.search.measures import Measures
from aria_cli.search.question import Question
from aria_cli.store.keyword_rows import Mask
from aria_cli.understanding.decisions import decision

# The other signals' weights are fitted. These follow from what aria promises.
PROMISED = {
    "area": 8.0,
    "own words": 6.0,
    "claim": 1.0,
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


def weighted(values: Signals) -> Signals:
    weights = decision("ranking").weights | PROMISED
    return {name: weights[name] * row for name, row in values.items()}


def match(measures: Measures, eligible: Mask) -> Matrix:
    """How well each item's own text matches, as a share of the best match."""
    eligible = eligible & ~measures.bare_question  # the same question, asked before, is no yardstick

    def scaled(values: Matrix, least: float) -> Matrix:
        return (values / max(values[eligible].max(initial=0), least)).clip(0, 1)

    meaning = measures.trust * scaled(measures.cosine - UNRELATED, 0.2)
    return scaled(meaning + 0.65 * scaled(measures.share(measures.literal), 0.2), 0.3)


def of_closeness(measures: Measures) -> Signals:
    """A bare question is closest to itself, so it counts as no closer than the best that tells something."""
    closeness = measures.closeness.clip(min=0)
    telling = closeness[~measures.bare_question]
    closeness = closeness.clip(max=telling.max()) if telling.size else closeness
    to_aria = [item.kind == "claim" or (item.role == "user" and not item.origin) for item in measures.items]
    return {"closeness": closeness, "own words": closeness * np.array(to_aria) * ~measures.bare_question}


def of_words(measures: Measures, around: Matrix, eligible: Mask) -> Signals:
    """The question's words that an item holds or implies, and what those `around` it add."""
    held = measures.share(measures.implied)
    most = max(around[eligible & ~measures.bare_question].max(initial=0), 0.5)
    return {"words": (held / most).clip(0, 1), "nearby": (around - held) / most}


def of_answering(question: Question, measures: Measures, dialogue: Dialogue, matched: Matrix) -> Signals:
    """The signs that an item answers a question, beyond being on its subject."""
    found = measures.items
    messages = measures.mask("message")
    replies = np.array([item.role == "assistant" for item in found])
    wants_reply = question.intent.wants_a_reply
    asked_for = dialogue.at(-1, matched) * replies * wants_reply
    asks = np.array([item.text.rstrip().endswith(("?", "？")) for item in found])
    return {
        "answers": np.maximum(dialogue.answers(matched) * dialogue.chatty, asked_for),
        "echo": dialogue.echo() * measures.trust,
        "question": np.maximum(measures.bare_question, ENDS_ASKING * messages * asks * dialogue.chatty),
        "detail": _detail(question, measures),
        "speaker": messages * np.array([item.label in question.speakers for item in found]),
        "role": (messages & ~replies) * np.float32(0.5) if wants_reply else replies.astype(np.float32),
    }


def of_time(question: Question, pool: Pool, measures: Measures, matched: Matrix, today: date) -> Signals:
    dated = timing.dated(question, pool)
    recency = timing.recency(pool.items, today) * question.is_personal
    return {
        "date": dated,
        "recent": matched * measures.mask("message", "claim") * recency,
        "summary": measures.mask("rollup") * (dated if question.periods else 1) * np.float32(question.vague),
    }


def alike(measures: Measures, values: Signals, eligible: Mask) -> Matrix:
    """How much each item resembles the best few so far. It finds the further answers to a broad question."""
    places = np.flatnonzero(eligible)
    if len(places) < ENOUGH_TO_COMPARE:
        return np.zeros_like(measures.cosine)
    scores = np.sum(list(weighted(values).values()), axis=0)
    best = places[np.argsort(-scores[places])[:5]]
    gist = unit(measures.gist - measures.gist.mean(axis=0))
    likeness: Matrix = cosines(gist[best], gist).mean(axis=0).clip(0, 1) * measures.trust
    return likeness


def of_kind(
    question: Question, pool: Pool, filters: Filters, pinned: set[str], sure: Mask, matched: Matrix
) -> Signals:
    """The signals from what an item is: the user's own claim, a pinned note, the newest."""
    found = pool.items
    claims = np.array([item.kind == "claim" for item in found], dtype=np.float32)
    of_others = np.array([any(one.type == "relationship" for one in pool.claims_in(item)) for item in found])
    close = sure & (question.vague | (matched >= CLOSE * matched[sure].max(initial=0)))
    project = f"project:{filters.project or ''}".strip().casefold()
    return {
        "claim": claims * matched,
        "other person": claims * of_others * (question.intent.purpose in ("self", "taste")),
        "project": np.array([item.scope.casefold() == project for item in found], dtype=np.float32),
        "pinned": close * np.array([item.thread in pinned for item in found], dtype=np.float32),
        "order": timing.order(question, found, close),
    }


def _detail(question: Question, measures: Measures) -> Matrix:
    """Whether the text holds the kind of thing that is asked for: a time, a number or a name."""
    texts = [item.text[:READ_CHARS] for item in measures.items]
    detail = question.intent.detail
    if detail in ("time", "number"):
        held = [rules.find("questions", f"has_{detail}", text) for text in texts]
    else:
        held = [_NAME.search(text) if detail == "name" else None for text in texts]
    worth = 0.5 if detail == "number" else 1  # numbers are everywhere
    return np.array([worth * (match is not None) for match in held], dtype=np.float32)
