"""Which items hold each of a question's words, and how much each word tells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from aria_cli.language.keywords import GERMAN, Word, keywords, kindred_terms, stems_of
from aria_cli.language.spelling import corrections
from aria_cli.language.tokens import fold
from aria_cli.models.embedding.embedder import Matrix
from aria_cli.store import items, keyword_rows
from aria_cli.store.keyword_rows import Keys, Mask
from aria_cli.store.store import Store

KIN_LETTERS = 5  # a shorter stem starts too many unrelated words
KIN_MATCH = 0.6  # "Zahnarzt" in "Zahnarzttermin", "allerg" in "allergens"
_PART_LETTERS = 4
MOST_MISSPELT = 3  # a question with more words that no item holds is about something else
MISSPELT_LETTERS = range(5, 25)
BACKGROUND_ITEMS = 20  # keeps every word of a tiny store rare


@dataclass(frozen=True, slots=True)
class Vocabulary:
    exact: list[Keys]
    kin: list[Keys]  # items with a longer or shorter form of the word, or one used in its place
    rarity: Matrix
    size: int

    def matches(self, keys: Keys) -> Matrix:
        """For each word and key, 1 if the item holds the word, less for a kindred form, else 0."""
        rows = [
            np.maximum(among(keys, exact), KIN_MATCH * among(keys, kin))
            for exact, kin in zip(self.exact, self.kin, strict=True)
        ]
        return np.array(rows, dtype=np.float32).reshape(len(rows), len(keys))

    def ranked(self) -> Keys:
        """Every item that holds a word: those with the most and rarest first, then the newest."""
        lists = self.exact + self.kin
        if not lists:
            return np.zeros(0, dtype=np.int64)
        keys, at = np.unique(np.concatenate(lists), return_inverse=True)
        worth = np.repeat(np.concatenate([self.rarity, KIN_MATCH * self.rarity]), [len(one) for one in lists])
        ranked: Keys = keys[np.argsort(np.bincount(at, worth), kind="stable")[::-1]]
        return ranked


def look_up(store: Store, words: tuple[Word, ...], *, mend_spelling: bool = False) -> Vocabulary:
    size = keyword_rows.size(store)
    exact = [_holding(store, word) for word in words]
    related = [_kindred(store, word) for word in words]
    missing = [
        at for at in range(len(words)) if mend_spelling and not len(exact[at]) and not len(related[at])
    ]
    for at in missing if len(missing) <= MOST_MISSPELT else ():
        related[at] = _respelt(store, words[at])
    kin = [keys[~among(keys, own)] for keys, own in zip(related, exact, strict=True)]
    holders = np.array([len(one) + KIN_MATCH * len(other) for one, other in zip(exact, kin, strict=True)])
    rarity = np.log((size + BACKGROUND_ITEMS) / (holders.clip(1, max(size, 1)) + 0.5))
    return Vocabulary(exact, kin, (rarity * [word.weight for word in words]).astype(np.float32), size)


def spelt_alike(store: Store, words: list[Word]) -> list[str]:
    """A few texts with what each word that no item holds may have been meant to be."""
    missing = [word for word in words if not len(_holding(store, word))]
    keys = [key for word in missing[:MOST_MISSPELT] for key in _respelt(store, word)[-3:].tolist()]
    return [item.text for item in items.by_keys(store, keys).values()]


def held_by(words: tuple[Word, ...], texts: Sequence[str]) -> Matrix:
    """As `matches`, for texts that are not in the index."""
    indexed = [set(keywords(text)) for text in texts]

    def match(word: Word, kindred: list[str], terms: set[str]) -> float:
        if not terms.isdisjoint(word.terms) or any(
            name and all(not terms.isdisjoint(one) for one in name) for name in word.aliases
        ):
            return 1
        stems = tuple(_long_stems(word))
        return KIN_MATCH * (not terms.isdisjoint(kindred) or any(term.startswith(stems) for term in terms))

    kin = [_kindred_terms(word) for word in words]
    rows = [[match(word, own, terms) for terms in indexed] for word, own in zip(words, kin, strict=True)]
    return np.array(rows, dtype=np.float32).reshape(len(words), len(texts))


def within_compounds(words: tuple[Word, ...], texts: list[str]) -> Matrix:
    """As `matches`, for a German word inside a longer one: "Konto" in "Girokonto". The index cannot tell."""
    folded = [fold(text) for text in texts]
    stems = [word.terms[-1].removeprefix(GERMAN) for word in words]
    rows = [[len(stem) >= _PART_LETTERS and stem in text for text in folded] for stem in stems]
    return KIN_MATCH * np.array(rows, dtype=np.float32).reshape(len(words), len(texts))


def among(keys: Keys, rising: Keys) -> Mask:
    """Which of the keys are in a sorted array. `np.isin` would sort again, and import much more of numpy."""
    found: Mask = np.searchsorted(rising, keys, "right") > np.searchsorted(rising, keys)
    return found


def _holding(store: Store, word: Word) -> Keys:
    keys = keyword_rows.holding(store, word.terms)
    for name in filter(None, word.aliases):
        whole_name = reduce(np.intersect1d, (keyword_rows.holding(store, terms) for terms in name))
        keys = np.union1d(keys, whole_name)
    return keys


def _kindred(store: Store, word: Word) -> Keys:
    return keyword_rows.holding(store, _kindred_terms(word), prefixes=_long_stems(word))


def _long_stems(word: Word) -> list[str]:
    return [
        term
        for term in word.terms
        if len(bare := term.removeprefix(GERMAN)) >= KIN_LETTERS and bare.isalpha()
    ]


def _kindred_terms(word: Word) -> list[str]:
    stems = _long_stems(word)
    shorter = [
        stem[:end] for stem in stems for end in range(KIN_LETTERS + stem.startswith(GERMAN), len(stem))
    ]
    # German puts the head of a compound last: a "Zahnarzttermin" is a "Termin".
    heads = [
        GERMAN + s[at:] for s in stems if s.startswith(GERMAN) for at in range(4, len(s) - KIN_LETTERS + 1)
    ]
    return shorter + heads + kindred_terms(word)


def _respelt(store: Store, word: Word) -> Keys:
    """The items that hold a word one typo away, unless this is a word in its own right."""
    text = word.text
    misspelt = (
        len(text) in MISSPELT_LETTERS
        and text.isascii()
        and text.isalpha()
        and not store.vectors.is_word(text)
    )
    return keyword_rows.holding(store, stems_of(corrections(text)) if misspelt else ())
