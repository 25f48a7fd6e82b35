"""Picks the parts of a text that bear on a question."""

import math
from collections import Counter

from aria_cli.language.keywords import asked_words, keywords
from aria_cli.language.passages import passages
from aria_cli.language.tokens import count_tokens
from aria_cli.store.store import Store

GAP = "\n[…]\n"
_LINES_PER_PART = 12
_MOST_EMBEDDED = 200
_RELATED_COSINE = 0.3


def fitted(text: str, question: str, tokens: int) -> str:
    """The text if it fits; else the parts that share words with the question, and its start, in order."""
    if count_tokens(text) <= tokens:
        return text
    parts = _parts(text, max(min(tokens // 4, 800), 20))
    scores = _word_scores(parts, question)
    kept, room = set(), tokens
    for at in sorted(range(len(parts)), key=lambda at: (-scores[at], at)):
        cost = count_tokens(parts[at] + GAP)
        if cost <= room:
            kept.add(at)
            room -= cost
    shown = [part if at in kept else GAP for at, part in enumerate(parts) if at in kept or at - 1 in kept]
    return "".join(shown)


def is_about(store: Store, text: str, question: str) -> bool:
    """Whether the text itself bears on the question. Recall also finds a message by the turns around it."""
    return bool(_word_scores([text], question)[0] or best_passage(store, text, question, 0))


def best_passage(store: Store, text: str, question: str, chars: int) -> str | None:
    """About `chars` characters around the sentence that fits best; None if nothing is related."""
    parts = passages(text, 30)
    scores = _word_scores(parts, question)
    likely = sorted(range(len(parts)), key=lambda at: -scores[at])[:_MOST_EMBEDDED]
    vectors = store.vectors.embed([question, *(parts[at] for at in likely)])
    cosines = [0.0] * len(likely) if vectors is None else (vectors[1:] @ vectors[0]).tolist()
    related = [
        (scores[at] + cosine, at)
        for at, cosine in zip(likely, cosines, strict=True)
        if scores[at] or cosine >= _RELATED_COSINE
    ]
    if not related:
        return None
    first = last = max(related, key=lambda pair: pair[0])[1]
    room = chars - len(parts[first])
    while True:  # what follows a match answers more often than what precedes it
        if last + 1 < len(parts) and len(parts[last + 1]) <= room:
            last += 1
            room -= len(parts[last])
        elif first and len(parts[first - 1]) <= room:
            first -= 1
            room -= len(parts[first])
        else:
            break
    start = stop = 0
    for at, part in enumerate(parts[: last + 1]):
        stop = text.index(part, stop) + len(part)
        start = stop - len(part) if at == first else start
    return "… " * bool(first) + text[start:stop] + " …" * (last + 1 < len(parts))


def _parts(text: str, chars: int) -> list[str]:
    """Runs of whole lines, which together are the text."""
    parts = [""]
    for line in text.splitlines(keepends=True):
        for start in range(0, len(line), chars):
            piece = line[start : start + chars]
            if len(parts[-1]) + len(piece) > chars or parts[-1].count("\n") >= _LINES_PER_PART:
                parts.append("")
            parts[-1] += piece
    return parts


def _word_scores(parts: list[str], question: str) -> list[float]:
    """The share of the question's words in each part, rare words counting for more."""
    asked = asked_words(question[:2_000])
    if not asked:
        return [0.0] * len(parts)
    indexed = (set(keywords(part)) for part in parts)
    held = [{word.text for word in asked if not terms.isdisjoint(word.terms)} for terms in indexed]
    spread = Counter(term for found in held for term in found)
    weight = {term: math.log(1 + len(parts) / count) for term, count in spread.items()}
    total = sum(weight.values()) or 1
    return [sum(weight[term] for term in found) / total for found in held]
