"""What every reader yields, and how an imported message is known again."""

import hashlib
import unicodedata
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

_ROLES = {"human": "user", "ai": "assistant", "bot": "assistant", "model": "assistant"}
DIALOGUE = ("user", "assistant")
PROFILE = "profile"  # what the user wrote about themselves in the settings; searched for facts, never logged


class Thread(NamedTuple):
    """A conversation in an export."""

    origin: str
    title: str = ""


class ImportedMessage(NamedTuple):
    """One message of the dialogue. Without a time it takes that of the message before it."""

    thread: Thread
    origin: str
    source_id: str | None
    role: str
    text: str
    time: datetime | None
    name: str = ""
    model: str | None = None


class Failure(NamedTuple):
    """A record or file that could not be read. The rest goes on without it."""

    source: str
    reason: str


class BadRecordError(ValueError):
    """A record is not what its format promises. The text says how."""


def make_origin(*parts: object) -> str:
    """A name for these parts that holds none of their words and survives saving the file again.

    A message's text is always one of the parts: ids such as "1" mean something else in every log.
    """
    joined = "\0".join(" ".join(str(part).split()) for part in parts)
    raw = unicodedata.normalize("NFC", joined).encode(errors="replace")
    return "chat:" + hashlib.blake2b(raw, digest_size=16).hexdigest()


def as_text(value: object) -> str:
    """A string or a number as text. Anything else, such as null, is empty."""
    return str(value).strip() if isinstance(value, str | int | float) and not isinstance(value, bool) else ""


def as_role(value: object) -> str:
    """A role under aria's name for it, however it is written. Those of the dialogue are in `DIALOGUE`."""
    role = unicodedata.normalize("NFKC", as_text(value)).lower().strip(" .:")
    return _ROLES.get(role, role)


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def joined_blocks(blocks: object, *types: str) -> str:
    """The text of those content blocks that are plain strings or of one of the types."""
    texts = (
        block if isinstance(block, str) else as_text(block.get("text"))
        for block in as_list(blocks)
        if isinstance(block, str) or as_object(block).get("type") in types
    )
    return "\n\n".join(text.strip() for text in texts if text.strip())


def visible_branch(
    parents: Mapping[str, str], current: str, time_of: Callable[[str], datetime | None]
) -> list[str]:
    """The ids from the root of a tree of edits down to `current`, or else down to its newest leaf."""
    if current not in parents:
        inner = set(parents.values())
        leaves = [node for node in parents if node not in inner] or list(parents)
        times = {node: time.timestamp() if (time := time_of(node)) else 0 for node in leaves}
        current = max(reversed(leaves), key=times.__getitem__, default="")
    branch: dict[str, None] = {}
    while current in parents and current not in branch:
        branch[current] = None
        current = parents[current]
    return list(reversed(branch))
