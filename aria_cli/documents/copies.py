"""Knows a forgotten document or chunk again, in its own file and in copies, by markers.

A name or a shared sentence alone does not make a file a copy.
"""

from collections.abc import Iterable, Iterator, Sequence

from aria_cli.documents import gaps
from aria_cli.documents.gaps import Unit
from aria_cli.language import checksums
from aria_cli.store import markers
from aria_cli.store.store import Store

_FEW = 2  # so many sentences may be shared by chance, and are too few to know an edited file by


def origins_of_text(held: Sequence[Unit], lost: Iterable[Unit]) -> Iterator[str]:
    """What to mark so that the units which a document loses stay out of copies of it."""
    all_said, gone = _said(held), _said(lost)
    yield from map(_forgotten, gone)
    yield from map(_beside, all_said - gone)
    if len(gone) > _FEW or (gone and gone == all_said):
        yield _whole(gone)


def origins_of_file(origin: str, held: Sequence[Unit]) -> Iterator[str]:
    """What to mark, besides its origin, so that a file stays out while another of its name comes in."""
    yield _compared(origin)
    yield from origins_of_text(held, held)
    if len(_said(held)) <= _FEW:
        yield _with_key_word(origin, None)
        for unit in _opening(held):
            yield _with_key_word(
                origin, checksums.of_key_word(unit.wording) or checksums.of_words(unit.wording)
            )


def record_origin(record: str, occurrence: str = "") -> str:
    return f"record:{record} {occurrence}"


def is_compared(store: Store, origin: str) -> bool:
    """Whether a file from this forgotten origin may be another, so that it has to be read."""
    return markers.is_marked(store, _compared(origin))


def is_same_file(store: Store, origin: str, new: Sequence[Unit]) -> bool:
    """Whether a file from a forgotten origin is the forgotten one, edited."""
    if copied(store, new):
        return True
    if not markers.is_marked(store, _with_key_word(origin, None)):
        return False
    found = {checksums.of_words(word) for unit in _opening(new) for word in unit.wording.split()}
    found |= {checksums.of_key_word(unit.wording) for unit in _opening(new)}
    return bool(markers.marked(store, [_with_key_word(origin, one) for one in found if one]))


def copied(store: Store, new: Sequence[Unit]) -> list[Unit]:
    """The units that were forgotten of a document, if these are a copy of it or hold all that it lost."""
    said = _said(new)
    known = markers.marked(store, map(_forgotten, said))
    gone = {one for one in said if _forgotten(one) in known}
    if not gone:
        return []
    shared = len(gone) + len(markers.marked(store, map(_beside, said - gone)))
    is_mostly_the_same = shared > 1 and 2 * shared > len(said)
    is_telling = len(gone) > _FEW or 2 * shared >= len(said)
    if is_mostly_the_same or (is_telling and markers.is_marked(store, _whole(gone))):
        return [unit for unit in new if unit.section == gaps.BODY and unit.wording in gone]
    return []


def allow_again(store: Store, new: Sequence[Unit]) -> None:
    for origin in markers.marked(store, map(_forgotten, _said(new))):
        markers.unmark(store, origin)


def _said(found: Iterable[Unit]) -> set[str]:
    return {unit.wording for unit in found if unit.digest and unit.section == gaps.BODY}


def _opening(found: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in found if unit.section == gaps.BODY][: _FEW + 1]


def _forgotten(wording: str) -> str:
    return f"of a document:{wording}"


def _beside(wording: str) -> str:
    return f"beside:{wording}"


def _whole(wordings: set[str]) -> str:
    return "\n".join(["whole:", *sorted(wordings)])


def _compared(origin: str) -> str:
    return f"compared:{origin}"


def _with_key_word(origin: str, checksum: int | None) -> str:
    """With None, the marker says that the file was short, and so has such markers."""
    return f"key word:{origin} {checksum}"
