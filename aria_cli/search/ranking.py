"""The one retriever: candidates, their measures, their relevance and their signals."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from aria_cli.claims import queries
from aria_cli.documents import library
from aria_cli.models.embedding.embedder import Matrix
from aria_cli.models.judge import vector_heads
from aria_cli.search import candidates, measures, relevance, signals, vocabulary
from aria_cli.search.dialogue import Dialogue
from aria_cli.search.eligibility import Pool
from aria_cli.search.filters import Filters
from aria_cli.search.measures import Measures
from aria_cli.search.question import Question, of_statement, read
from aria_cli.store import keyword_rows
from aria_cli.store.items import Item
from aria_cli.store.keyword_rows import Mask
from aria_cli.store.store import Store

Screen = Callable[[Store, list[Item], Question, Filters], Pool]


@dataclass(frozen=True, slots=True)
class Ranking:
    """Each array has a value for each of `pool.items`."""

    question: Question
    pool: Pool
    measures: Measures
    eligible: Mask  # the filters admit it
    relevant: Mask  # and it bears on the question
    match: Matrix  # how well the item's own text matches, from 0 to 1
    signals: dict[str, Matrix]  # weighted

    def scores(self) -> Matrix:
        scores: Matrix = np.sum(list(self.signals.values()), axis=0)
        return scores

    def in_order(self, places: list[int]) -> list[int]:
        """The best first, and of equals the newest."""
        found, scores = self.pool.items, self.scores().round(4).tolist()
        return sorted(places, key=lambda at: (-scores[at], -found[at].time.timestamp(), -found[at].key))


def rank(
    store: Store, text: str, filters: Filters, limit: int, screen: Screen, *, asking: bool = True
) -> Ranking | None:
    """The signals of the candidates that pass the screen, and which are relevant. None if none do."""
    if not any(map(str.isalnum, text)) or keyword_rows.is_empty(store):
        return None
    question = read_question(store, text, filters, asking=asking)
    asked = measures.embed(store, question)
    with store.read():
        scale = store.vectors.scale() if asked else None
        words = vocabulary.look_up(store, question.words, mend_spelling=asking)
        vector = asked.target + asked.wordings[2:].mean(axis=0) if asked and scale else None
        found, sizes = candidates.gather(store, question, vector, words.ranked(), filters, limit)
        pool = screen(store, found, question, filters)
        if not pool.items:
            return None
        eligible = candidates.admitted(store, pool.items, filters)
        measured = measures.measure(store, question, pool, words, asked, scale)
        pinned = library.ids_where(store, pinned=True) if measured.mask("chunk").any() else []

    match = signals.match(measured, eligible)
    values = signals.of_closeness(measured)
    if asking:
        dialogue = Dialogue(measured)
        around = measured.share(dialogue.with_nearby(measured.implied))
        values |= signals.of_words(measured, around, eligible)
        values |= signals.of_answering(question, measured, dialogue, match)
        values |= signals.of_time(question, pool, measured, match, filters.as_of or store.today())
        values["alike"] = signals.alike(measured, values, eligible)
        named = values["speaker"] + values["date"]
    else:
        around, named = measured.share(measured.literal), np.zeros_like(match)
    sure, relevant = relevance.cut(question, measured, around, named, eligible, sizes)
    if asked and scale and question.intent.purpose == "advice":
        if vector_heads.apply_to(store.vectors.made_by()):
            shared = vector_heads.shared_topic(asked.wordings[1], measured.gist)
            values["area"] = shared * measured.mask("claim") * measured.trust
        relevant |= relevance.advised(measured, values.get("area", np.zeros_like(match)))
    if question.vague:
        sure = relevant = relevance.of_the_time(question, measured, values["date"], sure) & eligible
    values |= signals.of_kind(question, pool, filters, set(pinned), sure, match)
    return Ranking(question, pool, measured, eligible, relevant, match, signals.weighted(values))


def read_question(store: Store, text: str, filters: Filters, *, asking: bool = True) -> Question:
    aliases = queries.aliases(store, project=filters.project)
    if not asking:
        return of_statement(text, aliases)
    today, bounded = filters.as_of or store.today(), bool(filters.since or filters.before)
    return read(text, today, keyword_rows.speakers(store), aliases, bounded=bounded)
