"""Encrypts and authenticates files, by libsodium: Argon2id for the key, and XChaCha20-Poly1305.

Devices that start a group at the same time pick different salts. So each keeps a secret made from the
passphrase alone, from which it makes the key for any salt that it meets.
"""

import os
import unicodedata
from hashlib import blake2b

from nacl.exceptions import CryptoError
from nacl.pwhash import argon2id
from nacl.secret import Aead

from aria_cli.devices.keys import Keys

_MAGIC, _VERSION = b"aria-devices", 1
_SALT = slice(len(_MAGIC) + 1, len(_MAGIC) + 1 + argon2id.SALTBYTES)
_CHECK_BYTES = 16
PREFIX_BYTES = (
    _SALT.stop + _CHECK_BYTES
)  # what is not encrypted: the magic, version, salt and a check of the key
_PASSES, _MEMORY_BYTES = 3, 64 * 2**20  # the second choice of RFC 9106
_FIRST_SALT = b"aria devices key"

DAMAGED = "it is damaged or has not fully arrived"
NEWER = "a newer aria wrote it, so upgrade this one"


class UnreadableFileError(Exception):
    """Its argument says why, as a clause."""


def new_keys(folder: str, passphrase: str) -> Keys:
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogateescape")
    return Keys(folder, _stretched(typed, _FIRST_SALT).hex(), os.urandom(argon2id.SALTBYTES).hex(), {})


def seal(keys: Keys, plain: bytes) -> bytes:
    salt = bytes.fromhex(keys.salt)
    key = _key(keys, salt)
    prefix = _MAGIC + bytes([_VERSION]) + salt + _check(key)
    return prefix + Aead(key).encrypt(plain, prefix)


def unseal(keys: Keys, data: bytes) -> bytes:
    if not fits(keys, data):
        raise UnreadableFileError("it was written with another passphrase, or is damaged")
    try:
        return Aead(_key(keys, data[_SALT])).decrypt(data[PREFIX_BYTES:], data[:PREFIX_BYTES])
    except (CryptoError, ValueError):
        raise UnreadableFileError(DAMAGED) from None


def salt_of(start: bytes) -> str:
    """The salt of a file that begins like this."""
    if not start.startswith(_MAGIC) or len(start) < PREFIX_BYTES:
        raise UnreadableFileError(DAMAGED)
    if start[len(_MAGIC)] != _VERSION:
        raise UnreadableFileError(NEWER)
    return start[_SALT].hex()


def fits(keys: Keys, start: bytes) -> bool:
    """Whether a file that begins like this was written with the same passphrase."""
    return _check(_key(keys, bytes.fromhex(salt_of(start)))) == start[_SALT.stop : PREFIX_BYTES]


def _key(keys: Keys, salt: bytes) -> bytes:
    if salt.hex() not in keys.derived:
        keys.derived[salt.hex()] = _stretched(bytes.fromhex(keys.secret), salt).hex()
    return bytes.fromhex(keys.derived[salt.hex()])


def _stretched(secret: bytes, salt: bytes) -> bytes:
    return argon2id.kdf(Aead.KEY_SIZE, secret, salt, opslimit=_PASSES, memlimit=_MEMORY_BYTES)


def _check(key: bytes) -> bytes:
    return blake2b(b"check", key=key, digest_size=_CHECK_BYTES).digest()
