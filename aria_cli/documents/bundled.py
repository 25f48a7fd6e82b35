"""The documents that came from one bundle: a file of many, such as a mailbox, a calendar or a zip."""

import re
from hashlib import blake2b
from typing import NamedTuple

from aria_cli.store.store import Store

# A member's origin is its bundle's, then this, then a digest. No real path holds two slashes in a row.
_SEPARATOR = "//"


class Held(NamedTuple):
    key: int
    digest: str


def member_origin(bundle_origin: str, member: str) -> str:
    return f"{bundle_origin}{_SEPARATOR}{member}"


def members(store: Store, bundle_origin: str) -> dict[str, Held]:
    """The bundle's documents, by what follows the bundle's origin in theirs."""
    prefix = member_origin(bundle_origin, "")
    rows = store.run(
        "SELECT origin, key, digest FROM documents WHERE origin > ?1 AND origin < ?1 || '~'", [prefix]
    )
    return {origin.removeprefix(prefix): Held(key, digest) for origin, key, digest in rows}


def is_member(store: Store, key: int) -> bool:
    return bool(store.value("SELECT instr(origin, ?) FROM documents WHERE key = ?", (_SEPARATOR, key)))


def is_member_origin(origin: str) -> bool:
    return re.search(rf"{_SEPARATOR}[0-9a-f]{{32}}$", origin) is not None


def record_digest(store: Store, bundle_origin: str, digest: str) -> None:
    """Note which bytes an uploaded bundle came in, to tell the same upload from another of its name."""
    store.set_meta(_digest_name(bundle_origin), digest)


def find(store: Store, bundle_origin: str) -> Held | None:
    """The key of one of the bundle's documents, with the digest that was recorded for the bundle."""
    keys = [held.key for held in members(store, bundle_origin).values()]
    return Held(min(keys), store.get_meta(_digest_name(bundle_origin)) or "") if keys else None


def _digest_name(bundle_origin: str) -> str:
    return "bundle:" + blake2b(bundle_origin.encode(errors="replace"), digest_size=16).hexdigest()
