"""Whether a sentence of a summary says only what its sources say."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from aria_cli.conversations.periods import Period
from aria_cli.language.tokens import terms, words
from aria_cli.upkeep.dream.highlights import Highlight
from aria_cli.upkeep.dream.wording import term_set, word_set

_SAME_MEANING = 0.8  # the cosine between two words such as "bought" and "purchased"
_CLAUSE = re.compile(r"[,;:，；、]\s*(?!\d)|\s(?:and|but|while|und|aber)\s")
_NEGATED = re.compile("[不没沒]")


class Sources:
    def __init__(
        self, chosen: Sequence[Highlight], period: Period, embed: Callable[[Sequence[str]], Any]
    ) -> None:
        self._chosen = chosen
        self._embed = embed
        self._terms = {highlight: frozenset(terms(highlight.text)) for highlight in chosen}
        self._words = sorted({word for highlight in chosen for word in words(highlight.text) if terms(word)})
        self._known = frozenset(term for found in self._terms.values() for term in found)
        self._names = {name for highlight in chosen for name in specifics(highlight.text)}
        self._speakers = frozenset(terms(" ".join(highlight.message.label for highlight in chosen)))
        days = " ".join(f"{h.message.time:%a %A %b %B} {h.message.time.day}" for h in chosen)
        self._dates = frozenset(terms(f"{period.label} {days}")) - self._known
        self._free = term_set("reporting") | term_set("asking") | term_set("negations") | self._speakers
        self._vectors: Any = None

    def support(self, sentence: str) -> bool:
        """Whether each clause has a source with its names, numbers and negation, said by whom it names."""
        asks = bool(term_set("asking").intersection(terms(sentence)))
        speakers = self._speakers.intersection(terms(sentence))
        checked = False
        for clause in _CLAUSE.split(sentence):
            content = set(self._content(clause))
            if not content:
                continue
            if not content <= self._known:
                return False
            checked = True
            most = max(len(content & found) for found in self._terms.values())
            nearest = [source for source, found in self._terms.items() if len(content & found) == most]
            if 2 * most <= len(content) or not any(
                (specifics(clause) | self._names) & content <= self._of_message(source)
                and self._agrees(clause, content, source.text)
                and (asks or not source.is_question or self._states(content, source.text))
                and (not speakers or speakers.intersection(terms(f"{source.message.label} {source.text}")))
                for source in nearest
            ):
                return False
        return checked

    def covered(self, text: str) -> float:
        """The share of the ten most promising sources that the text touches on."""
        said = set(terms(text))
        best = sorted(self._chosen, key=lambda highlight: -highlight.promise)[:10]
        return sum(bool(highlight.terms & said) for highlight in best) / len(best)

    def _content(self, clause: str) -> Iterator[str]:
        """The clause's terms that need a source, a close synonym being taken for the source's word."""
        marked = specifics(clause)
        for word in words(clause):
            for term in terms(word):
                if term in self._free or term in self._dates:
                    continue
                if term in self._known:
                    yield term
                elif term in marked or term not in term_set("linking"):
                    yield term if term in marked else self._synonym(word) or term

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

    def _agrees(self, clause: str, content: set[str], source: str) -> bool:
        nearest = max(_CLAUSE.split(source), key=lambda part: len(content.intersection(terms(part))))
        return is_negated(clause) == is_negated(nearest)

    def _states(self, content: set[str], question: str) -> bool:
        """Whether a statement before the question holds it: "I'm vegan, what can I cook?"."""
        return any(
            content <= set(terms(part)) and word_set("speaker").intersection(words(part)[:1])
            for part in _CLAUSE.split(question)[:-1]
        )


def specifics(clause: str) -> set[str]:
    """The terms of its names and numbers."""
    parts = clause.split()
    marked = [
        part for at, part in enumerate(parts) if (at and part[0].isupper()) or any(map(str.isdigit, part))
    ]
    return set(terms(" ".join(marked)))


def is_negated(text: str) -> bool:
    return bool(word_set("negations").intersection(words(text)) or _NEGATED.search(text))
