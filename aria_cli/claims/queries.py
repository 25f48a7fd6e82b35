"""Reads claims. Status is worked out on every read, so nothing has to run for a claim to lapse."""

import json
from collections.abc import Iterable
from datetime import date
from typing import Any

from aria_cli.claims.claim import IMPORTANCES, STATUSES, TYPES, Claim, ClaimEvent, checked_scope, one_of
from aria_cli.claims.schedule import EntryKind, Schedule, from_text
from aria_cli.errors import UsageError
from aria_cli.language.aliases import alias_pair
from aria_cli.store import items, links
from aria_cli.store.ids import key_of, make_id, unknown
from aria_cli.store.listing import NEWEST_FIRST, Listing
from aria_cli.store.store import Store

_SELECT = """
SELECT key, text, type, scope, authority, importance, valid_from, valid_until, uses, claims.day, items.time,
    conversation, last_used, good, wrong, suspended OR hidden, ending.other, ending.day,
    (SELECT min(source) FROM links WHERE links.item = key AND relation = 'quotes'),
    (SELECT event FROM claim_events WHERE claim = key AND (:now OR day <= :day)
        AND event IN ('paused', 'resumed', 'completed', 'reopened') ORDER BY rowid DESC LIMIT 1),
    (SELECT max(other) FROM proposals CROSS JOIN items AS later ON later.key = other
        WHERE proposals.claim = claims.item AND action = 'replace' AND :now AND NOT later.hidden
        AND NOT EXISTS (SELECT 1 FROM claim_events WHERE claim = later.key AND event = 'replaced')),
    schedules.kind, repeats, skipped, follows, minutes_ahead, lead_minutes, due, until, done, snoozed
FROM claims CROSS JOIN items ON key = claims.item
LEFT JOIN schedules ON schedules.claim = claims.item
LEFT JOIN claim_events AS ending ON ending.rowid = (
    SELECT rowid FROM claim_events WHERE claim = key AND event = 'replaced' ORDER BY day, rowid LIMIT 1)
"""


def get(store: Store, claim_id: str) -> Claim:
    """The claim with this id, whatever its status."""
    for claim in by_keys(store, [key_of(claim_id, "claim")]).values():
        return claim
    raise unknown(claim_id, "claim")


def by_keys(store: Store, keys: Iterable[int], *, as_of: date | None = None) -> dict[int, Claim]:
    """Those of the claims that exist, and were recorded by `as_of`, with their status on that day."""
    wanted = list(keys)
    where = "claims.item IN (SELECT value FROM json_each(:keys))"
    found = {claim.key: claim for claim in _select(store, where, as_of, keys=json.dumps(wanted))}
    return {key: found[key] for key in wanted if key in found}


def listed(
    store: Store,
    *,
    status: str | None = "active",
    type: str | None = None,
    scope: str | None = None,
    since: date | None = None,
    before: date | None = None,
    as_of: date | None = None,
) -> list[Claim]:
    """Claims of every scope, oldest first. A status of None or "all" gives them all.

    `since` and `before` go by the day on which an event happened, and on which any other claim was said.
    """
    status = one_of("status", status or "all", (*STATUSES, "all"))
    scope = scope and checked_scope(scope).casefold()
    found = _select(store, "type = coalesce(:type, type)", as_of, type=type and one_of("type", type, TYPES))
    return [
        claim
        for claim in found
        if status in ("all", claim.status)
        and scope in (None, claim.scope.casefold())
        and (since or date.min)
        <= ((claim.type == "event" and claim.day) or claim.time.date())
        < (before or date.max)
    ]


def worded_like(store: Store, text: str) -> list[Claim]:
    """The claims that hold all of the text's keywords. Any that has its very words is among them."""
    from aria_cli.language.keywords import keywords
    from aria_cli.store import keyword_rows

    return list(by_keys(store, keyword_rows.holding_all(store, keywords(text), "claim")).values())


def matching(store: Store, claims: list[Claim], words: str) -> list[Claim]:
    """Those of the claims that hold every one of the words, in any inflection, or all of them as a phrase."""
    from aria_cli.language.keywords import keywords
    from aria_cli.language.literal import literal_pattern

    if not words.strip():
        raise UsageError("There is nothing to search for.", "Give some words.")
    keys = {claim.key for claim in worded_like(store, words)} if keywords(words) else set()
    phrase = literal_pattern([words])
    return [claim for claim in claims if claim.key in keys or phrase.search(claim.text)]


def count(store: Store, *, up_to: int) -> int:
    """How many claims there are, of any status."""
    return int(store.value("SELECT count(*) FROM (SELECT 1 FROM claims LIMIT ?)", (up_to,)))


def of_type(type: str) -> Listing:
    """The newest first."""
    return Listing("claim", "claims CROSS JOIN items ON key = item WHERE type = :value", NEWEST_FIRST, type)


def count_by_type(store: Store) -> dict[str, int]:
    """The types that have claims, in their usual order."""
    counts = dict(store.run("SELECT type, count(*) FROM claims GROUP BY type"))
    return {type: counts[type] for type in TYPES if type in counts}


def key_before(store: Store, key: int | None) -> int | None:
    """The key of the claim that was stored just before this one, or with None of the last."""
    found: int | None = store.value("SELECT max(item) FROM claims WHERE item < coalesce(?, 1e18)", (key,))
    return found


def unsorted(store: Store) -> list[int]:
    """The keys of the claims from before aria told events from states, which no dream has looked at since."""
    return store.column("SELECT item FROM claims WHERE NOT sorted ORDER BY item")


