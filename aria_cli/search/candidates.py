"""Picks the few hundred items that are worth scoring: the best of each group, and the turns around them."""

import json
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from aria_cli.claims import queries
from aria_cli.conversations import log
from aria_cli.models.embedding.embedder import Matrix
from aria_cli.search.filters import AMONG, Condition, Filters
from aria_cli.search.question import Days, Question
from aria_cli.search.vocabulary import among
from aria_cli.store import items, vector_rows
from aria_cli.store.items import Item
from aria_cli.store.keyword_rows import Keys
from aria_cli.store.store import Store

# How many items each of the two indexes puts forward.
QUOTAS = {"claim": 60, "user": 40, "assistant": 12, "chunk": 30, "guide": 4, "rollup": 8}
TURNS_BEFORE, TURNS_AFTER = 6, 2
FEW = 2_000  # a group of up to this many is listed, which is quicker than filtering a scan
DAYS_OF_ROLLUP = 31


def seeds(
    store: Store, question: Question, vector: "Matrix | None", by_words: Keys, filters: Filters, limit: int
) -> tuple[set[int], dict[str, int]]:
    """The keys of each group's best items by words and by meaning, overall and within the dates named.

    Also how many items each group holds, up to `FEW`.
    """
    found: set[int] = set()
    sizes: dict[str, int] = {}
    for group in filters.groups():
        quota = max(QUOTAS[group], limit)
        spans = [_narrowed(filters, group, days) for days in question.periods[:4]]
        for narrowed in (filters, *spans):
            condition = narrowed.condition(group)
            few = _few(store, condition)
            sizes.setdefault(group, len(few))
            found.update(_best(store, group, condition, few, vector, by_words, quota))
        if question.vague or question.cues & {"newest", "oldest"}:
            for narrowed in spans or [filters]:
                found.update(_by_time(store, question, narrowed.condition(group), by_words, quota))
    if question.vague and question.periods and "claim" in filters.groups():
        found.update(_admitted(store, filters.condition("claim"), _claims_on(store, question.periods)))
    return found, sizes


def closest(store: Store, vector: "Matrix | None", by_words: Keys, filters: Filters, quota: int) -> list[int]:
    """The keys of each group's best items by words and by meaning."""
    found = []
    for group in filters.groups():
        condition = filters.condition(group)
        found += _best(store, group, condition, _few(store, condition), vector, by_words, quota)
    return found


def with_surroundings(store: Store, keys: set[int], filters: Filters) -> list[Item]:
    """The items, with the visible turns around each message and each document's guide and first chunk."""
    return items.select(
        store,
        f"key IN (SELECT value FROM json_each(?1) UNION SELECT near.key FROM json_each(?1)"
        " CROSS JOIN items AS seed ON seed.key = value AND +seed.kind = 'message'"
        " CROSS JOIN items AS near ON near.thread = seed.thread AND +near.kind = 'message'"
        f" AND near.position BETWEEN seed.position - {TURNS_BEFORE} AND seed.position + {TURNS_AFTER}"
        " UNION SELECT head.key FROM json_each(?1)"
        " CROSS JOIN items AS seed ON seed.key = value AND +seed.kind IN ('chunk', 'guide')"
        " CROSS JOIN items AS head ON head.thread = seed.thread AND head.position = 0"
        " AND +head.kind IN ('chunk', 'guide'))"
        # What aria itself answered without a model only quotes other items.
        f" AND NOT {log.REPLY_WITHOUT_MODEL}"
        " AND NOT hidden AND key NOT IN (SELECT value FROM json_each(?2)) ORDER BY thread, position, key",
        (json.dumps(list(keys)), json.dumps(list(filters.exclude_keys))),
    )


def _few(store: Store, condition: Condition) -> list[int]:
    """The keys that meet the condition, or more than `FEW` of them."""
    where, parameters = condition
    return store.column(f"SELECT key FROM items WHERE {where} LIMIT {FEW + 1}", parameters)


def _best(
    store: Store,
    group: str,
    condition: Condition,
    few: list[int],
    vector: "Matrix | None",
    by_words: Keys,
    quota: int,
) -> list[int]:
    where, parameters = condition
    if len(few) <= min(quota, FEW):
        return few
    if len(few) <= FEW:
        found: list[int] = by_words[among(by_words, np.sort(few))][:quota].tolist()
    else:
        found, start, page = [], 0, 4 * quota
        while len(found) < quota and start < len(by_words):
            found += _admitted(store, condition, by_words[start : start + page].tolist())
            start, page = start + page, page * 4
    if vector is None:
        return found[:quota]
    if len(few) <= FEW:
        near = vector_rows.nearest(store, vector, f"item {AMONG}", [json.dumps(few)], 4 * quota)
    else:
        near = _admitted(
            store, condition, vector_rows.nearest(store, vector, "shelf = ?", [group], 6 * quota)
        )
        if len(near) < quota // 2:  # the filters took most of them away
            within = f"item IN (SELECT key FROM items WHERE {where})"
            near = vector_rows.nearest(store, vector, within, parameters, 6 * quota)
    return found[:quota] + near[:quota]


def _admitted(store: Store, condition: Condition, keys: list[int]) -> list[int]:
    """Those of the keys that meet the condition, in the same order."""
    where, parameters = condition
    return store.column(
        "SELECT key FROM (SELECT key AS place, value AS wanted FROM json_each(?))"
        f" CROSS JOIN items NOT INDEXED ON key = wanted WHERE {where} ORDER BY place",
        (json.dumps(keys), *parameters),
    )


def _by_time(store: Store, question: Question, condition: Condition, by_words: Keys, quota: int) -> list[int]:
    """The newest or oldest items, of those with the question's words if it has a subject."""
    where, parameters = condition
    if not question.vague:
        where, parameters = f"{where} AND key {AMONG}", [*parameters, json.dumps(by_words[:FEW].tolist())]
    order = "ASC" if "oldest" in question.cues else "DESC"
    return store.column(
        f"SELECT key FROM items WHERE {where} ORDER BY time {order} LIMIT {quota}", parameters
    )


def _narrowed(filters: Filters, group: str, days: Days) -> Filters:
    first, last = days
    if group == "rollup":  # its time is the start of its period
        first -= timedelta(days=DAYS_OF_ROLLUP)
    last += timedelta(days=1)
    return replace(
        filters, since=max(first, filters.since or date.min), before=min(last, filters.before or date.max)
    )


def _claims_on(store: Store, periods: tuple[Days, ...]) -> list[int]:
    """The claims that speak of one of these days."""
    return [
        claim.key
        for claim in queries.listed(store, status=None)
        if (day := claim.day or claim.valid_from)
        and any(day <= last and first <= (claim.valid_until or day) for first, last in periods)
    ]
