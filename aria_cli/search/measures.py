"""Measures each candidate against the question, on scales that do not depend on the other candidates."""

from dataclasses import dataclass

import numpy as np

from aria_cli.language.keywords import GERMAN, keywords
from aria_cli.language.phrases import LANGUAGES
from aria_cli.language.sentences import sentences
from aria_cli.language.speech import looks_like_question
from aria_cli.models.embedding.embedder import Matrix, cosines, unit
from aria_cli.models.embedding.scale import Scale
from aria_cli.models.judge import vector_heads
from aria_cli.search.eligibility import Pool
from aria_cli.search.question import Question
from aria_cli.search.vocabulary import BACKGROUND_ITEMS, Vocabulary, within_compounds
from aria_cli.store import keyword_rows, vector_rows
from aria_cli.store.items import Item
from aria_cli.store.keyword_rows import Mask
from aria_cli.store.store import Store

# How far an English model's cosines can be believed.
TRUST = {"en": 1.0, "de": 0.35, "latin": 0.35, "zh": 0.0, "other": 0.0}
# A word counts as partly matched when its cosine with a passage lies in this range: "pet" and "my two dogs".
IMPLIED = (0.15, 0.5)
WINDOW_TERMS = 12
SALIENCE = 0.5
BARE_CHARS = 60
FOREIGN_NOISE = 0.3  # what an English embedder adds to the cosine of any two texts in another language
PROJECTED_GAIN = 1.25  # a question projected into answer space has lost that noise, and has smaller cosines
WORDS_WEIGHT = 0.35  # of the share of the question's words that an item holds, beside its cosine


@dataclass(frozen=True, slots=True)
class QuestionVectors:
    """The question's vectors: one for each wording, and one for each word."""

    wordings: Matrix  # as asked, its subject, as a speaker would put it, with aliases
    words: Matrix  # none for a statement
    target: Matrix  # where what is looked for should lie
    projected: bool  # whether the target was projected into answer space


@dataclass(frozen=True, slots=True)
class Measures:
    """Each array has a column for each item; those about words have a row for each word."""

    items: list[Item]
    trust: Matrix  # how far the cosines apply, 0 where there are none
    cosine: Matrix  # of the best passage, on the common scale
    gist: Matrix  # the item's mean vector, a row each
    weights: Matrix  # each word's share of the question
    literal: Matrix  # how well the item holds the word
    implied: Matrix  # the same, or how well a passage means it
    together: Matrix  # the share of the question that stands within a few words
    rare_words: Matrix  # the matched words, each counted by how close it is to being unique
    bare_question: Mask  # a message that only asks something
    target_cosine: Matrix  # of the best passage with `QuestionVectors.target`, on the common scale
    shared_words: Matrix  # the share of the question's words that it holds, by their rarity alone
    closeness: Matrix  # those two in one

    def share(self, matches: Matrix) -> Matrix:
        """How much of the question the matched words make up."""
        share: Matrix = (self.weights * matches).sum(axis=0)
        return share

    def mask(self, *kinds: str) -> Mask:
        return np.array([item.kind in kinds for item in self.items], dtype=bool)


def embed(store: Store, question: Question) -> QuestionVectors | None:
    """The question's vectors, or None when the model is absent."""
    wordings = [question.text, question.subject, question.spoken, question.aliased]
    texts = [text or question.text for text in wordings]
    if question.asking:
        texts += [word.text for word in question.words]
    distinct = list(dict.fromkeys(texts))
    rows = store.vectors.embed_questions(distinct)
    if rows is None:
        return None
    rows = rows[[distinct.index(text) for text in texts]]
    target = unit(
        rows[[2 if question.speakers else 0, 3 if question.aliased != question.subject else 0]].sum(axis=0)
    )
    projected = (
        question.asking and question.language in LANGUAGES and vector_heads.apply_to(store.vectors.made_by())
    )
    if projected:
        target = vector_heads.towards_answer(target)
    return QuestionVectors(rows[: len(wordings)], rows[len(wordings) :], target, projected)


