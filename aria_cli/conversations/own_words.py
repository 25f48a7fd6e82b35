"""The messages that are surely the user's own, and so may be evidence about them."""

import json
from datetime import datetime

from aria_cli.store import items
from aria_cli.store.items import Item
from aria_cli.store.store import Store

# In a log where several people have the role "user", nothing tells which of them is aria's.
_SHARED_THREADS = """
SELECT 'cnv_' || key FROM conversations WHERE source IN (
    SELECT source FROM conversations CROSS JOIN items ON thread = 'cnv_' || conversations.key
    WHERE source NOT NULL AND role = 'user' AND label != ''
    GROUP BY source HAVING count(DISTINCT lower(label)) > 1)
"""


def messages(
    store: Store, *, after: int | None = None, since: datetime | None = None, limit: int | None = None
) -> list[Item]:
    """Those with a key above `after` or a time from `since` on, in the order they were stored."""
    return items.select(
        store,
        "key IN (SELECT item FROM messages WHERE item > ?"
        " UNION SELECT key FROM items WHERE kind = 'message' AND time >= ?)"
        f" AND role = 'user' AND NOT hidden AND (label = '' OR thread NOT IN ({_SHARED_THREADS}))"
        " ORDER BY key LIMIT ?",
        (after, since and since.timestamp(), -1 if limit is None else limit),
    )


def last_key(store: Store) -> int:
    """The key of the message that was stored last, or 0."""
    return int(store.value("SELECT coalesce(max(item), 0) FROM messages"))


def among(store: Store, keys: list[int]) -> list[int]:
    """Those of the user's messages that are surely their own, in the order they were stored."""
    return store.column(
        "SELECT key FROM items WHERE key IN (SELECT value FROM json_each(?))"
        f" AND (label = '' OR thread NOT IN ({_SHARED_THREADS})) ORDER BY key",
        (json.dumps(keys),),
    )