def is_unsorted(store: Store, claim: Claim) -> bool:
    return bool(store.value("SELECT NOT sorted FROM claims WHERE item = ?", (claim.key,)))


def keys_after(store: Store, key: int) -> list[int]:
    """The keys of the claims that were stored after this one."""
    return store.column("SELECT item FROM claims WHERE item > ? ORDER BY item", (key,))


def applies(claim: Claim, project: str | None = None, conversation: str | None = None) -> bool:
    """Whether the claim's scope takes in this project or conversation."""
    if claim.scope == "conversation":
        return conversation is not None and claim.conversation == conversation
    return claim.scope.casefold() in (items.GLOBAL, f"project:{(project or '').strip().casefold()}")


def in_effect(
    store: Store, *, as_of: date | None = None, project: str | None = None, conversation: str | None = None
) -> list[Claim]:
    """The claims that may be given as current, oldest first."""
    return _current(_select(store, "true", as_of), project, conversation)


def critical(
    store: Store, *, as_of: date | None = None, project: str | None = None, conversation: str | None = None
) -> list[Claim]:
    """The claims in effect that belong in every prompt, oldest first."""
    found = _select(store, "importance = :importance", as_of, importance=IMPORTANCES[0])
    return _current(found, project, conversation)


def scheduled(store: Store, *, over_too: bool = False) -> list[Claim]:
    """The claims on the agenda, of every scope, oldest first. `over_too` adds the completed and paused."""
    statuses = ("active", "future", "completed", "paused") if over_too else ("active", "future")
    found = _select(store, "claims.item IN (SELECT claim FROM schedules)", None)
    return [claim for claim in found if claim.status in statuses]


def aliases(store: Store, *, project: str | None = None) -> list[tuple[str, str]]:
    """The pairs of names that mean the same."""
    claims = _current(_select(store, "type = 'alias'", None), project, None)
    return [pair for claim in claims if (pair := alias_pair(claim.text))]


def history(store: Store, claim_id: str) -> list[ClaimEvent]:
    """What happened to a claim and to its earlier and later versions, oldest first."""
    keys = [get(store, claim_id).key]
    for key in keys:
        earlier = (link.source for link in links.sources_of(store, key, "replaces"))
        later = (link.item for link in links.made_from(store, key, "replaces"))
        keys += [other for other in (*earlier, *later) if other not in keys]
    rows = store.run(
        "SELECT claim_events.time, event, other, claim, text FROM claim_events JOIN items ON key = claim"
        " WHERE claim IN (SELECT value FROM json_each(?)) ORDER BY claim_events.rowid",
        (json.dumps(keys),),
    )
    return [
        ClaimEvent(items.local_time(time), f"{event} by {_id(other)}" if other else event, _id(key), text)
        for time, event, other, key, text in rows
    ]


def first_version(store: Store, claim: Claim) -> Claim:
    """The entry that this one comes from by moves and corrections, which may be itself."""
    while True:
        sources = by_keys(store, (link.source for link in links.sources_of(store, claim.key, "replaces")))
        earlier = [one for one in sources.values() if one.schedule and one.key < claim.key]
        if not earlier:
            return claim
        claim = min(earlier, key=lambda one: one.key)


def _current(claims: list[Claim], project: str | None, conversation: str | None) -> list[Claim]:
    return [claim for claim in claims if claim.status == "active" and applies(claim, project, conversation)]


def _select(store: Store, where: str, as_of: date | None, **parameters: object) -> list[Claim]:
    day = as_of or store.today()
    parameters |= {"day": day.isoformat(), "now": as_of is None}
    claims = [
        _claim(row, day) for row in store.run(f"{_SELECT} WHERE {where} ORDER BY claims.item", parameters)
    ]
    return [claim for claim in claims if claim.time.date() <= as_of] if as_of else claims


def _claim(row: Any, on: date) -> Claim:
    key, text, type, scope, authority, importance, first, last, uses, day, time, conversation = row[:12]
    last_used, good, wrong, suspended, successor, replaced_on, source, progress = row[12:20]
    first, last, day, replaced_on = (d and date.fromisoformat(d) for d in (first, last, day, replaced_on))
    if suspended:
        status = "suspended"
    elif replaced_on and replaced_on <= on:
        status = "replaced"
    elif progress in ("paused", "completed"):
        status = progress
    elif last and last < on:
        status = "lapsed"
    else:
        status = "future" if first and first > on else "active"
    return Claim(
        id=_id(key),
        text=text,
        type=type,
        scope=scope,
        authority=authority,
        importance=importance,
        status=status,
        valid_from=first,
        valid_until=last,
        uses=uses,
        replaced_by=successor and _id(successor),
        replaced_on=replaced_on,
        day=day,
        time=items.local_time(time),
        source=source and make_id("message", source),
        conversation=conversation,
        last_used=last_used and items.local_time(last_used),
        good=good,
        wrong=wrong,
        schedule=_schedule(*row[21:]),
        doubted_by=_id(row[20]) if row[20] and status == "active" else None,
    )


def _schedule(
    kind: EntryKind | None,
    repeats: str | None,
    skipped: str | None,
    follows: int | None,
    minutes_ahead: int | None,
    lead_minutes: int | None,
    *moments: str | None,
) -> Schedule | None:
    if kind is None:
        return None
    due, until, done, snoozed = map(from_text, moments)
    left_out = tuple(filter(None, map(from_text, (skipped or "").split())))
    followed = _id(follows) if follows else None
    return Schedule(kind, due, until, repeats, done, snoozed, left_out, followed, minutes_ahead, lead_minutes)


def _id(key: int) -> str:
    return make_id("claim", key)
