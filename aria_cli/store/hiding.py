"""Hides a suspended claim, or a message that was taken back, together with everything that carries it."""

import json
from collections.abc import Collection

from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store

_BY_A_CLAIM = "(SELECT kind FROM items WHERE key = cause) = 'claim'"


def hide(store: Store, claim: int) -> None:
    """Hide the claim and its carriers, within `store.write()`. Documents and other claims stay in view."""
    from aria_cli.store.carriers import Carriers

    carriers = Carriers(
        store,
        spared=lambda item: item.kind in ("chunk", "guide", "claim"),
        stays_without=lambda *_: True,
        is_occasion=lambda _: False,
    )
    carriers.take(items.by_keys(store, [claim])[claim])
    carriers.follow()
    for item in carriers.touched:
        if item.kind != "claim" or item.key == claim:
            store.run("INSERT OR IGNORE INTO hides VALUES (?, ?)", (item.key, claim))


def extend(store: Store) -> None:
    """Hide what has come to carry a suspended claim since, as imported messages may."""
    for claim in store.column(f"SELECT cause FROM hides WHERE item = cause AND {_BY_A_CLAIM}"):
        with store.write():
            if store.value("SELECT 1 FROM hides WHERE item = ?1 AND cause = ?1", (claim,)):
                hide(store, claim)


def reveal(store: Store, claim: int) -> None:
    """Undo `hide`. What another suspended claim hides stays hidden."""
    store.run("DELETE FROM hides WHERE cause = ?", (claim,))


def reveal_all_but(store: Store, claims: list[int]) -> None:
    """Undo `hide` for every claim except these."""
    sql = f"DELETE FROM hides WHERE {_BY_A_CLAIM} AND cause NOT IN (SELECT value FROM json_each(?))"
    store.run(sql, (json.dumps(claims),))


def retract(store: Store, message: Item, replies: Collection[int]) -> None:
    """Hide a message for good, with its own reply and these, within `store.write()`. Summaries of it go."""
    where = "thread = ? AND position = ? AND role = 'assistant'"
    own = [reply.key for reply in items.select(store, where, (message.thread, message.position + 1))]
    hidden = list(items.by_keys(store, [message.key, *own, *replies]))
    derived = items.by_keys(store, derived_from(store, hidden)).values()
    items.delete(store, [item.key for item in derived if item.kind not in ("message", "journal", "trace")])
    for key in [*hidden, *(item.key for item in derived if item.kind in ("message", "journal"))]:
        store.run("INSERT OR IGNORE INTO hides VALUES (?, ?)", (key, message.key))


def echoes(store: Store, keys: Collection[int]) -> list[int]:
    """The replies that were given one of these items."""
    return [link.item for link in links.made_from_any(store, keys, "used")]


def derived_from(store: Store, keys: Collection[int]) -> set[int]:
    return {link.item for link in links.made_from_any(store, keys, "derived")}
