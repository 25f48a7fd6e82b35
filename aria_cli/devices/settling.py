"""After a merge, puts in order what two devices did without knowing of each other. Within `store.write()`."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator

from aria_cli.claims import lifecycle, queries, writing
from aria_cli.claims.claim import Claim
from aria_cli.devices import names
from aria_cli.documents import records
from aria_cli.language.sameness import canonical
from aria_cli.store import items, links
from aria_cli.store.ids import key_of
from aria_cli.store.store import Store

_STANDING = ("active", "future", "paused")
_AMONG = "key IN (SELECT value FROM json_each(?))"


def settle(store: Store, new_items: list[int]) -> None:
    new = json.dumps(new_items)
    if claims := set(store.column(f"SELECT key FROM items WHERE {_AMONG} AND +kind = 'claim'", [new])):
        _merge_twins(store, claims)
        _offer_between_corrections(store, claims)
    for thread in store.column(
        f"SELECT DISTINCT thread FROM items WHERE {_AMONG} AND +kind = 'message'", [new]
    ):
        _number_messages(store, thread)
    for thread in store.column(
        f"SELECT DISTINCT thread FROM items WHERE {_AMONG} AND +kind = 'chunk'", [new]
    ):
        records.hide_outdated(store, key_of(thread))
    lifecycle.hide_again(store)


def _merge_twins(store: Store, new: Collection[int]) -> None:
    """Keep the first of the claims that say the very same, here and there. A suspension holds for all."""
    twins: dict[object, list[Claim]] = defaultdict(list)
    for claim in queries.listed(store, status=None):
        if claim.status in (*_STANDING, "suspended") and not claim.replaced_by:
            twins[_statement(claim)].append(claim)
    for group in twins.values():
        if len({claim.key in new for claim in group}) < 2:
            continue
        first, *others = sorted(group, key=lambda claim: _age(store, claim))
        if any(claim.status == "suspended" for claim in group):
            for claim in group:
                if claim.status != "suspended":
                    lifecycle.take(store, claim.id, "suspend")
        for claim in others:
            writing.replace(store, claim, first, at_once=True)


def _statement(claim: Claim) -> object:
    entry = claim.schedule and (claim.schedule.kind, claim.schedule.repeats or claim.schedule.due)
    where = claim.conversation if claim.scope == "conversation" else claim.scope.casefold()
    return canonical(claim.text), where, claim.day, claim.valid_from, claim.valid_until, entry


def _offer_between_corrections(store: Store, new: Collection[int]) -> None:
    """Where a claim was replaced both here and there, both versions stay, and the user is asked."""
    for theirs in _standing(store, new):
        shared = [key for key in _walk(store, theirs.key, new, later=False) if key not in new]
        here = {key for common in shared for key in _walk(store, common, None, later=True) if key not in new}
        for ours in _standing(store, here):
            from aria_cli.learning.outcomes import quoted
            from aria_cli.learning.proposals import propose

            old, later = sorted((ours, theirs), key=lambda claim: _age(store, claim))
            reason = f"Two of your devices changed the same claim. On one you said {quoted(later.text)}."
            propose(store, old.text, reason, action="replace", claim=old.key, other=later.key)


def _walk(store: Store, start: int, through: Collection[int] | None, *, later: bool) -> Iterator[int]:
    """A claim's later or earlier versions, as far as the first that is not among `through`."""
    keys = [start]
    for key in keys:
        if through is None or key in through:
            found = (links.made_from if later else links.sources_of)(store, key, "replaces")
            keys += {link.item if later else link.source for link in found} - set(keys)
    yield from keys[1:]


def _standing(store: Store, keys: Collection[int]) -> list[Claim]:
    found = queries.by_keys(store, sorted(keys)).values() if keys else ()
    return [claim for claim in found if claim.status in _STANDING and not claim.replaced_by]


def _age(store: Store, claim: Claim) -> tuple[object, ...]:
    return claim.time, names.name_of(store, "items", claim.key)


def _number_messages(store: Store, thread: str) -> None:
    """Where a conversation went on in two places, put what follows in the order of time."""
    first = store.value(
        "SELECT position FROM items WHERE thread = ? AND +kind = 'message'"
        " GROUP BY position HAVING count(*) > 1 ORDER BY position LIMIT 1",
        [thread],
    )
    if first is not None:
        later = items.select(store, "thread = ? AND +kind = 'message' AND position >= ?", (thread, first))
        later.sort(key=lambda item: (item.time, item.position, names.name_of(store, "items", item.key)))
        for position, item in enumerate(later, first):
            items.reposition(store, item.key, position)