def measure(
    store: Store,
    question: Question,
    pool: Pool,
    vocabulary: Vocabulary,
    asked: QuestionVectors | None,
    scale: Scale | None,
) -> Measures:
    found = pool.items
    keys = np.array([item.key for item in found], dtype=np.int64)
    terms = keyword_rows.terms_of(store, keys.tolist())
    literal = vocabulary.matches(keys)
    for at, item in enumerate(found):
        if item.key in pool.shortened:
            left = keywords(item.text)
            terms[item.key] = " ".join(left)
            literal[:, at] *= [not set(left).isdisjoint(word.terms) for word in question.words]

    # Among a named speaker's messages the name is no word to look for, and no date is in what was said on it.
    theirs = {item.thread for item in found if item.kind == "message" and item.label in question.speakers}
    spoken = np.array([item.thread in theirs for item in found], dtype=bool)
    written = np.array([item.kind in ("chunk", "guide") for item in found], dtype=bool)
    weights = np.repeat(vocabulary.rarity[:, None], len(found), axis=1)
    for row, word in enumerate(question.words):
        if word.text in question.date_words:
            weights[row] *= written | (literal[row] > 0)
        elif word.text in question.name_words and len(question.words) > len(question.name_words):
            weights[row] *= ~spoken

    trust, cosine, target_cosine = np.zeros((3, len(found)), dtype=np.float32)
    gist, implied = np.zeros((len(found), 1), dtype=np.float32), literal
    if asked and scale:
        # The vectors of a shortened text still hold what was cut from it.
        rows = vector_rows.load(store, set(keys.tolist()) - pool.shortened)
        trust = np.array(
            [(item.key in rows) * _trust(scale, question, terms.get(item.key, "")) for item in found],
            dtype=np.float32,
        )
        blank = np.zeros_like(asked.wordings[:1])
        passages = [rows.get(item.key, blank) for item in found]
        starts = np.cumsum([0, *map(len, passages)])[:-1]
        stacked = np.concatenate(passages)
        gist = unit(np.add.reduceat(stacked, starts))
        each = cosines(np.concatenate([asked.wordings, asked.target[None], asked.words]), stacked)
        best = scale.common(np.maximum.reduceat(each, starts, axis=1))
        cosine = np.where(spoken, best[2], np.maximum(np.where(written, best[0], best[1]), best[3]))
        target_cosine = best[4] * [item.key in rows for item in found]
        if question.asking:
            low, high = IMPLIED
            implied = np.maximum(literal, trust**2 * ((best[5:] - low) / (high - low)).clip(0, 1))
        if question.asking and (scale.multilingual or question.language == "en"):
            # A word that is far from the question as a whole is not what it is about.
            weights *= scale.common(asked.words @ asked.wordings[2]).clip(0.05, 1)[:, None] ** SALIENCE
    weights /= weights.sum(axis=0).clip(min=1e-9)
    together = _together(question, [terms.get(item.key, "") for item in found], weights, literal)
    rare_words = vocabulary.rarity @ (literal * (weights > 0)) / np.log(vocabulary.size + BACKGROUND_ITEMS)
    bare = np.array([_is_bare_question(item) for item in found])
    shared = _shared_words(question, vocabulary, found, literal)
    closeness = closeness_of(question, asked, scale, target_cosine, shared)
    return Measures(
        found, trust, cosine, gist, weights, literal, implied, together, rare_words, bare,
        target_cosine, shared, closeness,
    )  # fmt: skip


def closeness_of(
    question: Question,
    asked: QuestionVectors | None,
    scale: Scale | None,
    target_cosine: Matrix,
    shared: Matrix,
) -> Matrix:
    """Meaning and words in one measure."""
    understood = 0.0 if scale is None else 1.0 if scale.multilingual else TRUST[question.language]
    if asked and asked.projected:
        meaning = PROJECTED_GAIN * target_cosine
    else:
        meaning = target_cosine - (1 - understood) * FOREIGN_NOISE * (target_cosine > 0)
    # Where the embedder does not know the language, the words count for more.
    closeness: Matrix = meaning + WORDS_WEIGHT * (2 - understood) * shared
    return closeness


def _shared_words(question: Question, vocabulary: Vocabulary, found: list[Item], literal: Matrix) -> Matrix:
    if question.language == "de":
        literal = np.maximum(literal, within_compounds(question.words, [item.text for item in found]))
    shared: Matrix = vocabulary.rarity @ literal / max(float(vocabulary.rarity.sum()), 1e-9)
    return shared


def _is_bare_question(item: Item) -> bool:
    if item.kind != "message" or len(item.text) >= BARE_CHARS:
        return False
    return looks_like_question(item.text) and len(sentences(item.text)) == 1


def _trust(scale: Scale, question: Question, terms: str) -> float:
    if scale.multilingual:
        return 1.0
    sample = terms[:200]
    mostly_other = not sample.isascii() and 3 * sum(letter > "\u036f" for letter in sample) > len(sample)
    language = "other" if mostly_other else "de" if sample.startswith(GERMAN) else "en"
    return min(TRUST[question.language], TRUST[language])


def _together(question: Question, terms: list[str], weights: Matrix, literal: Matrix) -> Matrix:
    """For each item, the largest share of the question that one stretch of its text holds."""
    rows = {term: row for row, word in enumerate(question.words) for term in word.terms}
    together: Matrix = (weights * literal).max(axis=0, initial=0)
    window = WINDOW_TERMS * (4 if question.language in ("zh", "other") else 1)
    for at in np.flatnonzero((literal == 1).sum(axis=0) > 1):
        worth = weights[:, at].tolist()
        last: dict[int, int] = {}
        for place, term in enumerate(terms[at][:20_000].split()):
            if term in rows:
                last[rows[term]] = place
                near = sum(worth[row] for row, seen in last.items() if place - seen < window)
                together[at] = max(together[at], near)
    return together
