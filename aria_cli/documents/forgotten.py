"""Keeps what was forgotten out of a document's later versions.

A unit that the document already holds always stays. Any other is withheld if it was forgotten, here or
anywhere. And where a forgotten unit cannot be found again, because it was edited or was too short for a
digest, the new units that stand in its gap are withheld in its place.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from aria_cli.documents import gaps
from aria_cli.documents.content import HEADING_SEPARATOR
from aria_cli.documents.gaps import Gap, Part, Unit
from aria_cli.language import units
from aria_cli.language.tokens import fold, words
from aria_cli.language.units import Span
from aria_cli.store import format_1, items, markers
from aria_cli.store.ids import make_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store

# A clause's number, a footnote's mark or a tick box.
_READERS_MARKS = re.compile(
    r"^(?:(?:article|section|clause|§) )?\(?(?:\d\d?|[ivx]+|[a-z])(?:\.\d\d?)*[.)]? |\[(?:\d+|x)\]"
)
_DISTINCT_LETTERS = 4


class Screened(NamedTuple):
    """A new version of a document, without what must stay out of it."""

    parts: list[tuple[str, str]]  # the label and text of each. The text is empty if nothing is left
    gaps: list[Gap]
    withheld: int = 0  # how many units
    changed: bool = False  # something forgotten was not found as it had been, so it may be back in disguise


def screen(
    store: Store,
    origin: str,
    earlier: int | None,
    parts: Sequence[Part],
    pinned: bool,
    sees_more: bool = False,
) -> Screened:
    """Screen a new version. `earlier` is the key of the document that it replaces or is a copy of.

    `sees_more` says that it is from a newer reader, which may find a forgotten word where the old saw none.
    """
    old_gaps = gaps.listed(store, _origin(store, earlier) if earlier else origin)
    old_digests = _missing_in_format_1(store, earlier) if earlier else set()
    if not (old_gaps or old_digests or markers.salts(store)):
        return Screened([(part.label, part.text) for part in parts], [])
    held, new = gaps.units_of(_parts(store, earlier) if earlier else []), gaps.units_of(parts)
    version = _Version(parts, new, held, sees_more)

    present = {unit.digest for unit in new}
    forgotten = {gap.digest for gap in old_gaps if gap.digest}
    version.withhold(unit for unit in new if unit.digest in forgotten)
    if not pinned:  # forgetting words does not reach into a pinned note
        for number, part in enumerate(parts):
            version.withhold_spans(number, markers.forgotten_spans(store, part.text))
    if not held:
        version.withhold(_of_a_forgotten_document(store, new))
    changed = _withhold_as_format_1(store, origin, version, old_digests)
    if sees_more and (old_gaps or old_digests):
        version.withhold(version.with_new_words())

    absent = [gap for gap in old_gaps if gap.digest is None or gap.digest not in present]
    for gap in absent:
        if gap.place is not None and not version.withhold_in_gap(gap):
            changed = True
    # The file may go back to an earlier state, so a digest is kept when its unit has left the file.
    dormant = [gap._replace(place=None) for gap in absent if gap.digest]
    left = gaps.left_by(new, version.withheld, dormant)
    return Screened(version.remaining(), left, len(version.withheld), changed)


def allow_again(store: Store, origin: str, parts: Sequence[Part]) -> Screened:
    """A version with nothing withheld, as the user has asked for. Other files are screened as before."""
    if markers.salts(store):
        names = [f"{origin}#", *map(_unit_origin, gaps.units_of(parts))]
        for name in markers.marked(store, names):
            markers.unmark(store, name)
    return Screened([(part.label, part.text) for part in parts], [])


def lacking(store: Store, key: int) -> int:
    """How many units of its file a document lacks."""
    if not markers.salts(store):  # nothing was ever forgotten
        return 0
    placed = [gap for gap in gaps.listed(store, _origin(store, key)) if gap.place is not None]
    return len(placed) or len(_missing_in_format_1(store, key))


def gaps_after(store: Store, key: int, cuts: Mapping[int, Iterable[Span]]) -> list[Gap]:
    """The gaps that a document will have once these spans are cut from the items with these keys."""
    parts = _parts(store, key)
    held = gaps.units_of(parts)
    going = {(number, span) for number, part in enumerate(parts) for span in cuts.get(part.key, ())}
    taken = {unit for unit in held if (unit.part, unit.span) in going}
    return gaps.left_by(held, taken, gaps.listed(store, _origin(store, key)))


def save_gaps(store: Store, key: int, found: Iterable[Gap]) -> None:
    """Record what `gaps_after` gave, within `store.write()` and before the items change."""
    _trim_format_1(store, key)
    gaps.save(store, _origin(store, key), found)


def follow_move(store: Store, key: int, new_origin: str) -> None:
    """Let a document's gaps follow its file, within `store.write()` and before the document changes."""
    found = gaps.listed(store, _origin(store, key))
    save_gaps(store, key, [])
    gaps.save(store, new_origin, found)


