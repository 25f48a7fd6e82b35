"""How well a hit answers a question. Recall finds what is related, and "my dog" is related to "my cat"."""

import re
from dataclasses import replace
from enum import IntEnum
from functools import cache

from aria_cli.assistant import cues
from aria_cli.assistant.asked import taken_apart
from aria_cli.assistant.situation import Situation
from aria_cli.claims import queries
from aria_cli.language.guessing import language_of
from aria_cli.language.keywords import GERMAN, Word, asked_words, keywords, kindred_terms
from aria_cli.language.phrases import listed, table
from aria_cli.language.tokens import fold
from aria_cli.recall.hit import Hit

KIND_COSINE = 0.15  # between a kind and a text with an instance of it: "music" and "I love jazz"
IMPLIED_COSINE = 0.22  # between any other word and a text that means it
FAINT_COSINE = 0.33  # the same, where no word of the question stands in the text
SPARE_SHARE = 0.34  # of a question's words, which a passage may put in another way
_SHOWN_BY = {"name": "naming", "names": "naming", "called": "naming", "digits": "numbering", "age": "ageing"}
_SHORTEST_PART = 4  # of a compound or a longer form: "Zahnarzttermin", "allergens"


class Fit(IntEnum):
    NONE = 0
    FAINT = 1  # it has none of the question's words, but may mean them
    NEAR = 2  # it may say the rest in other words, or be about something else
    FULL = 3


def judged(situation: Situation, hits: list[Hit]) -> list[Fit]:
    """The fit of each hit. A faint one counts only if recall puts it first."""
    question = _Question(situation)
    fits = [question.fit(hit) for hit in hits]
    top = max((hit.score for hit in hits), default=0)
    return [
        Fit.NONE if its == Fit.FAINT and hit.score < top else its for hit, its in zip(hits, fits, strict=True)
    ]


def best(situation: Situation, hits: list[Hit]) -> Fit:
    question, found = _Question(situation), Fit.NONE
    for hit in hits:
        if (found := max(found, question.fit(hit))) == Fit.FULL:
            break
    return found


