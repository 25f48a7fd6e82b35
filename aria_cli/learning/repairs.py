"""Mends a claim that an earlier aria got wrong, once the user agrees. Each runs within `store.write()`."""

from datetime import date, datetime

from aria_cli.claims import sayings, writing
from aria_cli.claims.claim import EVENT, JOINT, Claim
from aria_cli.learning.drafting import day_of, draft_of
from aria_cli.store import items, links
from aria_cli.store.items import Item
from aria_cli.store.store import Store


def other_days(store: Store, event: Claim) -> dict[date, datetime]:
    """The further days on which an event's words were told, each with the time of the telling."""
    times = [message.time for message in _messages(store, event)]
    times += map(items.local_time, sayings.repeats_of(store, event.key))
    days = {day_of(event.text, time): time for time in sorted(times)}
    days.pop(day_of(event.text, event.time), None)
    return days


def separate(store: Store, event: Claim) -> None:
    """Give each day on which the event was told a claim of its own."""
    for day, time in other_days(store, event).items():
        key = writing.add(
            store, draft_of(event.text, EVENT, event.authority, time, event.scope, event.conversation)
        )
        for message in _messages(store, event):
            if day_of(event.text, message.time) == day:
                links.remove(store, event.key, "quotes", message.key)
                writing.quote(store, key, event.text, message)
    sayings.drop_repeats(store, event.key)
    writing.record(store, event.key, "separated")


def trim(store: Store, claim: Claim) -> None:
    """Drop the words that a claim borrowed. Its place in time stays, so that it outdates nothing newer."""
    items.rewrite(store, items.by_keys(store, [claim.key])[claim.key], claim.text.rpartition(JOINT)[2])
    writing.record(store, claim.key, "trimmed")


def _messages(store: Store, claim: Claim) -> list[Item]:
    return list(
        items.by_keys(store, (link.source for link in links.sources_of(store, claim.key, "quotes"))).values()
    )
