"""Hides a suspended claim together with everything that carries it."""

import json

from aria_cli.store import items
from aria_cli.store.store import Store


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
    for claim in store.column("SELECT cause FROM hides WHERE item = cause"):
        with store.write():
            if store.value("SELECT 1 FROM hides WHERE item = ?1 AND cause = ?1", (claim,)):
                hide(store, claim)


def reveal(store: Store, claim: int) -> None:
    """Undo `hide`. What another suspended claim hides stays hidden."""
    store.run("DELETE FROM hides WHERE cause = ?", (claim,))


def reveal_all_but(store: Store, claims: list[int]) -> None:
    """Undo `hide` for every claim except these."""
    store.run(
        "DELETE FROM hides WHERE cause NOT IN (SELECT value FROM json_each(?))"
        " AND (SELECT kind FROM items WHERE key = cause) = 'claim'",
        (json.dumps(claims),),
    )
