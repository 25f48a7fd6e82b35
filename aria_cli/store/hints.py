"""Counts how often each hint was shown, so that it stops once the user has seen it a few times."""

from contextlib import suppress

from aria_cli.errors import StoreError
from aria_cli.store.store import Store

SHOWINGS = 3


def is_due(store: Store, name: str) -> bool:
    """Whether to show the hint of this name. A yes counts as a showing."""
    shown = int(store.get_meta(f"hint:{name}") or 0)
    if shown < SHOWINGS:
        with suppress(StoreError), store.write():  # a hint is not worth failing for
            store.set_meta(f"hint:{name}", shown + 1)
    return shown < SHOWINGS