def keep_after_removal(store: Store, key: int) -> None:
    """Turn a record of format 1 into markers before it goes. Gaps outlive their document as they are."""
    if missing := _missing_in_format_1(store, key):
        origin = _origin(store, key)
        markers.mark(store, [f"{origin}#", *(f"{origin}#{digest.hex()}" for digest in missing)])


def unit_origins(store: Store, key: int) -> list[str]:
    """What to mark so that a forgotten document is known again when its file is both renamed and edited."""
    held = gaps.units_of(_parts(store, key))
    return [_unit_origin(unit) for unit in held if unit.digest and unit.section == gaps.BODY]


def wordings(parts: Sequence[Part]) -> set[str]:
    """What the units of a document say, by which two versions of it can be matched."""
    return {unit.wording for unit in gaps.units_of(parts)}


def held_wordings(store: Store, key: int) -> set[str]:
    return wordings(_parts(store, key))


class _Version:
    """The units of a new version beside those that the document holds, and which of them are withheld."""

    def __init__(self, parts: Sequence[Part], new: list[Unit], held: list[Unit], sees_more: bool) -> None:
        self.parts = parts
        self.withheld: set[Unit] = set()
        self._new = new
        self._held = held
        self._held_wordings = {unit.wording for unit in held}
        self._held_letters = _letters("".join(unit.wording for unit in held)) if sees_more else ""
        self._held_words: set[str] | None = None
        self._by_span = {(unit.part, unit.span): unit for unit in new}
        self._indexes: dict[tuple[int, str], list[int]] = defaultdict(list)
        for index, unit in enumerate(new):
            self._indexes[unit.section, unit.wording].append(index)
        self._anchors: dict[int, list[Unit]] = defaultdict(list)  # the held units that are still there
        for unit in held:
            if (unit.section, unit.wording) in self._indexes:
                self._anchors[unit.section].append(unit)
        self._suspects: dict[tuple[int, int], list[Unit]] = {}

    def withhold(self, found: Iterable[Unit]) -> None:
        """Withhold those of the units that the document does not hold, with what is nested in them."""
        spans: dict[int, list[Span]] = defaultdict(list)
        for unit in found:
            if unit.wording not in self._held_wordings and unit not in self.withheld:
                spans[unit.part].append(unit.span)
        for number in spans:
            for span in units.units_touching(self.parts[number].text, spans[number]):
                nested = self._by_span.get((number, span))
                if nested and nested.wording not in self._held_wordings:
                    self.withheld.add(nested)

    def withhold_spans(self, number: int, spans: list[Span]) -> None:
        """Withhold the units that these spans of a part touch."""
        touched = units.units_touching(self.parts[number].text, spans) if spans else []
        self.withhold(filter(None, (self._by_span.get((number, span)) for span in touched)))

    def withhold_in_gap(self, gap: Gap) -> bool:
        """Withhold what stands where a forgotten unit stood, and tell whether that looks like the unit."""
        section, place, was_bare = gap.section, gap.place or 0, gap.digest is None
        if was_bare and not self._held and (unit := self._at(section, place)) and unit.size == gap.size:
            self.withhold([unit])  # a file that was away has returned, as on a change of git branch
            return True
        anchors = self._anchors[section]
        at = bisect_left(anchors, place, key=lambda unit: unit.place)
        if (section, at) not in self._suspects:
            self._suspects[section, at] = self.with_new_words(self._between(section, at))
        suspects = self._suspects[section, at]
        if was_bare and (bare := [unit for unit in suspects if unit.size == gap.size and not unit.digest]):
            self.withhold(bare)
            return True
        if self._held:  # or else this may be quite another file under the same name
            self.withhold(suspects)
        return False

    def with_new_words(self, among: Iterable[Unit] | None = None) -> list[Unit]:
        """The units that have a word which the document lacks. No other can bring a forgotten word back."""
        if self._held_words is None:
            self._held_words = set(words(" ".join(self._held_wordings)))
        known = self._held_words
        found = [unit for unit in (self._new if among is None else among) if set(words(unit.wording)) - known]
        # A newer reader may only have numbered held text, or spelled it otherwise.
        return [unit for unit in found if not _is_within(unit.wording, self._held_letters)]

    def remaining(self) -> list[tuple[str, str]]:
        """The label and text of each part, without the withheld units and the headings that echo them."""
        if not self.withheld:
            return [(part.label, part.text) for part in self.parts]
        spans: dict[int, list[Span]] = defaultdict(list)
        for unit in self.withheld:
            spans[unit.part].append(unit.span)
        lost = {word for unit in self.withheld for word in words(unit.wording)}
        kept = [unit for unit in self._new if unit.section == gaps.BODY and unit not in self.withheld]
        lost -= {word for unit in kept for word in words(unit.wording)}
        found = []
        for number, part in enumerate(self.parts):
            headings = [one for one in part.label.split(HEADING_SEPARATOR) if lost.isdisjoint(words(one))]
            text = units.cut(part.text, spans[number]) if number in spans else part.text
            is_spent = number in spans and not units.has_words(text)
            found.append((HEADING_SEPARATOR.join(headings), "" if is_spent else text))
        return found

    def _at(self, section: int, place: int) -> Unit | None:
        """The unit that comes to stand at this place, without those that are withheld."""
        for unit in self._new:
            if unit.section == section and unit not in self.withheld:
                if place == 0:
                    return unit
                place -= unit.size
        return None

    def _between(self, section: int, at: int) -> Iterator[Unit]:
        """The unknown units that follow the anchor before a gap, and those that lead up to the one after."""
        if section != gaps.BODY:  # tags and names have no order
            yield from (unit for unit in self._new if unit.section == section)
            return
        anchors = self._anchors[section]
        ends = [index for index, unit in enumerate(self._new) if unit.section == section] or [0]
        after = self._indexes[section, anchors[at - 1].wording] if at else [ends[0] - 1]
        before = self._indexes[section, anchors[at].wording] if at < len(anchors) else [ends[-1] + 1]
        runs = [range(index + 1, len(self._new)) for index in after]
        runs += [range(min(index, len(self._new)) - 1, -1, -1) for index in before]
        for run in runs:
            yield from takewhile(
                lambda unit: unit.section == section and unit.wording not in self._held_wordings,
                (self._new[index] for index in run),
            )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _is_within(wording: str, held_letters: str) -> bool:
    letters = _letters(_READERS_MARKS.sub("", wording))
    return len(letters) >= _DISTINCT_LETTERS and letters in held_letters


