"""Reads two names for one thing out of a sentence such as "Robert = Bob"."""

from aria_cli.language import rules

_LONGEST_CHARS = 120


def alias_pair(text: str) -> tuple[str, str] | None:
    """The two names, if the text says nothing but that they mean the same."""
    found = (
        rules.find("aliases", "pair", text.strip().rstrip(".!。")) if len(text) <= _LONGEST_CHARS else None
    )
    if not found:
        return None
    first, second = (name.strip(" \"'“”„,") for name in found.groups())
    are_names = all(any(map(str.isalpha, name)) and len(name.split()) <= 5 for name in (first, second))
    return (first, second) if are_names else None
