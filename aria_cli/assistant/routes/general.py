"""The general route, and the user's own routes: whatever is relevant."""

from dataclasses import replace

from aria_cli.assistant.routes import stated
from aria_cli.assistant.routes.searching import recalled
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library
from aria_cli.models.judge.labels import ABOUT_LIFE, KINDS
from aria_cli.search import filters
from aria_cli.understanding.reading import Part


def find(situation: Situation) -> Evidence:
    """What is relevant. A request may also be answered by something that the user once said or imported."""
    reading = situation.reading
    hits = recalled(situation, reading.question)
    may_ask = reading.questions or (not situation.saved and any(map(_may_be_keywords, reading.parts)))
    if situation.material or not may_ask or not reading.judged:
        return Evidence("general", hits)
    own = stated.about_anything(situation, "general")
    answering = [hit for hit in own.relevant if own.answered]
    return replace(
        own,
        hits=list({hit.id: hit for hit in [*answering, *hits]}.values()),
        weak=frozenset(),
        instruction="",
    )


def find_on_route(situation: Situation, name: str) -> Evidence:
    """What one of the user's own routes allows."""
    route = situation.store.settings.routes[name]
    threads = library.ids_where(situation.store, collection=route.collection) if route.collection else None
    kinds = route.kinds or (filters.KINDS if threads is None else ("chunk",))
    return Evidence(name, recalled(situation, situation.reading.question, kinds=kinds, threads=threads))


def _may_be_keywords(part: Part) -> bool:
    """Whether a remark is, after that, likeliest to be a question about the user's life."""
    return part.kind == "passing" and part.likeliest([k for k in KINDS if k != "passing"]) in ABOUT_LIFE
