"""Markers of what was forgotten, so that importing it again does not bring it back.

A marker is a salted digest of an origin (a file, a conversation, a message) or of one sentence. It holds
none of the words.
"""

import hashlib
import os
from collections.abc import Iterable

from aria_cli.language.sentences import sentence_spans
from aria_cli.language.tokens import fold
from aria_cli.store.store import Store

_SALTS = "marker_salt"
_SALT_BYTES = 16


def mark(store: Store, origins: Iterable[str]) -> None:
    """Keep these origins out of later imports."""
    if not salts(store):
        adopt(store, os.urandom(_SALT_BYTES))
    salt = salts(store)[:_SALT_BYTES]
    for origin in origins:
        store.run("INSERT OR IGNORE INTO markers VALUES (?)", _digests(salt, origin))


def unmark(store: Store, origin: str) -> None:
    """Let an origin be imported again."""
    for digest in _digests(salts(store), origin):
        store.run("DELETE FROM markers WHERE digest = ?", (digest,))


def is_marked(store: Store, origin: str) -> bool:
    sql = "SELECT 1 FROM markers WHERE digest = ?"
    return any(store.value(sql, (digest,)) for digest in _digests(salts(store), origin))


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


def sentence_origin(sentence: str) -> str:
    """What identifies a sentence wherever it turns up, whatever its case, spacing and punctuation."""
    return "sentence:" + "".join(filter(str.isalnum, fold(sentence)))


def without_forgotten(store: Store, text: str) -> str:
    """Imported text with its forgotten sentences cut out. Empty if nothing else was in it."""
    if not salts(store):
        return text
    spans = [span for span in sentence_spans(text) if is_marked(store, sentence_origin(text[slice(*span)]))]
    return cut(text, spans) if spans else text


def cut(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text without these spans and the spaces after them."""
    kept, position = [], 0
    for start, stop in sorted(spans):
        kept.append(text[position:start])
        position = max(position, stop)
        while position < len(text) and text[position] in " \t":
            position += 1
    return ("".join(kept) + text[position:]).strip()


def _each(joined: bytes) -> list[bytes]:
    return [joined[start : start + _SALT_BYTES] for start in range(0, len(joined), _SALT_BYTES)]


def _digests(joined_salts: bytes, origin: str) -> list[bytes]:
    data = origin.encode(errors="replace")
    return [hashlib.blake2b(data, key=salt, digest_size=16).digest() for salt in _each(joined_salts)]