def _of_a_forgotten_document(store: Store, new: list[Unit]) -> list[Unit]:
    """The units that a forgotten document had, if they are at least half of these."""
    origins = {unit: _unit_origin(unit) for unit in new if unit.digest and unit.section == gaps.BODY}
    known = markers.marked(store, origins.values())
    found = [unit for unit, origin in origins.items() if origin in known]
    return found if 2 * len(found) >= len(origins) else []


def _withhold_as_format_1(store: Store, origin: str, version: _Version, missing: set[bytes]) -> bool:
    """Withhold what format 1 noted as forgotten of the document, and tell whether any was not found."""
    was_removed = markers.is_marked(store, f"{origin}#")
    if not (missing or was_removed):
        return False
    for number, part in enumerate(version.parts):
        spans = [
            span
            for span, sentence in format_1.sentences(part.text).items()
            if (digest := format_1.sentence_digest(part.kind, sentence)) in missing
            or (was_removed and markers.is_marked(store, f"{origin}#{digest.hex()}"))
        ]
        version.withhold_spans(number, spans)
    if unfound := missing - _format_1_digests(version.parts):  # its place was not recorded
        version.withhold(version.with_new_words())
    return bool(unfound)


def _missing_in_format_1(store: Store, key: int) -> set[bytes]:
    """Format 1 recorded every sentence that a document came with. What it no longer holds was forgotten."""
    packed = store.value("SELECT sentences FROM documents WHERE key = ?", [key]) or b""
    size = format_1.DIGEST_BYTES
    recorded = {packed[at : at + size] for at in range(0, len(packed), size)}
    return recorded and recorded - _format_1_digests(_parts(store, key))


def _trim_format_1(store: Store, key: int) -> None:
    """Keep only what was forgotten in a record of format 1, so that no later change adds to that."""
    packed = b"".join(sorted(_missing_in_format_1(store, key)))
    store.run("UPDATE documents SET sentences = ? WHERE key = ?", (packed, key))


def _format_1_digests(parts: Iterable[Part]) -> set[bytes]:
    found = set[bytes]()
    for part in parts:
        found.update(format_1.sentence_digest(part.kind, s) for s in format_1.sentences(part.text).values())
        found.update(format_1.sentence_digest("heading", h) for h in part.label.split(HEADING_SEPARATOR))
    return found


def _parts(store: Store, key: int) -> list[Item]:
    return [item for item in items.in_thread(store, make_id("document", key)) if item.kind != "guide"]


def _origin(store: Store, key: int) -> str:
    return str(store.value("SELECT origin FROM documents WHERE key = ?", [key]))


def _unit_origin(unit: Unit) -> str:
    return f"of a document:{unit.wording}"
