"""The general route, and the user's own routes: whatever is relevant."""

from dataclasses import replace

from aria_cli.assistant.routes import personal
from aria_cli.assistant.routes.searching import recalled
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library
from aria_cli.models.judge.labels import ABOUT_LIFE
from aria_cli.search.filters import KINDS

MAY_BE_PERSONAL = 0.08  # a request this likely to be about the user's life gets the weak matches too


def find(situation: Situation) -> Evidence:
    """What is relevant. A request may also be answered by something that the user once said."""
    hits = recalled(situation, situation.reading.question)
    reading = situation.reading
    is_personal = any(part.chance(ABOUT_LIFE) >= MAY_BE_PERSONAL for part in reading.parts)  # as keywords are
    if not (is_personal or (reading.questions and not situation.material)) or (
        situation.saved and not reading.questions
    ):
        return Evidence("general", hits)
    own = personal.find(situation)
    weak = own.weak - {hit.id for hit in hits}
    hits = list({hit.id: hit for hit in [*(own.hits if is_personal else own.quoted), *hits]}.values())
    return (
        replace(own, route="general", hits=hits, weak=weak)
        if own.answered
        else Evidence("general", hits, weak=weak)
    )


def find_on_route(situation: Situation, name: str) -> Evidence:
    """What one of the user's own routes allows."""
    route = situation.store.settings.routes[name]
    threads = library.ids_where(situation.store, collection=route.collection) if route.collection else None
    kinds = route.kinds or (KINDS if threads is None else ("chunk",))
    return Evidence(name, recalled(situation, situation.reading.question, kinds=kinds, threads=threads))
