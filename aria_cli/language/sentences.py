"""Where sentences begin and end."""

import re

_END = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)\]*_]*+(?=\s)|[。！？]++[”」）]*+|\n")
_ABBREVIATION = re.compile(
    r"(?:(?<![\w'’])(?:mr|mrs|ms|dr|prof|st|vs|approx|nr|bzw|ca|inkl|ggf|e\.g|i\.e|[b-hj-z]|\d\d?))\.$",
    re.IGNORECASE,
)
_MONTH = re.compile(r" (?:Jan|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez|[a-zäöü])")
_UNFINISHED = re.compile(r"(?:,|\b(?:the|a|an|of|and|or|to|with|my|der|die|das|und|mit))\Z")
_WRAPPED_CHARS = 55  # a line this long was more likely wrapped than ended


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence or line, without the white space around it."""
    spans = []
    start = 0
    for end in [m.end() for m in _END.finditer(text) if not _runs_on(text, m.end())] + [len(text)]:
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(stripped)))
        start = end
    return spans


def sentences(text: str) -> list[str]:
    """Each sentence or line of the text."""
    return [text[start:end] for start, end in sentence_spans(text)]


def _runs_on(text: str, end: int) -> bool:
    """Whether what stands before `end` is only a wrapped line, an abbreviation or an ordinal ("5. Mai")."""
    if text[end - 1] == "\n":
        line = text[max(0, end - _WRAPPED_CHARS - 1) : end - 1].rstrip("\r")
        is_full = len(line) >= _WRAPPED_CHARS - 1 and "\n" not in line
        return text[end : end + 1].islower() and (is_full or bool(_UNFINISHED.search(line)))
    found = _ABBREVIATION.search(text, max(0, end - 8), end)
    if found and found[0][0].isdigit():
        starts_line = found.start() == 0 or text[found.start() - 1] == "\n"
        return starts_line or bool(_MONTH.match(text, end))
    return bool(found)
