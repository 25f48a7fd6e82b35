"""Keeps what was forgotten out of a document's later versions.

A unit that the document already holds always stays. Any other is withheld if it was forgotten, here or
anywhere, or if it seems to be a forgotten one that has been edited.
"""

from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from aria_cli.documents import copies, gaps
from aria_cli.documents.content import HEADING_SEPARATOR
from aria_cli.documents.gaps import Cause, Gap, Part, Place, Unit
from aria_cli.documents.new_version import NewVersion
from aria_cli.language import checksums
from aria_cli.language.literal import Phrase
from aria_cli.language.units import Span
from aria_cli.store import format_1, items, markers
from aria_cli.store.ids import make_id
from aria_cli.store.items import Item
from aria_cli.store.store import Store


class Screened(NamedTuple):
    """A new version of a document, without what must stay out of it."""

    parts: list[tuple[str, str]]  # the label and text of each. The text is empty if nothing is left
    gaps: list[Gap]
    withheld: Sequence[Unit] = ()
    changed: bool = False  # some of those are not as they were forgotten, and only seem to be the same


def screen(
    store: Store,
    origin: str,
    earlier: int | None,
    parts: Sequence[Part],
    kind: str,
    *,
    pinned: bool,
    is_identified: bool,
    sees_more: bool,
) -> Screened:
    """Screen a new version. `earlier` is the key of the document that it replaces or is a copy of.

    A record that `is_identified` is no copy of another, however much they share. `sees_more` says that it is
    from a newer reader, which may find a forgotten word where the old saw none.
    """
    old_gaps = gaps.listed(store, _origin(store, earlier) if earlier else origin)
    old_digests = _missing_in_format_1(store, earlier) if earlier else set()
    if not (old_gaps or old_digests or markers.salts(store)):
        return Screened([(part.label, part.text) for part in parts], [])
    new = gaps.units_of(parts, kind)
    version = NewVersion(parts, kind, new, held_units(store, earlier) if earlier else [], sees_more)

    causes = {gap.digest: gap.cause for gap in old_gaps if gap.digest}
    present = {unit.digest: causes[unit.digest] for unit in new if unit.digest in causes}
    for unit in new:
        if unit.digest in present:
            version.withhold([unit], present[unit.digest])
    if not pinned:  # forgetting words does not reach into a pinned note
        for number, part in enumerate(parts):
            spans = markers.forgotten_spans(store, part.text, gaps.has_fields(kind, part))
            version.withhold_spans(number, spans)
    if not is_identified:
        for unit in copies.copied(store, new):
            version.withhold([unit], Cause.of_unit("passage", unit))

    absent = [gap for gap in old_gaps if gap.digest not in present]
    keeps_passage = not causes or any(cause.kind == "passage" for cause in present.values())
    lost = [gap for gap in absent if gap.place is not None and not version.withhold_bare(gap, keeps_passage)]
    certain = len(version.withheld)
    _withhold_as_format_1(store, origin, version, old_digests)
    for gap in lost:
        version.withhold_edited(gap, keeps_passage)
    if sees_more:
        for cause in {gap.cause for gap in old_gaps if gap.cause.kind == "words"}:
            version.withhold(version.matching(cause), cause)
        if old_digests or any(gap.cause.kind != "words" for gap in old_gaps):
            version.withhold(version.with_new_words())
    name = next((unit for unit in new if unit.section == gaps.BODY), None)
    if kind == "contact" and name in version.withheld:  # the rest of a card is nobody's without it
        version.withhold(new)
    # The file may go back to an earlier state, so a digest is kept when its unit has left the file.
    dormant = [gap._replace(place=None) for gap in absent if gap.digest]
    left = gaps.left_by(new, version.withheld, dormant)
    return Screened(version.remaining(), left, sorted(version.withheld), len(version.withheld) > certain)


def allow_again(store: Store, origin: str, parts: Sequence[Part], kind: str) -> Screened:
    """A version with nothing withheld, as the user has asked for. Other files are screened as before."""
    if markers.salts(store):
        markers.unmark(store, f"{origin}#")
        copies.allow_again(store, gaps.units_of(parts, kind))
    return Screened([(part.label, part.text) for part in parts], [])


