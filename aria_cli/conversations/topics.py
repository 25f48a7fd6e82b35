"""The soft list of topics that the user asked about. It is never recalled as a fact about them."""

import re

from aria_cli.language.tokens import terms
from aria_cli.store import expiry, items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store

TOPIC_WORDS = 4


def note(store: Store, subject: str, message: Item) -> None:
    """Put what a question is about at the top of the list, within `store.write()`."""
    said = [word for word in re.findall(r"\w[\w'’+#-]{1,30}", subject[:400]) if terms(word)]
    topic = " ".join([word for word in said if not word.isdigit()][:TOPIC_WORDS])
    if not topic:
        return
    known = store.value(
        "UPDATE items SET time = ? WHERE kind = 'topic' AND NOT hidden AND text = ? COLLATE NOCASE"
        " RETURNING key",
        (message.time.timestamp(), topic),
    )
    links.add(store, known or items.add(store, "topic", topic).key, "derived", [message.key])


def recent(store: Store, limit: int) -> list[Item]:
    """The topics that have not slid out, the most recently asked about first."""
    where = "kind = 'topic' AND NOT hidden AND time >= ? ORDER BY time DESC, key DESC LIMIT ?"
    return items.select(store, where, (expiry.cutoff(store, store.settings.retention.topic_days), limit))


def expire(store: Store) -> int:
    """Delete the topics that were last asked about before the retention period, and return how many."""
    return expiry.expire(store, "kind = 'topic'", store.settings.retention.topic_days)
