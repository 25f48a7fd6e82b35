"""What each route may answer from. Nothing here calls a chat model."""

from collections.abc import Callable
from dataclasses import replace

from aria_cli.assistant import cues
from aria_cli.assistant.deciding.commands import Decision
from aria_cli.assistant.deciding.routing import BUILT_IN
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import (
    agenda,
    documents,
    general,
    history,
    memories,
    period,
    personal,
    profile,
    worked,
)
from aria_cli.assistant.routes.verifying import verified
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library

LookUp = Callable[[Situation], Evidence]

_PERSONAL: list[LookUp] = [personal.find, personal.find_pinned]
# "When does my lease end?" sounds personal, but its answer is on paper. What the user likes never is.
_ON_PAPER: list[LookUp] = [profile.find_related, documents.find_in_own]
# By the judge's label, else by route: where to look, until one place has the answer.
_PLACES: dict[str, list[LookUp]] = {
    "memory-count": [memories.count],
    "memory-list": [memories.everything, personal.find],
    "ask-agenda": [agenda.agenda],
    "ask-todo": [agenda.todo],
    "ask-period": [period.find, history.find],
    "history-questions": [history.questions],
    "history-count": [history.count],
    "history-topics": [history.asked_about],
    "documents-count": [documents.count],
    "documents-list": [documents.everything],
    "forget_how": [lambda situation: Evidence("general", answer=say("forget_how", situation.text))],
    "personal": [*_PERSONAL, *_ON_PAPER],
    "history": [history.find, personal.find],
    "latest": [documents.latest],
    "profile": [profile.find, personal.find, documents.find_in_own],
    "documents": [documents.find, personal.find],
    "general": [general.find],
}


def look_up(situation: Situation, decision: Decision) -> Evidence:
    """What the route finds. If that is no answer, what the next place that fits the wording finds."""
    own = situation.store.settings.routes.get(decision.route)
    instruction = own.instruction if own else ""
    if not situation.memory or decision.reason in ("talk", "arithmetic"):
        return Evidence("general" if decision.route in BUILT_IN else decision.route, instruction=instruction)
    if decision.route in BUILT_IN and not situation.material and (worked_out := worked.find(situation)):
        return worked_out
    first, *others = _places(situation, decision)
    evidence = verified(situation, first(situation)) if others else first(situation)
    for look in others:
        if evidence.answered:
            break
        other = verified(situation, look(situation))
        if other.answered or (other.quoted and not evidence.quoted):
            # A model is also given what came close in the first place, unless that has answered.
            evidence = replace(
                other,
                weak=other.weak | evidence.weak,
                hits=list({hit.id: hit for hit in [*other.hits, *evidence.hits]}.values()),
            )
        elif look in _ON_PAPER:
            evidence = replace(evidence, hits=[*evidence.hits, *other.hits])
    return replace(evidence, instruction=f"{evidence.instruction} {instruction}".strip())


def _places(situation: Situation, decision: Decision) -> list[LookUp]:
    if (
        decision.reason != "documents-count"
        and situation.reading.questions
        and documents.names_document(situation)
    ):
        return [documents.find]
    if decision.route not in BUILT_IN:
        return [lambda situation: general.find_on_route(situation, decision.route)]
    places = _PLACES.get(decision.reason) or _PLACES[decision.route]
    if decision.reason.startswith("documents") and not library.listed(situation.store, limit=1):
        places = [personal.find, *places]
    return [look for look in places if look not in _ON_PAPER or not cues.find("taste", situation.text)]
