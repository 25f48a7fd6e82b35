"""Adds claims and changes them, within `store.write()`. The rules for when to do so are in `learning`."""

from dataclasses import dataclass
from datetime import date, datetime

from aria_cli.claims import schedules
from aria_cli.claims.claim import EVENT, JOINT, Claim
from aria_cli.claims.schedule import Schedule
from aria_cli.language.moments import day_of
from aria_cli.store import items, links
from aria_cli.store.store import Store


@dataclass(frozen=True, slots=True)
class Draft:
    """A claim that is not stored yet."""

    text: str
    type: str
    importance: str
    authority: str
    scope: str
    time: datetime
    conversation: str | None = None
    valid_from: date | None = None
    valid_until: date | None = None
    day: date | None = None
    yearly: bool = False
    schedule: Schedule | None = None
    label: str | None = None  # what the judge takes the words for; it is not stored


def add(store: Store, draft: Draft) -> int:
    """Store a claim and return its key."""
    key = items.add(store, "claim", draft.text, time=draft.time, scope=draft.scope).key
    days = (day and day.isoformat() for day in (draft.valid_from, draft.valid_until, draft.day))
    store.run(
        "INSERT INTO claims (item, type, importance, authority, conversation, yearly, valid_from,"
        " valid_until, day, sorted) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
        (key, draft.type, draft.importance, draft.authority, draft.conversation, draft.yearly, *days),
    )
    schedules.put(store, key, draft.schedule)
    record(store, key, "saved")
    return key


def reword(store: Store, key: int, draft: Draft) -> None:
    """Make a claim one of its own parts."""
    items.rewrite(store, items.by_keys(store, [key])[key], draft.text)
    days = (day and day.isoformat() for day in (draft.valid_from, draft.valid_until, draft.day))
    store.run(
        "UPDATE claims SET yearly = ?, valid_from = ?, valid_until = ?, day = ? WHERE item = ?",
        (draft.yearly, *days, key),
    )
    schedules.put(store, key, draft.schedule)
    record(store, key, "split")


def reschedule(store: Store, key: int, schedule: Schedule, event: str | None = None) -> None:
    """Give an entry another time, which its days follow, and note the event in its history."""
    schedules.put(store, key, schedule)
    yearly = "YEARLY" in (schedule.repeats or "")
    day = day_of(schedule.due).isoformat() if schedule.due and (yearly or not schedule.repeats) else None
    store.run("UPDATE claims SET day = ?, yearly = ? WHERE item = ?", (day, yearly, key))
    if not schedule.repeats:
        last = None if isinstance(schedule.until, datetime) else schedule.until
        store.run(
            "UPDATE claims SET valid_from = ?, valid_until = ? WHERE item = ? AND valid_until IS NOT NULL",
            (last and day, last and last.isoformat(), key),
        )
    if event:
        record(store, key, event)


def amend(
    store: Store,
    key: int,
    event: str,
    *,
    type: str | None = None,
    importance: str | None = None,
    authority: str | None = None,
) -> None:
    """Change what is given, and note the event in the claim's history."""
    store.run(
        "UPDATE claims SET type = coalesce(?, type), importance = coalesce(?, importance),"
        " authority = coalesce(?, authority) WHERE item = ?",
        (type, importance, authority, key),
    )
    record(store, key, event)


def sort(store: Store, key: int, happened_on: date | None) -> None:
    """Settle whether a claim of an earlier format is an event. With a day, it is."""
    store.run("UPDATE claims SET sorted = 1 WHERE item = ?", (key,))
    if happened_on:
        store.run("UPDATE claims SET type = ?, day = ? WHERE item = ?", (EVENT, happened_on.isoformat(), key))


def quote(store: Store, key: int, text: str, message: items.Item) -> None:
    """Note that a claim or proposal quotes a message: the span with its text, or else all of it."""
    words = text if text in message.text else text.rpartition(JOINT)[2]  # of a fragment, its own
    start = message.text.find(words)
    span = (start, start + len(words)) if start >= 0 else (0, len(message.text))
    links.add(store, key, "quotes", [message.key], span)


def replace(store: Store, old: Claim, new: Claim, *, at_once: bool = False) -> None:
    """End `old` today, or on the day `new` starts if that is later. A moved task or appointment ends now."""
    today = store.today()
    if old.schedule and old.schedule.kind != "state" and not old.schedule.repeats:
        at_once = True
    record(store, old.key, "replaced", today if at_once else max(today, new.valid_from or today), new.key)
    links.add(store, new.key, "replaces", [old.key])


def restore(store: Store, key: int) -> None:
    """Undo every replacement of a claim."""
    for link in links.made_from(store, key, "replaces"):
        links.remove(store, link.item, "replaces", key)
    store.run("UPDATE claim_events SET event = 'was replaced' WHERE claim = ? AND event = 'replaced'", (key,))


def record(store: Store, key: int, event: str, day: date | None = None, other: int | None = None) -> None:
    """Add to a claim's history."""
    # The times rise even if the clock does not, since they give the order on other devices.
    after = store.value("SELECT max(time) + 1e-5 FROM claim_events WHERE claim = ?", (key,)) or 0
    row = (key, max(store.now().timestamp(), after), (day or store.today()).isoformat(), event, other)
    store.run("INSERT INTO claim_events VALUES (?, ?, ?, ?, ?)", row)
