"""Reads two names for one thing out of a sentence such as "Robert = Bob"."""

import re

from aria_cli.language.phrases import listed

_LONGEST_CHARS = 120


def alias_pair(text: str) -> tuple[str, str] | None:
    """The two names, if the text says nothing but that they mean the same."""
    if len(text) <= _LONGEST_CHARS:
        for pattern in listed("aliases", "patterns"):
            if found := re.fullmatch(pattern, text.strip().rstrip(".!。"), re.IGNORECASE):
                first, second = (name.strip(" \"'“”„,") for name in found.groups())
                if all(any(map(str.isalpha, name)) and len(name.split()) <= 5 for name in (first, second)):
                    return first, second
    return None
