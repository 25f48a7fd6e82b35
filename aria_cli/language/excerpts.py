"""The parts of a long text that a question is about."""

import math
from collections import Counter

from aria_cli.language.keywords import asked_words, keywords
from aria_cli.language.passages import passage_spans
from aria_cli.language.tokens import count_tokens

GAP = "\n[…]\n"
_LINES_PER_PART = 12
_SHORTEST_PASSAGE_CHARS = 30


def excerpt(text: str, question: str, chars: int) -> str:
    """The text, or if it is longer the stretch around the sentence that shares most with the question."""
    if len(text) <= chars:
        return text
    spans = passage_spans(text, 0, max(chars // 2, 20)) or [(0, len(text))]
    first, last = spans[_best_first([text[slice(*span)] for span in spans], question)[0]]
    room = max(chars - 4, 1)
    earliest = min(first, max(first - room // 3, last - room)) if last > room else 0
    start = next(begin for begin, _ in spans if begin >= earliest)
    kept = text[start : start + room]
    if start + room < len(text):
        kept = (kept.rpartition(" ")[0] if " " in kept[-30:] else kept) + " …"
    return f"… {kept}" if start > spans[0][0] else kept


def best_passages(text: str, question: str, chars: int) -> list[str]:
    """The text's passages of at most `chars`, those that share most with the question first."""
    if len(text) <= chars // 2:
        return [text]
    parts = [text[slice(*span)] for span in passage_spans(text, _SHORTEST_PASSAGE_CHARS, chars)]
    return [parts[at] for at in _best_first(parts, question)]


def fitted(text: str, question: str, tokens: int) -> str:
    """The text if it fits; else the parts that share most with the question, and its start, in order."""
    if count_tokens(text) <= tokens:
        return text
    parts = _runs_of_lines(text, max(min(tokens // 4, 800), 20))
    kept, room = set(), tokens
    for at in _best_first(parts, question):
        cost = count_tokens(parts[at] + GAP)
        if cost <= room:
            kept.add(at)
            room -= cost
    return "".join(part if at in kept else GAP for at, part in enumerate(parts) if {at, at - 1} & kept)


def shares_words(text: str, question: str) -> bool:
    return bool(_scores([text], question)[0])


def _best_first(parts: list[str], question: str) -> list[int]:
    scores = _scores(parts, question)
    return sorted(range(len(parts)), key=lambda at: -scores[at])


def _scores(parts: list[str], question: str) -> list[float]:
    """How much of the question each part holds, words that few parts hold counting for more."""
    asked = asked_words(question[:2_000])
    indexed = (set(keywords(part)) if asked else set() for part in parts)
    held = [{word.text for word in asked if not terms.isdisjoint(word.terms)} for terms in indexed]
    spread = Counter(word for found in held for word in found)
    return [sum(math.log(1 + len(parts) / spread[word]) for word in found) for found in held]


def _runs_of_lines(text: str, chars: int) -> list[str]:
    """Runs of whole lines, which together are the text."""
    parts = [""]
    for line in text.splitlines(keepends=True):
        for start in range(0, len(line), chars):
            piece = line[start : start + chars]
            if len(parts[-1]) + len(piece) > chars or parts[-1].count("\n") >= _LINES_PER_PART:
                parts.append("")
            parts[-1] += piece
    return parts
