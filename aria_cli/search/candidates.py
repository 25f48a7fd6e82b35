"""Picks the few hundred items that are worth scoring: the best of each group, and the turns around them."""

import json
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from aria_cli.claims import queries
from aria_cli.conversations import log
from aria_cli.models.embedding.embedder import Matrix
from aria_cli.search.filters import AMONG, Condition, Filters, group_of
from aria_cli.search.question import Days, Question
from aria_cli.search.vocabulary import among
from aria_cli.store import items, vector_rows
from aria_cli.store.items import Item
from aria_cli.store.keyword_rows import Keys, Mask
from aria_cli.store.store import Store

# How many items each of the two indexes puts forward.
QUOTAS = {"claim": 60, "user": 40, "assistant": 12, "chunk": 30, "guide": 4, "rollup": 8}
TURNS_BEFORE, TURNS_AFTER = 6, 2
FEW = 2_000  # a group of up to this many is listed, which is quicker than filtering a scan
DAYS_OF_ROLLUP = 31


def gather(
    store: Store, question: Question, vector: "Matrix | None", by_words: Keys, filters: Filters, limit: int
) -> tuple[list[Item], dict[str, int]]:
    """Each group's best items by words and by meaning, overall and within the dates named.

    Also how many items each group holds, up to `FEW`. Only a question's very best bring their surroundings
    along, so a high limit stays cheap.
    """
    leading: set[int] = set()
    further: set[int] = set()
    sizes: dict[str, int] = {}
    for group in filters.groups():
        quota = max(QUOTAS[group], limit)
        spans = [_narrowed(filters, group, days) for days in question.periods[:4]]
        lists = []
        for narrowed in (filters, *spans):
            condition = narrowed.condition(group)
            few = _few(store, condition)
            sizes.setdefault(group, len(few))
            lists += _best(store, group, condition, few, vector, by_words, quota)
        if question.vague or question.orders:
            lists += [
                _by_time(store, question, f.condition(group), by_words, quota) for f in spans or [filters]
            ]
        for keys in lists:
            leading.update(keys[: QUOTAS[group]] if question.asking else ())
            further.update(keys)
    if question.vague and question.periods and "claim" in filters.groups():
        further.update(_admitted(store, filters.condition("claim"), _claims_on(store, question.periods)))
    return _with_surroundings(store, leading, further, filters), sizes


def admitted(store: Store, found: list[Item], filters: Filters) -> Mask:
    """Which of the items may be results. Guides, and some of the turns around a message, only help."""
    keys: set[int] = set()
    for group in set(filters.groups()) - {"guide"}:
        own = [item.key for item in found if group_of(item) == group]
        keys.update(_admitted(store, filters.condition(group), own))
    return np.array([item.key in keys for item in found], dtype=bool)


def _with_surroundings(store: Store, leading: set[int], further: set[int], filters: Filters) -> list[Item]:
    """The items, with the turns around a leading message, and a leading chunk's guide and first chunk."""
    return items.select(
        store,
        f"key IN (SELECT value FROM json_each(?3) UNION SELECT near.key FROM json_each(?1)"
        " CROSS JOIN items AS seed ON seed.key = value AND +seed.kind = 'message'"
        " CROSS JOIN items AS near ON near.thread = seed.thread AND +near.kind = 'message'"
        f" AND near.position BETWEEN seed.position - {TURNS_BEFORE} AND seed.position + {TURNS_AFTER}"
        " UNION SELECT head.key FROM json_each(?1)"
        " CROSS JOIN items AS seed ON seed.key = value AND +seed.kind IN ('chunk', 'guide')"
        " CROSS JOIN items AS head ON head.thread = seed.thread AND head.position = 0"
        " AND +head.kind IN ('chunk', 'guide'))"
        # What aria itself answered without a model only quotes other items.
        f" AND NOT {log.REPLY_WITHOUT_MODEL} AND (?4 OR NOT hidden)"
        " AND key NOT IN (SELECT value FROM json_each(?2)) ORDER BY thread, position, key",
        (*(json.dumps(list(keys)) for keys in (leading, filters.exclude_keys, further)), filters.hidden_too),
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
) -> list[list[int]]:
    """The group's best by words, and its best by meaning."""
    where, parameters = condition
    if len(few) <= min(QUOTAS[group], FEW):
        return [few]
    if len(few) <= FEW:
        found: list[int] = by_words[among(by_words, np.sort(few))][:quota].tolist()
    else:
        found, start, page = [], 0, 4 * quota
        while len(found) < quota and start < len(by_words):
            found += _admitted(store, condition, by_words[start : start + page].tolist())
            start, page = start + page, page * 4
    # A group that fits within the quota is given whole, also what has neither a word nor a vector to show.
    rest = [few] if len(few) <= min(quota, FEW) else []
    if vector is None:
        return [found[:quota], *rest]
    if len(few) <= FEW:
        near = vector_rows.nearest(store, vector, f"item {AMONG}", [json.dumps(few)], 4 * quota)
    else:
        near = _admitted(
            store, condition, vector_rows.nearest(store, vector, "shelf = ?", [group], 6 * quota)
        )
        if len(near) < quota // 2:  # the filters took most of them away
            within = f"item IN (SELECT key FROM items WHERE {where})"
            near = vector_rows.nearest(store, vector, within, parameters, 6 * quota)
    return [found[:quota], near[:quota], *rest]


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
    order = "ASC" if "oldest" in question.orders else "DESC"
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
