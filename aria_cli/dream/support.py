"""Which sentences of a summary say only what its sources say."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from aria_cli.conversations.periods import Period
from aria_cli.dream.highlights import Highlight
from aria_cli.dream.wording import term_set, word_set
from aria_cli.language.negation import is_negated
from aria_cli.language.tokens import terms, words

_SAME_MEANING = 0.8  # the cosine between two words such as "bought" and "purchased"
_CLAUSE = re.compile(r"[,;:，；、](?!\d)|\s(?:and|but|while|und|aber)\s")

Embed = Callable[[Sequence[str]], Any]


class Sources:
    """The sentences that a model was shown."""

    def __init__(self, chosen: Sequence[Highlight], period: Period, embed: Embed) -> None:
        self._embed = embed
        self._vectors: Any = None
        self._terms = {source: frozenset(terms(source.text)) for source in chosen}
        self._known = {term for found in self._terms.values() for term in found}
        self._words = sorted({word for source in chosen for word in words(source.text) if terms(word)})
        self._names = {name for source in chosen for name in specifics(source.text)}
        labels = {source.message.label for source in chosen}
        self._speakers = set(terms(" ".join(labels))) if len(labels) > 1 else set()
        self._days = {term for source in chosen for term in _day(source)} - self._known
        self._days -= set(terms(period.label))
        self._free = term_set("reporting") | term_set("asking") | term_set("negations") | self._days
        self._free |= set(terms(" ".join(labels))) | set(terms(period.label)) - self._known

    def supported(self, sentences: Iterable[str]) -> Iterator[str]:
        """Those in which each clause has a source. One that names no speaker goes on about the last named."""
        speakers: set[str] = set()
        for sentence in sentences:
            said = set(terms(sentence))
            about = self._speakers & said or speakers
            asks = bool(term_set("asking") & said)
            clauses = [
                (part, found) for part in _CLAUSE.split(sentence) if (found := set(self._content(part)))
            ]
            if clauses and all(self._has_source(part, found, about, asks) for part, found in clauses):
                speakers = about
                yield sentence

    def covered(self, text: str) -> float:
        """The share of the ten most promising sources that the text touches on."""
        said = set(terms(text))
        best = sorted(self._terms, key=lambda source: -source.promise)[:10]
        return sum(bool(source.terms & said) for source in best) / len(best)

    def _has_source(self, clause: str, content: set[str], speakers: set[str], asks: bool) -> bool:
        """Whether one source has most of the clause, and its names, numbers, negation, day and speaker."""
        most = max(len(content & found) for found in self._terms.values())
        if not content <= self._known or 2 * most <= len(content):
            return False
        return any(
            (specifics(clause) | self._names) & content <= self._of_message(source)
            and is_negated(clause) == is_negated(_nearest_clause(source, content))
            and self._days.intersection(terms(clause)) <= _day(source)
            and (not self._speakers or speakers.intersection(terms(source.message.label)))
            and (asks or not source.is_question or _is_stated_first(source, content))
            for source, found in self._terms.items()
            if len(content & found) == most
        )

    def _content(self, clause: str) -> Iterator[str]:
        """The clause's terms that need a source, a close synonym being taken for the source's word."""
        marked = specifics(clause)
        for word in words(clause):
            for term in set(terms(word)) - self._free:
                if term in self._known or term in marked:
                    yield term
                elif term not in term_set("linking"):
                    yield self._synonym(word) or term

    def _synonym(self, word: str) -> str | None:
        if self._vectors is None:
            self._vectors = self._embed(self._words)
        rows = None if self._vectors is None else self._embed([word])
        if rows is None:
            return None
        cosines = self._vectors @ rows[0]
        return terms(self._words[int(cosines.argmax())])[0] if cosines.max() >= _SAME_MEANING else None

    def _of_message(self, source: Highlight) -> set[str]:
        return {t for other, found in self._terms.items() if other.message is source.message for t in found}


def specifics(text: str) -> set[str]:
    """The terms of its names and numbers."""
    marked = (
        part
        for at, part in enumerate(text.split())
        if (at and part[0].isupper()) or any(map(str.isdigit, part))
    )
    return set(terms(" ".join(marked)))


def _day(source: Highlight) -> set[str]:
    time = source.message.time
    return set(terms(f"{time:%a %A %b %B} {time.day}"))


def _nearest_clause(source: Highlight, content: set[str]) -> str:
    return max(_CLAUSE.split(source.text), key=lambda part: len(content.intersection(terms(part))))


def _is_stated_first(question: Highlight, content: set[str]) -> bool:
    """Whether a statement before the question holds the content: "I'm vegan, what can I cook?"."""
    return any(
        content <= set(terms(part)) and word_set("speaker").intersection(words(part)[:1])
        for part in _CLAUSE.split(question.text)[:-1]
    )
