"""How format 1 named a forgotten sentence. Its digests are still honoured, so nothing here may change.

It kept letters and digits only, and split sentences by the rules below.
"""

import re
from hashlib import blake2b

from aria_cli.language.tokens import fold

DIGEST_BYTES = 8

_END = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)\]*_]*+(?=\s)|[。！？]++[”」）]*+|\n")
_ABBREVIATION = re.compile(
    r"(?:(?<![\w'’])(?:mr|mrs|ms|dr|prof|st|vs|approx|nr|bzw|ca|inkl|ggf|e\.g|i\.e|[b-hj-z]|\d\d?))\.$",
    re.IGNORECASE,
)
_MONTH = re.compile(r" (?:Jan|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez|[a-zäöü])")
_UNFINISHED = re.compile(r"(?:,|\b(?:the|a|an|of|and|or|to|with|my|der|die|das|und|mit))\Z")
_WRAPPED_CHARS = 55


def sentence_origin(sentence: str) -> str:
    """What a marker of a forgotten sentence was made from."""
    return "sentence:" + "".join(filter(str.isalnum, fold(sentence)))


def sentence_digest(kind: str, sentence: str) -> bytes:
    """What a document recorded of each sentence of an item, and with the kind "heading" of each heading."""
    name = sentence_origin(sentence) if any(map(str.isalnum, sentence)) else sentence
    return blake2b(f"{kind}:{name}".encode(errors="replace"), digest_size=DIGEST_BYTES).digest()


def sentences(text: str) -> dict[tuple[int, int], str]:
    """Each sentence, by its start and end."""
    found = {}
    start = 0
    for end in [m.end() for m in _END.finditer(text) if not _runs_on(text, m.end())] + [len(text)]:
        if sentence := text[start:end].strip():
            first = text.index(sentence, start)
            found[first, first + len(sentence)] = sentence
        start = end
    return found


def _runs_on(text: str, end: int) -> bool:
    if text[end - 1] == "\n":
        line = text[max(0, end - _WRAPPED_CHARS - 1) : end - 1].rstrip("\r")
        is_full = len(line) >= _WRAPPED_CHARS - 1 and "\n" not in line
        return text[end : end + 1].islower() and (is_full or bool(_UNFINISHED.search(line)))
    found = _ABBREVIATION.search(text, max(0, end - 8), end)
    if found and found[0][0].isdigit():
        starts_line = found.start() == 0 or text[found.start() - 1] == "\n"
        return starts_line or bool(_MONTH.match(text, end))
    return bool(found)
