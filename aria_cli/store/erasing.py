"""Takes text out of the tables, and then out of the file's bytes."""

import time
from typing import TYPE_CHECKING

import apsw

from aria_cli.errors import StoreError
from aria_cli.store import index, items, links, markers
from aria_cli.store.connection import BUSY_TIMEOUT_S
from aria_cli.store.migrating import safety_copy
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.store.carriers import Carriers, Span

# Holds the next step of a scrub, so that one that was killed or blocked is finished by the next command.
_SCRUB = "scrub_step"


def remove(store: Store, carriers: "Carriers") -> None:
    """Delete and cut what the walk found and leave markers, within `store.write()`. `scrub` must follow."""
    origins = [item.origin for item in carriers.whole.values() if item.origin]
    origins += [
        markers.item_origin(i.kind, i.time.timestamp(), i.position, i.text) for i in carriers.whole.values()
    ]
    origins += [
        markers.sentence_origin(item.text) for item in carriers.whole.values() if item.kind == "claim"
    ]
    for item, spans in carriers.parts.values():
        origins += [markers.sentence_origin(item.text[start:stop]) for start, stop in spans]
    origins += [markers.sentence_origin(item.label) for item, _ in carriers.labels.values()]
    markers.mark(store, origins)
    items.delete(store, carriers.whole)
    for item in carriers.touched:
        if item.key not in carriers.whole:
            spans = carriers.parts.get(item.key, (item, set()))[1]
            _cut(store, item, spans, carriers.labels.get(item.key, (item, item.label))[1])
    store.set_meta(_SCRUB, "rewrite")


def scrub(store: Store, *, wait_s: float) -> None:
    """Rewrite the file and empty its log, if an erasure has left that to do."""
    step = store.get_meta(_SCRUB)
    if step == "rewrite":
        # secure_delete zeroes freed cells, but not the stale copies that moving cells between pages leaves.
        with store.write():
            index.optimise(store)
        store.run("VACUUM")
        safety_copy(store.home.database).unlink(missing_ok=True)
        store.set_meta(_SCRUB, "truncate")
    if step is not None:
        _truncate_log(store, wait_s)
        store.run("DELETE FROM meta WHERE name = ? AND value = 'truncate'", (_SCRUB,))


def resume(store: Store) -> None:
    """Finish a scrub that was killed or blocked. If that fails again the store is still usable."""
    try:
        scrub(store, wait_s=0.5)
    except StoreError as error:
        store.listener.notice(str(error))


def _truncate_log(store: Store, wait_s: float) -> None:
    deadline = time.monotonic() + wait_s
    store.db.set_busy_timeout(200)  # short tries: a waiting checkpoint holds up every writer
    try:
        while True:
            try:
                store.db.wal_checkpoint(mode=apsw.SQLITE_CHECKPOINT_TRUNCATE)
            except apsw.BusyError as error:
                if time.monotonic() > deadline:
                    raise StoreError(
                        "The text is forgotten, but its bytes stay while another program reads the file.",
                        "Close that program. The next aria command then removes them.",
                    ) from error
                time.sleep(0.05)
            else:
                return
    finally:
        store.db.set_busy_timeout(BUSY_TIMEOUT_S * 1000)


def _cut(store: Store, item: items.Item, spans: "set[Span]", label: str) -> None:
    """Shorten an item, and move the spans that other claims quote from it."""
    text = markers.cut(item.text, spans) if spans else item.text
    items.rewrite(store, item, text, label)
    for quote in links.made_from(store, item.key, "quotes"):
        if quote.start is not None:
            words = item.text[quote.start : quote.stop]
            links.remove(store, quote.item, "quotes", item.key)
            if (start := text.find(words)) >= 0:
                links.add(store, quote.item, "quotes", [item.key], (start, start + len(words)))
