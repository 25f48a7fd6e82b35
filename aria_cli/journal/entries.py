"""The journal: a short, redacted entry for each tool turn and agent job."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from aria_cli.language.lines import one_line
from aria_cli.store import expiry, items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store

GOAL_CHARS = 120
_UNKEPT = "kind = 'journal' AND key NOT IN (SELECT item FROM kept)"


@dataclass(frozen=True, slots=True)
class JournalEntry:
    id: str
    time: datetime
    goal: str
    tools: tuple[str, ...]
    outcome: str
    kept: bool


def write(store: Store, goal: str, tools: Iterable[str], outcome: str, sources: Iterable[int]) -> None:
    """Add an entry, within `store.write()`. It goes when one of the messages in `sources` is forgotten.

    The goal must have been through the gate.
    """
    line = one_line(goal, GOAL_CHARS)
    entry = items.add(store, "journal", "\n".join([line, " ".join(dict.fromkeys(tools)), outcome]))
    links.add(store, entry.key, "derived", sources)


def recent(store: Store, limit: int | None = None) -> list[JournalEntry]:
    """The entries that have not expired, newest first."""
    current = f"kind = 'journal' AND NOT hidden AND NOT ({_UNKEPT} AND time < ?)"
    where = f"{current} ORDER BY time DESC, key DESC LIMIT ?"
    cutoff = expiry.cutoff(store, store.settings.retention.journal_days)
    return [_entry(store, item) for item in items.select(store, where, (cutoff, limit or -1))]


def keep(store: Store, entry_id: str, *, kept: bool = True) -> JournalEntry:
    """Exempt an entry from expiry, or let it expire again."""
    with store.write():
        item = items.get(store, entry_id, "journal")
        sql = "INSERT OR IGNORE INTO kept VALUES (?)" if kept else "DELETE FROM kept WHERE item = ?"
        store.run(sql, (item.key,))
    return _entry(store, item)


def expire(store: Store) -> int:
    """Delete the entries that are past the retention period and not kept, and return how many."""
    return expiry.expire(store, _UNKEPT, store.settings.retention.journal_days)


def _entry(store: Store, item: Item) -> JournalEntry:
    goal, tools, outcome = [*item.text.split("\n"), "", ""][:3]
    kept = bool(store.value("SELECT 1 FROM kept WHERE item = ?", (item.key,)))
    return JournalEntry(item.id, item.time, goal, tuple(tools.split()), outcome, kept)
