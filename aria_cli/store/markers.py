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

_SALT = "marker_salt"


def mark(store: Store, origins: Iterable[str]) -> None:
    """Keep these origins out of later imports."""
    if store.get_meta(_SALT) is None:
        store.set_meta(_SALT, os.urandom(16))
    salt = store.get_meta(_SALT)
    for origin in origins:
        store.run("INSERT OR IGNORE INTO markers VALUES (?)", (_digest(salt, origin),))


def unmark(store: Store, origin: str) -> None:
    """Let an origin be imported again."""
    if salt := store.get_meta(_SALT):
        store.run("DELETE FROM markers WHERE digest = ?", (_digest(salt, origin),))


def is_marked(store: Store, origin: str) -> bool:
    salt = store.get_meta(_SALT)
    return bool(salt and store.value("SELECT 1 FROM markers WHERE digest = ?", (_digest(salt, origin),)))


def sentence_origin(sentence: str) -> str:
    """What identifies a sentence wherever it turns up, whatever its case, spacing and punctuation."""
    return "sentence:" + "".join(filter(str.isalnum, fold(sentence)))


def without_forgotten(store: Store, text: str) -> str:
    """Imported text with its forgotten sentences cut out. Empty if nothing else was in it."""
    if store.get_meta(_SALT) is None:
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


def _digest(salt: bytes, origin: str) -> bytes:
    return hashlib.blake2b(origin.encode(errors="replace"), key=salt, digest_size=16).digest()
