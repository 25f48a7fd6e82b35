"""Whether two texts are the same: they may differ only in case, spacing and closing punctuation."""

import re
import unicodedata

from aria_cli.language.tokens import UNSPACED

_CLOSING = " .!。！…,;，；"


def canonical(text: str) -> str:
    """What all texts that are the same have in common. Digits, signs and symbols count."""
    spaced = " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").split())
    if not spaced.isascii():
        spaced = re.sub(f" (?=[{UNSPACED}])|(?<=[{UNSPACED}]) ", "", spaced)
    return spaced.rstrip(_CLOSING)


def same(first: str, second: str) -> bool:
    return canonical(first) == canonical(second)
