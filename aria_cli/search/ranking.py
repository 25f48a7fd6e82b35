"""Puts the steps together: candidates, measures, relevance and signals."""

from dataclasses import dataclass

import numpy as np

from aria_cli.claims import queries
from aria_cli.documents import library
from aria_cli.models.embedding.embedder import Matrix
from aria_cli.models.judge import vector_heads
from aria_cli.search import candidates, measures, relevance, signals, vocabulary
from aria_cli.search.dialogue import Dialogue
from aria_cli.search.eligibility import Standing, settle
from aria_cli.search.filters import Filters
from aria_cli.search.question import Question, read
from aria_cli.store import keyword_rows
from aria_cli.store.keyword_rows import Mask
from aria_cli.store.store import Store


@dataclass(frozen=True, slots=True)
class Ranking:
    """Each array has a value for each of `standing.items`."""

    standing: Standing
    relevant: Mask
    match: Matrix  # how well the item's own text matches, from 0 to 1
    signals: dict[str, Matrix]  # weighted


def rank(store: Store, query: str, filters: Filters, limit: int) -> Ranking | None:
    """Every candidate's signals, and whether it is relevant. None when there are no candidates."""
    if not any(map(str.isalnum, query)) or keyword_rows.is_empty(store):
        return None
    question = _read(store, query, filters)
    asked = measures.embed(store, question)
    with store.read():
        scale = store.vectors.scale() if asked else None
        words = vocabulary.look_up(store, question.words, mend_spelling=True)
        vector = None
        if asked and scale and (scale.multilingual or measures.TRUST[question.language]):
            vector = asked.wordings[2:].mean(axis=0)
        seeds, sizes = candidates.seeds(store, question, vector, words.ranked(), filters, limit)
        standing = settle(store, candidates.with_surroundings(store, seeds, filters), question, filters)
        if not standing.items:
            return None
        measured = measures.measure(store, question, standing, words, asked, scale)
        pinned = library.ids_where(store, pinned=True) if measured.mask("chunk").any() else []

    eligible = np.array([filters.admits(item) for item in standing.items])
    dialogue = Dialogue(measured)
    around = measured.share(dialogue.with_nearby(measured.implied))
    match, values = signals.of_text(question, measured, dialogue, around, eligible)
    values |= signals.of_time(question, standing, measured, filters.as_of or store.today())
    values["alike"] = signals.alike(measured, values, eligible)
    named = values["speaker"] + values["date"]
    sure, relevant = relevance.judge(question, measured, around, named, eligible, sizes)
    if asked and scale and "advice" in question.cues and vector_heads.apply_to(store.vectors.made_by()):
        shared = vector_heads.shared_topic(asked.wordings[1], measured.gist)
        values["area"] = shared * measured.mask("claim") * measured.trust
    if asked and scale and "advice" in question.cues:
        relevant |= relevance.advised(measured, values.get("area", np.zeros_like(match)))
    if question.vague:
        sure = relevant = relevance.of_the_time(question, measured, values["date"], sure) & eligible
    values |= signals.of_standing(question, standing, filters, set(pinned), sure, match)
    weighted = {name: signals.WEIGHTS[name] * values[name] for name in values}
    _pass_to_successors(standing, eligible, relevant, weighted)
    return Ranking(standing, relevant, match, weighted)


def _pass_to_successors(
    standing: Standing, eligible: Mask, relevant: Mask, weighted: dict[str, Matrix]
) -> None:
    """What replaced a claim takes its place, though "sold it" may share no word with the question."""
    places = {item.key: at for at, item in enumerate(standing.items)}
    scores = np.sum([row for name, row in weighted.items() if name != "outdated"], axis=0)
    gains = weighted["successor"] = np.zeros_like(scores)
    for old, new in ((places[old], places[new]) for old, new in standing.successors.items()):
        if relevant[old] and eligible[new]:
            relevant[new], gains[new] = True, max(gains[new], scores[old] - scores[new])
        relevant[old] = False


def _read(store: Store, query: str, filters: Filters) -> Question:
    today = filters.as_of or store.today()
    aliases = queries.aliases(store, project=filters.project)
    return read(
        query, today, keyword_rows.speakers(store), aliases, bounded=bool(filters.since or filters.before)
    )
