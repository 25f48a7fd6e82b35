"""Keeps each message's and claim's reading, so that the judge reads it once. It owns the readings' tables."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from aria_cli.claims.claim import JOINT, Claim
from aria_cli.conversations import log
from aria_cli.errors import StoreError
from aria_cli.language.guessing import table_language
from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding.reading import Part, Reading

READER = 3  # raise it when a new judge or new rules should read everything again
REMEMBERED_TURNS = 5  # how far back a chain of follow-ups can reach
_DIGITS = 3  # of a probability
_AMONG = "IN (SELECT value FROM json_each(?))"


def of(store: Store, item: Item) -> Reading:
    """The reading of a message or claim, made and kept now if there is none. Never call it within a write."""
    return of_items(store, [item])[item.key]


def of_claim(store: Store, claim: Claim) -> Reading:
    return of_keys(store, [claim.key]).get(claim.key) or _read(store, claim.text, "", claim.time.date())


def of_keys(store: Store, keys: Iterable[int]) -> dict[int, Reading]:
    """As `of_items`, for those that exist."""
    return of_items(store, list(items.by_keys(store, keys).values()))


def of_items(store: Store, wanted: Sequence[Item]) -> dict[int, Reading]:
    """As `of`, by key."""
    found = at_hand(store, wanted)
    fresh = [item for item in wanted if item.key not in found]
    for item in fresh:
        found[item.key] = _read(store, item.text, _context_before(store, item), item.time.date())
    if judged := [item for item in fresh if found[item.key].judged]:
        with suppress(StoreError), store.write():  # a file that cannot be written can still be read
            for item in judged:
                keep(store, item, found[item.key])
    return found


def at_hand(store: Store, wanted: Sequence[Item]) -> dict[int, Reading]:
    """The readings that are stored already. It loads no model. Each item must have its whole text."""
    from aria_cli.language.quantities import Quantity

    texts = {item.key: item.text for item in wanted}
    keys = store.column(
        f"SELECT item FROM readings WHERE item {_AMONG} AND reader = ?", (json.dumps(list(texts)), READER)
    )
    carried = defaultdict(list)
    for key, start, words in store.run(
        "SELECT item, part, substr(text, start + 1, stop - start) FROM borrowings JOIN items ON key = source"
        f" WHERE item {_AMONG} AND (source = item OR NOT hidden) ORDER BY item, part, borrowings.position",
        (json.dumps(keys),),
    ):
        carried[key, start].append(words)
    parts = defaultdict(list)
    for key, start, stop, own, kinds, level, first, last, quantities in store.run(
        f"SELECT * FROM parts WHERE item {_AMONG} ORDER BY item, start", (json.dumps(keys),)
    ):
        days = (date.fromisoformat(first), date.fromisoformat(last)) if first else None
        amounts = tuple(Quantity(*one) for one in json.loads(quantities))
        borrowed = " ".join(carried[key, start])
        parts[key].append(
            Part(texts[key][start:stop], start, json.loads(kinds), borrowed, bool(own), level, days, amounts)
        )
    return {key: Reading(texts[key], table_language(texts[key]), tuple(parts[key]), True) for key in keys}


def keep(store: Store, item: Item, reading: Reading) -> None:
    """Store a reading of the item's text, within `store.write()`, unless that has changed meanwhile."""
    is_current = store.value("SELECT text = ? FROM items WHERE key = ?", (reading.text, item.key))
    if not (reading.judged and is_current):
        return
    store.run("DELETE FROM readings WHERE item = ?", (item.key,))
    store.run("INSERT INTO readings VALUES (?, ?)", (item.key, READER))
    for part in reading.parts:
        kinds = {kind: rounded for kind, chance in part.kinds.items() if (rounded := round(chance, _DIGITS))}
        days = [day.isoformat() for day in part.days] if part.days else [None, None]
        row = (part.start, part.stop, part.own, json.dumps(kinds), part.level, *days)
        store.run(
            "INSERT OR IGNORE INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (item.key, *row, json.dumps(part.quantities)),
        )
        for position, span in enumerate(_borrowed(store, item, part)):
            store.run(
                "INSERT OR IGNORE INTO borrowings VALUES (?, ?, ?, ?, ?, ?)",
                (item.key, part.start, position, *span),
            )


def keep_for(store: Store, key: int, reading: Reading) -> None:
    """As `keep`, by the item's key."""
    for item in items.by_keys(store, [key]).values():
        keep(store, item, reading)


def alone(part: Part) -> Reading:
    """The reading of a claim that is made of just this part."""
    return with_borrowed_words(
        Reading(part.words, table_language(part.text), (replace(part, start=0),), True)
    )


def with_borrowed_words(reading: Reading) -> Reading:
    """The reading of the text after the words that its first part borrows, as a claim holds them."""
    lead = reading.parts[0].text.removesuffix(reading.parts[0].words)
    parts = tuple(replace(part, start=part.start + len(lead)) for part in reading.parts)
    return replace(reading, text=lead + reading.text, parts=parts)


def unread_claims(store: Store) -> list[int]:
    """The keys of the claims that have no reading by this reader."""
    return store.column(
        "SELECT key FROM items LEFT JOIN readings ON item = key WHERE kind = 'claim' AND reader IS NOT ?"
        " ORDER BY key",
        (READER,),
    )


def levels_at_hand(store: Store, keys: Iterable[int]) -> dict[int, list[str]]:
    """By key, the levels of the parts of each item that has been read. It is quicker than `at_hand`."""
    rows = store.run(
        "SELECT readings.item, group_concat(level, ' ') FROM readings LEFT JOIN parts USING (item)"
        f" WHERE readings.item {_AMONG} AND reader = ? GROUP BY readings.item",
        (json.dumps(list(keys)), READER),
    )
    return {key: (levels or "").split() for key, levels in rows}


def secret_keys(store: Store) -> list[int]:
    """The keys of the items in which the judge found a secret."""
    return store.column("SELECT DISTINCT item FROM parts WHERE level = 'secret'")


def _read(store: Store, text: str, context: str, said_on: date) -> Reading:
    from aria_cli.understanding.reader import read

    return read(store, text, context, said_on)


def _context_before(store: Store, item: Item) -> str:
    """In a chat with aria, the user's message before. In others, a reply stands between the two."""
    before = None if item.kind != "message" or item.origin else log.own_around(store, item)[0]
    if before is None:
        return ""
    reading = at_hand(store, [before]).get(before.key)
    return reading.context if reading else before.text


def _borrowed(store: Store, item: Item, part: Part) -> Iterator[tuple[int, int, int]]:
    """Where each of the borrowed words stands: the nearest item that holds it, and the span."""
    if not part.carried:
        return
    sources = [item._replace(text=item.text[: part.start])]
    while item.kind == "message" and len(sources) <= REMEMBERED_TURNS:
        if (before := log.own_around(store, sources[-1])[0]) is None:
            break
        sources.append(before)
    for word in part.carried.replace(JOINT, " ").split():
        if source := next((one for one in sources if word in one.text), None):
            yield source.key, (start := source.text.index(word)), start + len(word)
