"""The stretch of a search hit that holds the words asked for."""

import re
from itertools import pairwise

from aria_cli.language.excerpts import best_passages
from aria_cli.language.keywords import keywords
from aria_cli.language.lines import one_line
from aria_cli.language.tokens import UNSPACED

_CHARS = 240
_LEAD_CHARS = 50  # the match must be within the two lines that a list shows
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
_HEADINGS = re.compile(r"\A(?:#+ .*\n+)+(?=.)")  # a chunk's citation names them


def snippet(text: str, query: str) -> list[str]:
    """Its pieces, of which every second one is a matching word. Without any, it is the text's start."""
    asked = set(keywords(query))
    text = _HEADINGS.sub("", text)
    line = one_line(text)
    matches = [word.span() for word in _WORD.finditer(line) if asked.intersection(keywords(word[0]))]
    best = line.find(one_line(best_passages(text, query, _CHARS)[0])) if matches else 0
    first = next((start for start, _ in matches if start >= best), matches[0][0] if matches else 0)
    start = max(first - _LEAD_CHARS, 0)
    if start:
        start = line.find(" ", start, first) + 1 or start
    stop = start + _CHARS
    edges = [
        start,
        *(edge for span in matches if start <= span[0] and span[1] <= stop for edge in span),
        stop,
    ]
    pieces = [line[left:right] for left, right in pairwise(edges)]
    pieces[0] = f"…{pieces[0]}" if start else pieces[0]
    pieces[-1] += "…" if stop < len(line) else ""
    return pieces