class _Question:
    def __init__(self, situation: Situation) -> None:
        self._store = situation.store
        self._text = text = cues.edges(situation.text)
        self._english = language_of(text) == "en"
        subject, dated, _ = taken_apart(replace(situation, text=_reworded(text)))
        # Chinese is compared character by character, as its pairs straddle words.
        words = [w for w in asked_words(subject, strictly=True) if w.weight >= 1 or len(w.text) == 1]
        self._words = [word for word in words if _terms("slight").isdisjoint(word.terms)] or (
            [] if dated else words
        )
        self._asked = {term for word in asked_words(text) for term in word.terms}
        self._aliases = queries.aliases(self._store) if self._words else []

    def fit(self, hit: Hit) -> Fit:
        held = self._held(hit)
        missing = [word for word in self._words if not self._is_in(word, hit.text, held)]
        if cues.find("favourite", self._text) and not cues.find("liking", hit.text):
            return Fit.NONE
        spare = SPARE_SHARE * len(self._words)
        if hit.kind in ("claim", "message") and self._is_about_another(hit, held, missing):
            return Fit.NONE
        if missing and not self._english and all(map(self._names_a_kind, missing)):
            return Fit.NEAR  # nothing tells whether the text gives an instance
        if any(word.text[-1].isdigit() or word.weight > 1 for word in missing):
            # It lacks a name, a number or a German noun, for which no other word can stand.
            return Fit.NEAR if len(missing) <= spare - 0.5 else Fit.NONE
        if not missing or (len(missing) <= spare and (hit.kind != "claim" or not self._english)):
            return Fit.FULL
        implied = self._implied(hit, missing)
        if implied is None:
            return Fit.NEAR if self._english or 2 * len(missing) <= len(self._words) else Fit.NONE
        unsaid = all(word in missing or word.text in _SHOWN_BY for word in self._words)
        if all(map(self._names_a_kind, missing)) and min(implied) >= KIND_COSINE:
            return Fit.FULL
        least = FAINT_COSINE if unsaid else IMPLIED_COSINE
        absent = [word for word, cosine in zip(missing, implied, strict=True) if cosine < least]
        if unsaid:
            return Fit.FAINT if len(absent) < len(missing) <= 2 else Fit.NONE
        if len(self._words) <= 2 and any(word.text in _SHOWN_BY for word in missing):
            return Fit.NONE
        # A claim is so short that half of a question is much, unless the rest has known synonyms.
        if hit.kind == "claim" and not any(map(_other_words, absent)):
            spare = len(self._words) / 2
        return Fit.NEAR if len(absent) <= spare else Fit.NONE

    def _is_in(self, word: Word, text: str, held: set[str]) -> bool:
        """A name, a number or an age is in a text that gives one: "my sister Ana"."""
        cue = _SHOWN_BY.get(word.text)
        if cue == "naming":
            named = re.findall(r"\b([a-z]+),? (?:is )?(?=[A-Z])", text)
            if not self._asked.isdisjoint(_stems(" ".join(named))):
                return True
        return bool(cues.find(cue, text)) if cue else _holds(held, word)

    def _held(self, hit: Hit) -> set[str]:
        text = hit.text if hit.kind in ("claim", "message") else f"{hit.citation}\n{hit.text}"
        held = set(keywords(text))
        for pair in self._aliases:
            names = [set(keywords(name)) for name in pair]
            if any(name and name <= held for name in names):
                held.update(*names)
        return held

    def _is_about_another(self, hit: Hit, held: set[str], missing: list[Word]) -> bool:
        """Whether it tells of the user's dog where they ask about their cat, or about themselves."""
        people = _terms("people")
        if len(self._words) > 1 and any(not people.isdisjoint(word.terms) for word in missing):
            return cues.find("first_person", hit.text) is not None  # else it may call them by name
        if any(
            not rivals.isdisjoint(word.terms) and rivals & held - self._asked
            for word in missing
            for rivals in [people, *_groups("rivals")]
        ):
            return True
        owner = cues.find("belongs_to", hit.text)
        return bool(
            owner
            and not people.isdisjoint(_stems(owner["it"]))
            and not cues.find("first_person", hit.text[owner.end() :])
            and cues.find("about_self", self._text)
            and self._asked.isdisjoint({*people, *_stems(owner["it"]), *_terms("kin")})
            and not any(word.weight > 1 and self._english for word in self._words)
        )

    def _implied(self, hit: Hit, words: list[Word]) -> list[float] | None:
        """How far the text means each word without saying it; None if the embedder cannot tell."""
        texts = [hit.text, *(word.text for word in words)]
        vectors = self._store.vectors.embed(texts) if self._english else None
        return None if vectors is None else list(vectors[1:] @ vectors[0])

    def _names_a_kind(self, word: Word) -> bool:
        """An answer gives an instance in place of the kind: "jazz" for "what music"."""
        kind = cues.find("kind_asked", self._text)
        return bool(kind and word.text in fold(kind["it"])) or not _terms("kinds").isdisjoint(word.terms)


def _reworded(text: str) -> str:
    for idiom, plain in table("answers", "en")["idioms"].items():
        text = re.sub(idiom, plain, text, flags=re.IGNORECASE)
    return text


def _holds(held: set[str], word: Word) -> bool:
    """Whether the terms hold the word, another word for it, an instance of it, or a longer form."""
    instances = _stems(table("meanings", "en")["kinds"].get(word.text.removesuffix("s"), ""))
    if not held.isdisjoint([*word.terms, *_other_words(word), *instances]):
        return True
    english, german = word.terms[0], word.terms[-1].removeprefix(GERMAN)
    return len(german) >= _SHORTEST_PART and any(
        german in term or (len(term) > _SHORTEST_PART and term[1:] in german)
        if term.startswith(GERMAN)
        else len(english) > _SHORTEST_PART and term.startswith(english)
        for term in held
    )


def _other_words(word: Word) -> list[str]:
    same = [term for group in _groups("same") if not group.isdisjoint(word.terms) for term in group]
    return [*kindred_terms(word), *same]


@cache
def _groups(name: str) -> list[frozenset[str]]:
    return [_stems(group) for group in listed("answers", name)]


@cache
def _terms(name: str) -> frozenset[str]:
    return frozenset().union(*_groups(name))


def _stems(words: str) -> frozenset[str]:
    return frozenset(
        term for word in re.findall(r"\w+", words) for asked in asked_words(word) for term in asked.terms
    )
