"""Ids such as `clm_12`: short, never reused, and shaped like no word or number.

Code says `id` for that string and `key` for the row number within it.
"""

import re

from aria_cli.errors import NotFoundError

PREFIXES = {
    "claim": "clm",
    "message": "msg",
    "chunk": "chk",
    "rollup": "rol",
    "guide": "gde",
    "digest": "dig",
    "proposal": "prp",
    "journal": "jrn",
    "topic": "top",
    "trace": "trc",
    "title": "ttl",
    "material": "mat",
    "conversation": "cnv",
    "document": "doc",
    "feed": "fed",
}
INDEXED_KINDS = ("claim", "message", "chunk", "rollup", "guide")  # those that can be recalled
INDEXED = f"kind IN {INDEXED_KINDS}"
_KINDS = {prefix: kind for kind, prefix in PREFIXES.items()}
_ID = re.compile(r"([a-z]{3})_([0-9]{1,99})")


def make_id(kind: str, key: int) -> str:
    return f"{PREFIXES[kind]}_{key}"


def parse_id(text: str) -> tuple[str, int] | None:
    """The kind and key, if the text is shaped like an id."""
    found = _ID.fullmatch(text.strip().lower())
    return (_KINDS[found[1]], min(int(found[2]), 2**63 - 1)) if found and found[1] in _KINDS else None


def key_of(text: str, kind: str | None = None) -> int:
    """The key within an id, which must be of `kind` if that is given."""
    parsed = parse_id(text)
    if parsed is None or kind not in (None, parsed[0]):
        raise unknown(text, kind)
    return parsed[1]


def unknown(text: str, kind: str | None = None) -> NotFoundError:
    """The error for an id that names nothing."""
    lister = {
        "claim": "memories list --all",
        "proposal": "review",
        "journal": "journal",
        "conversation": "conversations list",
        "document": "documents list",
        "feed": "feeds list",
    }.get(kind or "", "recall WORDS")
    noun = "journal entry" if kind == "journal" else kind
    cause = f"There is no {noun} with the id {text}." if kind else f"Nothing has the id {text}."
    return NotFoundError(cause, f"Find the id with: aria {lister}")
