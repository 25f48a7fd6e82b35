"""Signals from time: the dates that a question names, and how long ago a thing was said."""

from datetime import date
from math import exp

import numpy as np

from aria_cli.conversations.periods import Period
from aria_cli.models.embedding.embedder import Matrix
from aria_cli.search.eligibility import Pool, holds_during
from aria_cli.search.question import Days, Question
from aria_cli.store.items import Item
from aria_cli.store.keyword_rows import Mask

TOLD_AFTER = (0.5, 10)  # a thing is often told after it happened: the worth next day, and its fading in days
TOLD_BEFORE = (0.25, 3)
DOCUMENT_DATE = 0.4  # a file's date says little about what is in it
RECENT_DAYS = 30


def dated(question: Question, pool: Pool) -> Matrix:
    """1 for an item of a period that the question names, less for one from around it."""
    return np.array(
        [
            max((_worth(item, question, pool, days) for days in question.periods), default=0)
            for item in pool.items
        ],
        dtype=np.float32,
    )


def recency(found: list[Item], today: date) -> Matrix:
    """1 for what was said today, fading over some weeks."""
    days = np.array([abs((today - item.time.date()).days) for item in found], dtype=np.float32)
    return np.exp(-days / RECENT_DAYS)


def order(question: Question, found: list[Item], close: Mask) -> Matrix:
    """1, 1/2, 1/3… for the close matches from the newest on, or the oldest, if the question asks for that."""
    values = np.zeros(len(found), dtype=np.float32)
    if len(question.orders) == 1:
        wants_reply = question.intent.wants_a_reply
        places = [at for at in np.flatnonzero(close) if wants_reply or found[at].role != "assistant"]
        # A claim is noted just after the message that it quotes, and the two make one hit.
        places.sort(key=lambda at: (found[at].time, found[at].key), reverse="newest" in question.orders)
        values[places] = 1 / np.arange(1, len(places) + 1)
    return values


def _worth(item: Item, question: Question, pool: Pool, days: Days) -> float:
    first, last = days
    said = item.time.date()
    if item.kind == "rollup":
        period = Period.named(item.label, item.time)
        inside = (min(last, period.last) - max(first, period.first)).days + 1
        length = (period.last - period.first).days + 1
        # Whole where it lies within the days asked for; a month's rollup says little about one day.
        return 0.5 + 0.5 * inside / length if inside > 0 else 0
    if claim := pool.claims.get(item.key):
        day = claim.day or claim.valid_from
        if holds_during(claim, question) or (day and day <= last and first <= (claim.valid_until or day)):
            return 1
        return 0.75 * (first <= said <= last and not day)
    if item.kind != "message":
        return DOCUMENT_DATE * (first <= said <= last)
    if question.intent.purpose == "advice":
        return 0  # "what should I cook this weekend?" dates the plan, not what was said
    if first <= said <= last:
        return 1
    worth, fading = TOLD_AFTER if said > last else TOLD_BEFORE
    return worth * exp(-max((said - last).days, (first - said).days) / fading)
