"""Markers of what was forgotten, so that importing it again does not bring it back.

A marker is a salted digest of an origin: a name for a file, a conversation, a message or one unit of text.
It holds none of the words.
"""

import hashlib
import os
from collections.abc import Iterable

from aria_cli.language import units
from aria_cli.language.units import Span
from aria_cli.store import format_1
from aria_cli.store.store import Store

_SALTS = "marker_salt"
_SALT_BYTES = 16
_LOOKED_UP_AT_ONCE = 500


def mark(store: Store, origins: Iterable[str]) -> None:
    """Keep these origins out of later imports."""
    save(store, prepare(store, origins))


def prepare(store: Store, origins: Iterable[str]) -> list[bytes]:
    """The markers for these origins. Making many is slow enough to do before taking the write lock."""
    if not salts(store):
        with store.write():
            adopt(store, salts(store) or os.urandom(_SALT_BYTES))
    salt = salts(store)[:_SALT_BYTES]
    return sorted({_digest(salt, origin) for origin in origins})


def save(store: Store, prepared: Iterable[bytes]) -> None:
    with store.write():
        store.db.executemany("INSERT OR IGNORE INTO markers VALUES (?)", [(digest,) for digest in prepared])


def unmark(store: Store, origin: str) -> None:
    """Let an origin be imported again."""
    for salt in _each(salts(store)):
        store.run("DELETE FROM markers WHERE digest = ?", (_digest(salt, origin),))


def is_marked(store: Store, origin: str) -> bool:
    return bool(marked(store, [origin]))


def marked(store: Store, origins: Iterable[str]) -> set[str]:
    """Those of the origins that are marked."""
    each_salt = _each(salts(store))
    by_digest = {_digest(salt, origin): origin for origin in origins for salt in each_salt}
    digests, found = list(by_digest), set[str]()
    for start in range(0, len(digests), _LOOKED_UP_AT_ONCE):
        batch = digests[start : start + _LOOKED_UP_AT_ONCE]
        sql = f"SELECT digest FROM markers WHERE digest IN ({', '.join('?' * len(batch))})"
        found.update(by_digest[digest] for digest in store.column(sql, batch))
    return found


def count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM markers"))


def salts(store: Store) -> bytes:
    """The salts of the store's markers, end to end. Empty while nothing was forgotten."""
    return store.get_meta(_SALTS) or b""


def adopt(store: Store, others: bytes) -> None:
    """Also honour markers that were made with these salts, as those of a restored export are."""
    if known := dict.fromkeys(_each(salts(store) + others)):
        store.set_meta(_SALTS, b"".join(known))


def item_origin(kind: str, seconds: float, position: int, text: str) -> str:
    """What identifies an item in an export."""
    return f"item:{kind}:{round(seconds, 3)}:{position}:{text}"


def text_origins(texts: Iterable[str]) -> list[str]:
    """What to mark so that these units stay out wherever they turn up. A bare word or number has none."""
    said = map(units.wording, texts)
    return [f"text:{one}" for one in said if units.has_words(one) and not units.is_bare(one)]


def is_forgotten(store: Store, text: str) -> bool:
    """Whether the user has forgotten this text, or a sentence, list item or row of it."""
    return bool(forgotten_spans(store, text))


def without_forgotten(store: Store, text: str) -> str:
    """Imported text with its forgotten units cut out. Empty if nothing else was in it."""
    spans = forgotten_spans(store, text)
    return units.cut(text, spans) if spans else text


def forgotten_spans(store: Store, text: str, fields: bool = False) -> list[Span]:
    """The units of a text that were forgotten, or that hold a sentence or a cell that was."""
    if not salts(store):
        return []
    places = [(f"text:{units.wording(text)}", (0, len(text)))]
    fields_end = len(text.partition("\n")[0]) if fields else 0
    places.append((f"text:{units.wording(text[:fields_end])}", (0, fields_end)))
    for start, stop in units.unit_spans(text, fields):
        within = units.wordings_within(text[start:stop], is_field=stop <= fields_end)
        places += [(f"text:{said}", (start, stop)) for said in within]
    for span, sentence in format_1.sentences(text).items():
        if units.has_words(sentence):
            places.append((format_1.sentence_origin(sentence), span))
    found = marked(store, {origin for origin, _ in places})
    spans = [span for origin, span in places if origin in found]
    return units.units_touching(text, spans, fields) if spans else []


def _each(joined: bytes) -> list[bytes]:
    return [joined[start : start + _SALT_BYTES] for start in range(0, len(joined), _SALT_BYTES)]


def _digest(salt: bytes, origin: str) -> bytes:
    return hashlib.blake2b(origin.encode(errors="replace"), key=salt, digest_size=16).digest()
