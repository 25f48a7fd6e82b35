"""Typed messages as wholes. Often no part of some news answers alone: "vet rang. now friday"."""

from collections.abc import Sequence
from dataclasses import replace

from aria_cli.answering import messages
from aria_cli.answering.unit import Unit
from aria_cli.answering.weighing import threshold
from aria_cli.claims import rejections
from aria_cli.search import statements
from aria_cli.search.eligibility import quoted_claims
from aria_cli.search.filters import Filters
from aria_cli.store.items import Item
from aria_cli.store.store import Store
from aria_cli.understanding import stored

_PLACE = -1
# These bound the work: how much the judge reads of a text, and how many later messages.
_CHARS, _SEARCHED, _LATER = 300, 6, 2


def of(store: Store, said: Sequence[Item]) -> list[Unit]:
    """Those of the messages that state several things, all of which stand."""
    typed = [one for one in said if messages.is_typed(one) and len(one.text) <= _CHARS]
    readings, quoted = stored.at_hand(store, typed), quoted_claims(store, [one.key for one in typed])
    found = []
    for message in typed:
        parts = readings[message.key].statements if message.key in readings else []
        claims = [claim for claim, _ in quoted.get(message.key, ())]
        if len(parts) < 2 or any(claim.status != "active" or claim.doubted_by for claim in claims):
            continue
        if not any(rejections.is_declined(store, part.text) for part in parts):
            text = message.text[parts[0].start : parts[-1].stop]
            is_event = readings[message.key].is_event
            found.append(Unit(message, text, place=_PLACE, is_event=is_event, is_joined=True))
    return found


def later_on(store: Store, answer: Unit, filters: Filters) -> list[Unit]:
    """The later messages that are most like the answer. They may name it, and not what was asked."""
    if answer.is_event or (filters.kinds is not None and "message" not in filters.kinds):
        return []
    since = replace(filters, kinds=["message"], since=answer.item.time.date())
    alike = [
        one.item
        for one in statements.nearest(store, answer.text, since, _SEARCHED)
        if one.shared_words and one.item.time > answer.item.time and not _is_part(answer, one.item)
    ]
    return of(store, alike[:_SEARCHED])[:_LATER]


def or_parts(units: Sequence[Unit]) -> list[Unit]:
    """Of a whole and its parts: the parts if one of them answers, or if the whole does not."""
    kept = list(units)
    for whole in (unit for unit in units if unit.place == _PLACE):
        parts = [unit for unit in units if unit is not whole and _is_part(unit, whole.item)]
        if any(part.chance >= threshold("answer") for part in parts):
            kept.remove(whole)
        elif whole.chance >= threshold("joined"):
            kept = [unit for unit in kept if unit not in parts]
    return kept


def _is_part(unit: Unit, message: Item) -> bool:
    return message.id == (unit.claim.source if unit.claim else unit.item.id)
