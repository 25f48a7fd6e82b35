"""Lets old messages go, if the user has set a retention period."""

from datetime import timedelta

from aria_cli.conversations import log, rollups
from aria_cli.conversations.periods import WEEK, Period
from aria_cli.store import items, links, markers
from aria_cli.store.store import Store

_BATCH = 500


def expiring(store: Store) -> list[int]:
    """The messages past their time whose week is over. One that a claim or proposal quotes stays."""
    days = store.settings.retention.message_days
    if not days:
        return []
    cutoff = min(store.now() - timedelta(days=days), Period.around(WEEK, store.today()).start)
    return store.column(
        "SELECT key FROM items WHERE kind = 'message' AND time < ?"
        " AND NOT EXISTS (SELECT 1 FROM links WHERE source = key AND relation = 'quotes') ORDER BY key",
        (cutoff.timestamp(),),
    )


def expire(store: Store, keys: list[int]) -> int:
    """Delete these messages for good and count them. Their rollups stay as they are."""
    count = 0
    for start in range(0, len(keys), _BATCH):
        with store.write():
            batch = items.by_keys(store, keys[start : start + _BATCH]).values()
            going = [message for message in batch if not links.made_from(store, message.key, "quotes")]
            rollups.close(store, [message.key for message in going])
            markers.mark(store, map(_origin, going))
            derived = [
                link.item for message in going for link in links.made_from(store, message.key, "derived")
            ]
            traces = [item for item in items.by_keys(store, derived).values() if item.kind == "trace"]
            items.delete(store, [item.key for item in going + traces])
            for conversation in {str(message.thread) for message in going}:
                log.drop_if_empty(store, conversation)
        count += len(going)
    return count


def _origin(message: items.Item) -> str:
    seconds = message.time.timestamp()
    return message.origin or markers.item_origin(message.kind, seconds, message.position, message.text)
