"""Keeps what was forgotten of a document out of its later versions.

A document records a digest of each sentence it came with. Whichever of those its items no longer hold was
forgotten, however that happened, and is cut from the next version wherever the new chunks begin and end.
"""

from collections.abc import Iterable
from hashlib import blake2b

from aria_cli.documents.content import HEADING_SEPARATOR
from aria_cli.language.sentences import sentence_spans, sentences
from aria_cli.store import items, markers
from aria_cli.store.ids import make_id
from aria_cli.store.store import Store

_DIGEST_BYTES = 8


def digests(kind: str, label: str, text: str) -> set[bytes]:
    """What stands for an item's sentences and headings."""
    headings = filter(None, label.split(HEADING_SEPARATOR))
    return {*(_digest(kind, s) for s in sentences(text)), *(_digest("heading", h) for h in headings)}


def pack(found: Iterable[bytes]) -> bytes:
    return b"".join(sorted(found))


def recorded(store: Store, key: int) -> set[bytes]:
    """What the document came with."""
    packed = store.value("SELECT sentences FROM documents WHERE key = ?", [key]) or b""
    return {packed[at : at + _DIGEST_BYTES] for at in range(0, len(packed), _DIGEST_BYTES)}


def missing(store: Store, key: int) -> set[bytes]:
    """What the document came with and no longer holds."""
    gone = recorded(store, key)
    for item in items.in_thread(store, make_id("document", key)):
        if item.kind != "guide":
            gone -= digests(item.kind, item.label, item.text)
    return gone


def keep_after_removal(store: Store, key: int) -> None:
    """Turn a document's record into markers, since its file may return, as on a change of git branch."""
    if gone := missing(store, key):
        origin = store.value("SELECT origin FROM documents WHERE key = ?", [key])
        markers.mark(store, [f"{origin}#", *(f"{origin}#{digest.hex()}" for digest in gone)])


def missing_before_removal(store: Store, origin: str, found: set[bytes]) -> set[bytes]:
    """Those of a new document's digests that were forgotten of an earlier one in its place."""
    if not markers.is_marked(store, f"{origin}#"):
        return set()
    return {digest for digest in found if markers.is_marked(store, f"{origin}#{digest.hex()}")}


def without(gone: set[bytes], kind: str, label: str, text: str) -> tuple[str, str]:
    """An item's label and text without what was forgotten of its document."""
    if not gone:
        return label, text
    spans = [span for span in sentence_spans(text) if _digest(kind, text[slice(*span)]) in gone]
    headings = [h for h in label.split(HEADING_SEPARATOR) if _digest("heading", h) not in gone]
    return HEADING_SEPARATOR.join(headings), markers.cut(text, spans) if spans else text


def without_marked(store: Store, label: str, text: str) -> tuple[str, str]:
    """An item's label and text without the sentences that were forgotten anywhere."""
    headings = (markers.without_forgotten(store, heading) for heading in label.split(HEADING_SEPARATOR))
    return HEADING_SEPARATOR.join(filter(None, headings)), markers.without_forgotten(store, text)


def _digest(kind: str, sentence: str) -> bytes:
    # A line with no words, such as a rule or a brace, stands for itself rather than for all such lines.
    name = markers.sentence_origin(sentence) if any(map(str.isalnum, sentence)) else sentence
    return blake2b(f"{kind}:{name}".encode(errors="replace"), digest_size=_DIGEST_BYTES).digest()
