"""Hides a suspended claim together with everything that carries it."""

from aria_cli.store import items
from aria_cli.store.store import Store


def hide(store: Store, claim: int) -> None:
    """Hide the claim and its carriers, within `store.write()`. Documents and other claims stay in view."""
    from aria_cli.store.carriers import Carriers

    carriers = Carriers(store, spared=lambda item: item.kind in ("chunk", "guide", "claim"))
    carriers.take(items.by_keys(store, [claim])[claim])
    carriers.follow()
    others = {key for key, item in carriers.whole.items() if item.kind == "claim" and key != claim}
    for key in carriers.keys - others:
        store.run("INSERT OR IGNORE INTO hides VALUES (?, ?)", (key, claim))


def reveal(store: Store, claim: int) -> None:
    """Undo `hide`. What another suspended claim hides stays hidden."""
    store.run("DELETE FROM hides WHERE cause = ?", (claim,))
