"""What each route may answer from. Nothing here calls a chat model."""

from collections.abc import Callable
from dataclasses import replace

from aria_cli.assistant.deciding.commands import Decision
from aria_cli.assistant.deciding.routing import BUILT_IN
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import (
    agenda,
    documents,
    general,
    history,
    mail,
    memories,
    period,
    profile,
    stated,
    tables,
    worked,
)
from aria_cli.assistant.routes.focus import focus_of
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library

LookUp = Callable[[Situation], Evidence | None]

_QUOTABLE = ("when", "yesno")  # operations that one passage can settle


def _worked_out(situation: Situation) -> Evidence | None:
    """It rests on the user's own words, so it gives way where their mail or notes have the leading answer."""
    evidence = worked.find(situation)
    may_give_way = evidence and (evidence.declines or situation.reading.operation in _QUOTABLE)
    if may_give_way and library.has_any(situation.store, catalogue=False):
        quoted = stated.about_the_user(situation)
        if quoted.answered and quoted.quoted[0].kind == "chunk":
            return quoted
    return evidence


# Each of these answers a question of its own form, whatever the route, and gives None for any other.
_BY_FORM: list[LookUp] = [tables.find, mail.find, documents.find_named, history.replied, _worked_out]
# By the judge's label, else by route: where to look, until one place has the answer.
_PLACES: dict[str, list[LookUp]] = {
    "memory-count": [memories.count],
    "memory-list": [memories.everything, stated.about_the_user],
    "ask-agenda": [agenda.agenda],
    "ask-todo": [agenda.todo],
    "ask-period": [period.find, history.find],
    "history-questions": [history.questions],
    "history-count": [history.count],
    "history-topics": [history.asked_about],
    "documents-count": [documents.count],
    "documents-list": [documents.everything],
    "forget_how": [lambda situation: Evidence("general", answer=say("forget_how", situation.text))],
    "personal": [stated.about_the_user, profile.find_related],
    "history": [history.find, stated.about_the_user],
    "latest": [documents.latest],
    "profile": [profile.find, stated.about_the_user],
    "documents": [stated.about_anything],
    "general": [general.find],
}


def look_up(situation: Situation, decision: Decision) -> Evidence:
    """What the route finds. If that is no answer, what the next place that fits the wording finds."""
    own = situation.store.settings.routes.get(decision.route)
    instruction = own.instruction if own else ""
    if not situation.memory or decision.reason in ("talk", "arithmetic"):
        return Evidence("general" if decision.route in BUILT_IN else decision.route, instruction=instruction)
    evidence = _by_form(situation, decision) or _first_answer(situation, decision)
    return replace(evidence, instruction=f"{evidence.instruction} {instruction}".strip())


def _by_form(situation: Situation, decision: Decision) -> Evidence | None:
    if not situation.reading.questions:
        return None
    looks = _BY_FORM if decision.route in BUILT_IN and not situation.material else [documents.find_named]
    return next(filter(None, (look(situation) for look in looks)), None)


def _first_answer(situation: Situation, decision: Decision) -> Evidence:
    """Where no place answers, the first that shows something, with what a model may use from them all."""
    found: list[Evidence] = []
    for look in _places(situation, decision):
        if evidence := look(situation):
            if evidence.answered:
                return evidence
            found.append(evidence)
    shown = max(found, key=lambda one: (bool(one.quoted), one.declines))
    hits = {hit.id: hit for one in found for hit in one.hits}
    return replace(shown, hits=list(hits.values()), weak=frozenset().union(*(one.weak for one in found)))


def _places(situation: Situation, decision: Decision) -> list[LookUp]:
    if decision.route not in BUILT_IN:
        return [lambda situation: general.find_on_route(situation, decision.route)]
    asked = situation.reading.questions[-1:]
    if situation.material and any(2 * part.chance([part.kind]) < 1 for part in asked):
        return _PLACES["general"]  # in doubt, a question is about what came with it
    places = _PLACES.get(decision.reason) or _PLACES[decision.route]
    if decision.reason.startswith("documents-") and not library.has_any(situation.store):
        return [stated.about_the_user, *places]
    if (
        decision.reason == "ask-agenda"
        and situation.reading.operation == "when"
        and focus_of(situation).subject
    ):
        return [stated.about_the_user, *places]  # it asks after one entry, which may be far off
    return places