def lacking(store: Store, key: int) -> int:
    """How many units of its file a document lacks."""
    if not markers.salts(store):  # nothing was ever forgotten
        return 0
    return len(_placed_gaps(store, key)) or len(_missing_in_format_1(store, key))


def places_lacking(store: Store, key: int) -> list[Place]:
    """Where a document lacks units of its file."""
    parts = _parts(store, key)
    held = [unit for unit in gaps.units_of(parts, _kind(store, key)) if unit.section == gaps.BODY]
    starts, places = [unit.place for unit in held], []
    for gap in _placed_gaps(store, key):
        before = held[at - 1] if (at := bisect_left(starts, gap.place or 0)) else None
        after = parts[before.part].text[slice(*before.span)] if before else ""
        places.append(Place(gap.section, after=after))
    return places


def held_units(store: Store, key: int) -> list[Unit]:
    return gaps.units_of(_parts(store, key), _kind(store, key))


def after_cuts(
    store: Store, key: int, cuts: Mapping[int, Iterable[Span]], passages: Container[int], words: Phrase | None
) -> tuple[list[Gap], list[str]]:
    """A document's gaps once these spans are cut from the items with these keys, and what to mark.

    `passages` are the keys of the chunks that are forgotten as such, and `words` are what was asked for.
    """
    parts = _parts(store, key)
    held = gaps.units_of(parts, _kind(store, key))
    going = {(number, span) for number, part in enumerate(parts) for span in cuts.get(part.key, ())}
    checksum = checksums.of_words(words.text) if words else None
    taken = {}
    for unit in (unit for unit in held if (unit.part, unit.span) in going):
        part = parts[unit.part]
        if words and checksum and words.spans(part.text[slice(*unit.span)]):
            taken[unit] = Cause("words", checksum)
        else:
            taken[unit] = Cause.of_unit("passage" if part.key in passages else "fact", unit)
    of_passages = [unit for unit, cause in taken.items() if cause.kind == "passage"]
    origins = list(copies.origins_of_text(held, of_passages)) if of_passages else []
    return gaps.left_by(held, taken, gaps.listed(store, _origin(store, key))), origins


def save_gaps(store: Store, key: int, found: Iterable[Gap]) -> None:
    """Record the gaps that `after_cuts` gave, within `store.write()` and before the items change."""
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


def wordings(parts: Sequence[Part]) -> set[str]:
    """What the units of a document say, by which two versions of it can be matched."""
    return {unit.wording for unit in gaps.units_of(parts)}


def held_wordings(store: Store, key: int) -> set[str]:
    return wordings(_parts(store, key))


def _withhold_as_format_1(store: Store, origin: str, version: NewVersion, missing: set[bytes]) -> None:
    """Withhold what format 1 noted as forgotten of the document."""
    was_removed = markers.is_marked(store, f"{origin}#")
    if not (missing or was_removed):
        return
    for number, part in enumerate(version.parts):
        spans = [
            span
            for span, sentence in format_1.sentences(part.text).items()
            if (digest := format_1.sentence_digest(part.kind, sentence)) in missing
            or (was_removed and markers.is_marked(store, f"{origin}#{digest.hex()}"))
        ]
        version.withhold_spans(number, spans)
    if missing - _format_1_digests(version.parts):  # its place was not recorded
        version.withhold(version.with_new_words())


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


def _placed_gaps(store: Store, key: int) -> list[Gap]:
    return [gap for gap in gaps.listed(store, _origin(store, key)) if gap.place is not None]


def _parts(store: Store, key: int) -> list[Item]:
    return [item for item in items.in_thread(store, make_id("document", key)) if item.kind != "guide"]


def _origin(store: Store, key: int) -> str:
    return str(store.value("SELECT origin FROM documents WHERE key = ?", [key]))


def _kind(store: Store, key: int) -> str:
    return str(store.value("SELECT kind FROM documents WHERE key = ?", [key]))
