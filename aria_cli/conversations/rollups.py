"""Rollups: what was said in one week or month, linked to the messages that said it."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from aria_cli.conversations.periods import Period
from aria_cli.store import items, links
from aria_cli.store.items import GLOBAL
from aria_cli.store.store import Store


@dataclass(frozen=True, slots=True)
class Rollup:
    id: str
    label: str
    period: str
    first_day: date
    last_day: date
    scope: str
    text: str
    messages: int
    model: str | None


class Slot(NamedTuple):
    """A period and a scope. The global rollup covers every message, a project's only its own."""

    period: Period
    scope: str

    @property
    def origin(self) -> str:
        """What a marker holds once the user has forgotten this rollup."""
        scope = hashlib.blake2b(self.scope.encode(), digest_size=8).hexdigest()
        return f"rollup:{self.period.kind}:{self.period.first}:{scope}"


class Written(NamedTuple):
    """The rollup that a slot has now."""

    key: int
    intact: bool  # it is not hidden, and has lost none of its messages
    awaits_model: bool
    messages: frozenset[int]


def listed(store: Store) -> list[Rollup]:
    """The rollups that are not hidden, newest first."""
    rows = store.run(
        f"SELECT {items.COLUMNS}, period, first_day, messages, model FROM rollups JOIN items ON key = item"
        " WHERE NOT hidden ORDER BY first_day DESC, period, scope, key"
    )
    found = []
    for *row, kind, first_day, count, model in rows:
        item, period = items.from_row(row), Period(kind, date.fromisoformat(first_day))
        found.append(
            Rollup(item.id, item.label, kind, period.first, period.last, item.scope, item.text, count, model)
        )
    return found


def written(store: Store) -> dict[Slot, Written]:
    """Every rollup that can still be redone."""
    found = {}
    for key, slot, (hidden, count, awaits_model), sources in _rows(store, "NOT closed"):
        found[slot] = Written(key, not hidden and count == len(sources), bool(awaits_model), sources)
    return found


def due(store: Store, kind: str, within: Period | None = None) -> dict[Slot, list[int]]:
    """The visible messages of each finished period, in order, but for those that a closed rollup covers."""
    covered: dict[Slot, set[int]] = defaultdict(set)
    for _, slot, _, sources in _rows(store, "closed AND NOT hidden"):
        covered[slot] |= sources
    start = within.start.timestamp() if within else 0
    end = (within.following if within else Period.around(kind, store.today())).start.timestamp()
    found: dict[Slot, list[int]] = defaultdict(list)
    period, period_end = Period(kind, date.min), 0.0
    for key, seconds, scope in store.run(
        "SELECT key, time, scope FROM items WHERE kind = 'message' AND time >= ? AND time < ? AND NOT hidden"
        " ORDER BY time, key",
        (start, end),
    ):
        if seconds >= period_end:
            period = Period.around(kind, items.local_time(seconds).date())
            period_end, everything = period.following.start.timestamp(), found[Slot(period, GLOBAL)]
        everything.append(key)
        if scope.startswith("project:"):
            found[Slot(period, scope.casefold())].append(key)
    for slot in covered.keys() & found.keys():
        found[slot] = [key for key in found[slot] if key not in covered[slot]]
    return {slot: keys for slot, keys in found.items() if keys}


def save(
    store: Store, slot: Slot, text: str, messages: Sequence[int], *, model: str | None, awaits_model: bool
) -> None:
    """Write the rollup, within `store.write()`. One that is redone keeps its id, unless it is hidden."""
    old = next(iter(items.select(store, "origin = ?", [slot.origin])), None)
    if old and not old.hidden:
        key = old.key
        if old.text != text:
            items.rewrite(store, old, text)
        store.run("DELETE FROM links WHERE item = ? AND relation = 'derived'", (key,))
    else:
        items.delete(store, [old.key] if old else [])
        period = slot.period
        key = items.add(
            store, "rollup", text, time=period.start, scope=slot.scope, origin=slot.origin, label=period.label
        ).key
    links.add(store, key, "derived", messages)
    store.run(
        "INSERT OR REPLACE INTO rollups VALUES (?, ?, ?, ?, ?, ?, 0)",
        (key, slot.period.kind, slot.period.first.isoformat(), len(messages), model, awaits_model),
    )


def close(store: Store, expiring: Iterable[int]) -> None:
    """Keep the rollups of these messages as they are from now on, within `store.write()`."""
    closed = store.column(
        "UPDATE rollups SET closed = 1 WHERE NOT closed AND item IN (SELECT item FROM links"
        " WHERE relation = 'derived' AND source IN (SELECT value FROM json_each(?))) RETURNING item",
        (json.dumps(list(expiring)),),
    )
    # Without its origin it leaves the slot to messages that are imported into the period later.
    store.run(
        "UPDATE items SET origin = NULL WHERE key IN (SELECT value FROM json_each(?))", (json.dumps(closed),)
    )


def _rows(store: Store, where: str) -> Iterable[tuple[int, Slot, list[int], frozenset[int]]]:
    for key, kind, first_day, scope, sources, *state in store.run(
        "SELECT key, period, first_day, scope,"
        " (SELECT json_group_array(source) FROM links WHERE links.item = key AND relation = 'derived'),"
        f" hidden, messages, awaits_model FROM rollups JOIN items ON key = rollups.item WHERE {where}"
    ):
        yield (
            key,
            Slot(Period(kind, date.fromisoformat(first_day)), scope),
            state,
            frozenset(json.loads(sources)),
        )
