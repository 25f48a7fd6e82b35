"""A unit: the claim, sentence, field or row that the judge reads and an answer quotes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from aria_cli.claims.claim import Claim
from aria_cli.search.hit import Hit
from aria_cli.search.hits import describe
from aria_cli.store.items import Item
from aria_cli.store.store import Store


@dataclass(frozen=True, slots=True)
class Unit:
    item: Item
    text: str
    claim: Claim | None = None
    context: str = ""  # what it stands under: a title and heading, a sender and subject, a contact's name
    before: str = ""  # the words that lead up to it
    place: int = 0  # within its item
    is_event: bool = False
    is_joined: bool = False  # to the words that led up to it, for this question only
    author: str = ""  # of mail
    occurrence: datetime | None = None  # of a calendar's entry, the one that is shown
    closeness: float = 0.0  # to the question, by the search
    shared_words: float = 0.0
    judged: float = 0.0  # the judge's probability that it answers
    chance: float = 0.0  # the same, by the fitted decision
    inherited: float = 0.0  # the chance of the best unit that it outdates

    @property
    def id(self) -> tuple[int, int]:
        return self.item.key, self.place

    @property
    def read(self) -> str:
        """As the judge reads it."""
        return f"{self.context}: {self.text}" if self.context else self.text

    @property
    def confidence(self) -> float:
        return max(self.chance, self.inherited)

    @property
    def day(self) -> date:
        """When it happened, or else when it was said."""
        if self.occurrence:
            return self.occurrence.date()
        return (self.is_event and self.claim and self.claim.day) or self.item.time.date()

    @property
    def order(self) -> tuple[date, float, int]:
        return self.day, self.item.time.timestamp(), self.item.key

    @property
    def status(self) -> str:
        return self.claim.status if self.claim else "active"


def distinct(units: Iterable[Unit], without: Iterable[Unit] = ()) -> list[Unit]:
    """The first of each unit, leaving out some."""
    first: dict[tuple[int, int], Unit] = {}
    for unit in units:
        first.setdefault(unit.id, unit)
    left_out = {unit.id for unit in without}
    return [unit for unit in first.values() if unit.id not in left_out]


def joined(units: Sequence[Unit]) -> list[Unit]:
    """One unit for each item: its first, with the words of all in the order in which they stand."""
    by_item: dict[int, list[Unit]] = {}
    for unit in units:
        by_item.setdefault(unit.item.key, []).append(unit)
    return [replace(own[0], text=_words_of(own)) for own in by_item.values()]


def _words_of(units: list[Unit]) -> str:
    """A unit that was read with the one before it holds that one's words too."""
    texts = [unit.text for unit in sorted(units, key=lambda unit: unit.place)]
    return "\n".join(text for text in texts if not any(text != other and text in other for other in texts))


def as_hits(store: Store, units: Sequence[Unit]) -> list[Hit]:
    """A hit for each item, which holds only the words of its units."""
    units = joined(units)
    claims = {unit.item.key: unit.claim for unit in units if unit.claim}
    signals = {unit.item.key: {"answers": round(unit.chance, 2)} for unit in units}
    for unit in units:
        if unit.inherited > unit.chance:
            signals[unit.item.key]["successor"] = round(unit.inherited - unit.chance, 2)
    hits = describe(store, [unit.item._replace(text=unit.text) for unit in units], claims, signals)
    return [
        replace(hit, citation=f"{hit.citation}, {unit.author}, {unit.day}") if unit.author else hit
        for hit, unit in zip(hits, units, strict=True)
    ]
