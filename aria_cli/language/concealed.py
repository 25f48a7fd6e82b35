"""A phrase as a salted digest, which lets only a text that holds the phrase give it back."""

import os
import re
import unicodedata
from hashlib import blake2b

_MAY_START = re.compile(r"(?<![a-z0-9])\S|[^a-z0-9\s]")


def conceal(phrase: str) -> str:
    salt, plain = os.urandom(16), _normalised(phrase)
    return f"{len(plain)}:{salt.hex()}:{_digest(salt, plain)}"


def find_concealed(concealed: str, text: str) -> str | None:
    """The phrase in lower case, if the text holds it."""
    length, salt_hex, digest = concealed.split(":")
    size, salt, plain = int(length), bytes.fromhex(salt_hex), _normalised(text)
    windows = (plain[found.start() : found.start() + size] for found in _MAY_START.finditer(plain))
    return next((window for window in windows if _digest(salt, window) == digest), None)


def _normalised(text: str) -> str:
    """Without what `literal.Phrase` ignores: case, spacing and the kind of apostrophe."""
    lowered = unicodedata.normalize("NFC", text).replace("İ", "i").lower()
    return " ".join(lowered.replace("’", "'").replace("ς", "σ").split())


def _digest(salt: bytes, text: str) -> str:
    return blake2b(text.encode(errors="replace"), salt=salt, digest_size=16).hexdigest()
