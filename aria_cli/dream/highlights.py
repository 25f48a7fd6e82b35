"""A period's most informative sentences, spread over its topics.

Only the user's side is quoted: what an assistant said may be invented, and must not come back as a memory.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from aria_cli.dream.wording import term_set, word_set
from aria_cli.language.credentials import holds_credential
from aria_cli.language.phrases import listed
from aria_cli.language.sentences import sentences
from aria_cli.language.tokens import terms, words
from aria_cli.store.items import Item

_SENTENCE_CHARS = 260
# The user's own point stands at the start or the end of a long message; between is what they pasted.
_EDGE_CHARS = 1_000
_POOL = 500
_CROWD = 5  # this many shared parts with the chosen sentences halve a sentence's worth
_WORTH_OF_BEST = 0.3  # a sentence worth less than this share of the third best is padding
_CODE = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_ASIDE = re.compile(r"(?<!\S)\[[^\[\]\n]*+\]\s*+$", re.MULTILINE)  # "[inaudible]", "[attached: …]"
_OPENER = re.compile(r"([A-Za-z, ]{2,24}), (?=[A-Z])")
_NOT_PROSE = re.compile(r"^(?:>|\||\$ |#|@@)|[{};]$|[=<>{}\\].*[=<>{}\\]")


class Highlight(NamedTuple):
    message: Item
    position: int
    text: str
    terms: frozenset[str]
    promise: float  # how much its form suggests news, whatever its terms

    @property
    def is_question(self) -> bool:
        return self.text.rstrip('!"”)').endswith(("?", "？"))


def choose(messages: Sequence[Item], chars: int) -> list[Highlight]:
    """The sentences that say most in this many characters, in the order they were said."""
    found = list(_candidates([message for message in messages if message.role == "user"]))
    weights = _weights(found)
    ranked = sorted(found, key=lambda highlight: -_worth(highlight, weights))
    pool = [highlight for highlight in ranked[:_POOL] if not holds_credential(highlight.text)]
    floor = _WORTH_OF_BEST * _worth(pool[:3][-1], weights) if pool else 0
    chosen: list[Highlight] = []
    taken: Counter[object] = Counter()
    while pool := [h for h in pool if len(h.text) <= chars and _worth(h, weights) > floor]:
        best = max(pool, key=lambda h: _worth(h, weights) / (1 + sum(taken[p] for p in _parts(h)) / _CROWD))
        chosen.append(best)
        pool.remove(best)
        chars -= len(best.text)
        taken.update(_parts(best))
        weights.update(dict.fromkeys(best.terms, 0.0))
    return sorted(chosen, key=lambda h: (h.message.time, h.message.key, h.position))


def as_text(chosen: Sequence[Highlight]) -> str:
    """One line for each day and speaker, so that "yesterday" and "I" keep their meaning."""
    lines = []
    for day, of_day in groupby(chosen, key=lambda highlight: highlight.message.time.date()):
        by_speaker: dict[str, list[str]] = {}
        for highlight in of_day:
            by_speaker.setdefault(highlight.message.label, []).append(_closed(highlight.text))
        for speaker, texts in by_speaker.items():
            named = f", {speaker}" if speaker else ""
            lines.append(f"{day:%a} {day.day} {day:%b}{named}: {' '.join(texts)}")
    return "\n".join(lines)


def _candidates(messages: Sequence[Item]) -> Iterator[Highlight]:
    speakers = {message.label for message in messages}
    voices = Counter(thread for thread, _ in {(message.thread, message.label) for message in messages})
    # Names come with the short forms that friends use.
    names = frozenset(
        name[:length]
        for name in words(" ".join(speakers))
        for length in range(min(3, len(name)), len(name) + 1)
    )
    empty = term_set("empty") | frozenset(terms(" ".join(speakers))) | names
    asked = False
    for message in messages:
        said = [_shortened(_without_opener(" ".join(s.split()))) for s in _own_sentences(message.text)]
        for position, text in enumerate(said):
            if (content := frozenset(terms(text)) - empty) and not _NOT_PROSE.search(text):
                highlight = Highlight(message, position, text, content, 1.0)
                promise = _promise(highlight, names, among_people=voices[message.thread] > 1, answers=asked)
                asked = False
                yield highlight._replace(promise=promise)
        asked = any(text.endswith(("?", "？")) for text in said[-1:])


def _own_sentences(text: str) -> list[str]:
    text = _ASIDE.sub("", _CODE.sub("\n", text))
    if len(text) <= 2 * _EDGE_CHARS:
        return sentences(text)
    start, end = sentences(text[:_EDGE_CHARS]), sentences(text[-_EDGE_CHARS:])
    return (start[:-1] or start) + end[1:]


def _promise(highlight: Highlight, names: frozenset[str], *, among_people: bool, answers: bool) -> float:
    said = words(highlight.text)
    present = set(said)
    first = next((word for word in said if word not in word_set("openers") and word not in names), "")
    is_event = present & word_set("events") or any(
        word.endswith(tuple(word_set("past_ending"))) and len(word) > 4 and word not in word_set("feelings")
        for word in said
    )
    specific = [word for word in highlight.text.split()[1:] if word[0].isupper() or word[0].isdigit()]
    factors = [
        (present & word_set("speaker"), 1.3),
        (is_event, 1.5),
        (present & word_set("when"), 1.7),
        (highlight.terms.intersection(terms(" ".join(specific))), 1.4),
        (present & word_set("feelings"), 0.75),
        (first in word_set("leaning"), 0.55),
        (present & word_set("pointing"), 0.7),
        (highlight.message.position <= 2, 1.4),  # news and the topic come first
    ]
    # What people ask each other is mostly politeness; what they ask an assistant is what they are working on.
    if among_people:
        addressing = present & (word_set("listener") | names)
        factors += [(addressing, 0.5), (highlight.is_question, 0.3), (answers, 1.3)]
    return math.prod(factor for applies, factor in factors if applies)


def _weights(found: Sequence[Highlight]) -> dict[str, float]:
    """A term counts more if the talk came back to it, and less if every conversation has it."""
    in_messages = Counter(term for _, term in {(h.message.key, t) for h in found for t in h.terms})
    in_threads = Counter(term for _, term in {(h.message.thread, t) for h in found for t in h.terms})
    return {
        term: 1 + 0.4 * math.log(min(count / in_threads[term], 4)) + 0.1 * math.log(min(in_threads[term], 4))
        for term, count in in_messages.items()
    }


def _worth(highlight: Highlight, weights: dict[str, float]) -> float:
    # Between a sum, which would favour rambling, and a mean, which would favour fragments.
    total = math.fsum(weights[term] for term in highlight.terms)
    return highlight.promise * total / math.pow(len(highlight.terms) + 4, 0.9)


def _parts(highlight: Highlight) -> tuple[object, ...]:
    """What the chosen sentences should be spread over."""
    message = highlight.message
    return message.thread, (message.thread, message.label), message.key


def _without_opener(text: str) -> str:
    """The sentence without a "By the way, " before its own capital letter."""
    while (found := _OPENER.match(text)) and found[1].lower() in listed("rollups", "lead_ins"):
        text = text[found.end() :]
    return text


def _shortened(text: str) -> str:
    if len(text) <= _SENTENCE_CHARS:
        return text
    start = text[:_SENTENCE_CHARS]
    return (start.rpartition(" ")[0] or start) + "…"


def _closed(text: str) -> str:
    return text + "." if text[-1].isalnum() else text
