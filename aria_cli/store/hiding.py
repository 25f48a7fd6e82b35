"""Hides a suspended claim together with everything that carries it."""

from aria_cli.store import links
from aria_cli.store.store import Store


def hide(store: Store, claim: int) -> None:
    """Hide the claim and its carriers, within `store.write()`."""
    for key in [claim, *(link.source for link in links.sources_of(store, claim, "quotes"))]:
        store.run("INSERT OR IGNORE INTO hides VALUES (?, ?)", (key, claim))


def reveal(store: Store, claim: int) -> None:
    """Undo `hide`. What another suspended claim hides stays hidden."""
    store.run("DELETE FROM hides WHERE cause = ?", (claim,))
