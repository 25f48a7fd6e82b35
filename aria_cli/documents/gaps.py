"""Gaps: where a document lacks a sentence, row or list item of its file, since it was forgotten."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple, Protocol

from aria_cli.language import checksums, units
from aria_cli.language.units import Span
from aria_cli.store.store import Store

BODY = -1


class Part(Protocol):
    """An item of a document, whether it is stored yet or not."""

    @property
    def kind(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def position(self) -> int: ...


class Unit(NamedTuple):
    part: int  # which of the document's parts it stands in
    span: Span
    section: int  # all the chunks are one section, and the title, the tags, the author and so on one each
    place: int  # how many letters and digits stand before it in its section
    size: int  # how many it has itself
    wording: str

    @property
    def digest(self) -> bytes | None:
        """None for a bare word or number, which could be guessed from its digest."""
        return None if units.is_bare(self.wording) else digest_of(self.wording)


class Cause(NamedTuple):
    """Why a unit is forgotten: for some words in it, for what it says, or as part of a passage."""

    kind: Literal["words", "fact", "passage"]
    checksum: int | None  # of those words, or else of its key word

    @classmethod
    def of_unit(cls, kind: Literal["fact", "passage"], unit: Unit) -> "Cause":
        return cls(kind, checksums.of_key_word(unit.wording))


class Gap(NamedTuple):
    section: int
    place: int | None  # as a unit's; None once the file lacks the unit too
    digest: bytes | None
    size: int
    cause: Cause


class Place(NamedTuple):
    """Where a unit stands in its file, as far as that is known."""

    section: int
    heading: str = ""
    page: int | None = None
    line: int | None = None
    after: str = ""  # the last unit before it that is kept


def digest_of(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()


def has_fields(kind: str, part: Part) -> bool:
    """Whether a part of a document of this kind opens with the line of a record's fields."""
    return part.kind == "chunk" and (kind == "contact" or (kind != "document" and part.position == 0))


def units_of(parts: Sequence[Part], kind: str = "document") -> list[Unit]:
    """The units that have words, in order."""
    found = []
    sizes: Counter[int] = Counter()
    for number, part in enumerate(parts):
        section = BODY if part.kind == "chunk" else part.position
        for start, stop in units.unit_spans(part.text, has_fields(kind, part)):
            text = part.text[start:stop]
            if size := sum(map(str.isalnum, text)):
                found.append(Unit(number, (start, stop), section, sizes[section], size, units.wording(text)))
                sizes[section] += size
    return found


def left_by(all_units: Iterable[Unit], taken: Mapping[Unit, Cause], earlier: Sequence[Gap] = ()) -> list[Gap]:
    """The gaps of a document once some of its units are taken out, with its earlier gaps moved up."""
    found = [gap for gap in earlier if gap.place is None]
    places: list[tuple[int, int, Unit | Gap]] = [
        (gap.section, gap.place, gap) for gap in earlier if gap.place is not None
    ]
    places += [(unit.section, unit.place, unit) for unit in all_units if unit in taken]
    lost: Counter[int] = Counter()
    for section, place, one in sorted(places, key=lambda entry: entry[:2]):
        cause = taken[one] if isinstance(one, Unit) else one.cause
        found.append(Gap(section, max(0, place - lost[section]), one.digest, one.size, cause))
        if isinstance(one, Unit):
            lost[section] += one.size
    return found


def listed(store: Store, origin: str) -> list[Gap]:
    sql = "SELECT section, place, digest, size, cause, checksum FROM gaps WHERE origin = ? ORDER BY number"
    return [
        Gap(row[0], row[1], row[2], row[3], Cause(*row[4:])) for row in store.run(sql, [digest_of(origin)])
    ]


def save(store: Store, origin: str, gaps: Iterable[Gap]) -> None:
    """Replace a document's gaps, within `store.write()`."""
    name = digest_of(origin)
    store.run("DELETE FROM gaps WHERE origin = ?", [name])
    for number, gap in enumerate(gaps):
        store.run("INSERT INTO gaps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (name, number, *gap[:-1], *gap.cause))
