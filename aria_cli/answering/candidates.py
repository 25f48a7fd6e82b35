"""The units that may answer a question, from one search over every source."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aria_cli.answering import messages, records, wholes
from aria_cli.answering.unit import Unit
from aria_cli.claims import queries
from aria_cli.claims.claim import JOINT
from aria_cli.language.sameness import canonical
from aria_cli.language.tokens import terms
from aria_cli.search import statements
from aria_cli.search.closeness import Yardstick
from aria_cli.search.filters import Filters
from aria_cli.store.items import Item
from aria_cli.store.store import Store

# These bound the work, and decide nothing.
FIRST = 11  # units that the judge reads at first
_MESSAGES_JOINED = 3
_FIRST_OF_ONE_ITEM = 3  # its other passages wait, since they share its context and so its closeness
_MEASURED_FOR_EACH = 5  # passages that are embedded, for each that the judge will read


def gather(store: Store, yardstick: Yardstick, filters: Filters, limit: int) -> list[Unit]:
    """The closest first, and each wording once. There are at least `limit` if the store has as many."""
    nearest = statements.nearest(store, yardstick.question.text, filters, limit, asking=True)
    chunks = [one.item for one in nearest if one.item.kind == "chunk"][:limit]
    said = [one.item for one in nearest if one.item.kind == "message"][: 2 * limit]
    cut = messages.of_messages(store, said) | records.of_chunks(store, chunks, yardstick.question)
    whole: list[Unit] = []
    pieces: list[list[Unit]] = []
    for one in nearest:
        units = messages.of_claim(one.item, one.claim, filters) or cut.get(one.item.key, [])
        if [unit.read for unit in units] == [one.item.text]:
            whole.append(replace(units[0], closeness=one.closeness, shared_words=one.shared_words))
        elif units:
            pieces.append(units)
    found = [*whole, *closest_of(yardstick, pieces, limit)]
    # A message may be close though none of its parts is, since one names the subject and the next the value.
    widened = measured(yardstick, wholes.of(store, said[:_MESSAGES_JOINED]))
    # Of the same words, what holds now counts, then a claim, then the latest telling.
    found.sort(key=lambda unit: (unit.status == "active", bool(unit.claim), unit.order))
    once = {(canonical(unit.read), unit.is_event and unit.day): unit for unit in found}
    return _closest_first([*once.values(), *widened])


def of_items(store: Store, yardstick: Yardstick, found: Sequence[Item], filters: Filters) -> list[Unit]:
    """As `gather`, from the items of another search, which stand best first."""
    claims = queries.by_keys(store, [item.key for item in found if item.kind == "claim"])
    cut = messages.of_messages(store, [item for item in found if item.kind == "message"])
    cut |= records.of_chunks(store, [item for item in found if item.kind == "chunk"], yardstick.question)
    pieces = [messages.of_claim(one, claims.get(one.key), filters) or cut.get(one.key, []) for one in found]
    return closest_of(yardstick, pieces)


def closest_of(yardstick: Yardstick, pieces: Sequence[list[Unit]], limit: int = FIRST) -> list[Unit]:
    """The closest units of some items, which stand best first. Only the promising ones are embedded."""
    ranked = []
    for rank, units in enumerate(pieces):
        shares = yardstick.shared_words([unit.read for unit in units])
        best = sorted(zip(shares, units, strict=True), key=lambda pair: -pair[0])
        # By the product of the two ranks, the best items are measured whole and the others by their best.
        ranked += [((rank + 1) * (place + 1), unit) for place, (_, unit) in enumerate(best)]
    ranked.sort(key=lambda pair: pair[0])
    return _closest_first(measured(yardstick, [unit for _, unit in ranked[: _MEASURED_FOR_EACH * limit]]))


def measured(yardstick: Yardstick, units: Sequence[Unit]) -> list[Unit]:
    """The units, each with its own closeness to the question."""
    measures = yardstick.measure([unit.read for unit in units])
    return [
        replace(unit, closeness=closeness, shared_words=shared)
        for unit, (closeness, shared) in zip(units, measures, strict=True)
    ]


def _closest_first(units: Sequence[Unit]) -> list[Unit]:
    seen: Counter[int] = Counter()
    first: list[Unit] = []
    waiting: list[Unit] = []
    for unit in sorted(units, key=lambda unit: (round(unit.closeness, 3), unit.order), reverse=True):
        seen[unit.item.key] += 1
        (first if seen[unit.item.key] <= _FIRST_OF_ONE_ITEM else waiting).append(unit)
    return [*first[:FIRST], *sorted([*first[FIRST:], *waiting], key=lambda unit: -round(unit.closeness, 3))]


def in_context(store: Store, yardstick: Yardstick, units: Sequence[Unit]) -> list[Unit]:
    """Each unit after the words that led up to it, where those hold more of the question than it does."""
    asked, widened = set(terms(yardstick.question.text)), []
    for unit in (one for one in units if not one.is_joined):
        missing = asked.difference(terms(unit.read))
        leads = [lead for lead in messages.lead_up(store, unit) if missing.intersection(terms(lead))]
        leads = [lead for lead in leads if not any(map(str.isdigit, lead))]  # its own figure would answer
        joint = JOINT if unit.claim or messages.is_typed(unit.item) else " "
        widened += [replace(unit, text=f"{lead}{joint}{unit.text}", is_joined=True) for lead in leads[:1]]
    return measured(yardstick, widened)
