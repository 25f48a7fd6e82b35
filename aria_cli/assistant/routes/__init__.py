"""What each route may answer from. Nothing here calls a chat model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aria_cli.assistant import cues, fit
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import agenda, documents, history, personal, profile
from aria_cli.assistant.routes.searching import recalled
from aria_cli.assistant.routing import BUILT_IN, Decision
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.documents import library
from aria_cli.recall.filters import KINDS

# By cue, else by route.
_LOOKUPS: dict[str, Callable[[Situation], Evidence]] = {
    "count_claims": personal.count,
    "list_claims": personal.everything,
    "upcoming": agenda.agenda,
    "todo": agenda.todo,
    "questions": history.questions,
    "count_conversations": history.count,
    "forget_how": lambda situation: Evidence("general", answer=say("forget_how", situation.text)),
    "topics": history.asked_about,
    "count_documents": documents.count,
    "list_documents": documents.everything,
    "personal": personal.find,
    "history": history.find,
    "latest": documents.latest,
    "profile": profile.find,
    "documents": documents.find,
}


def look_up(situation: Situation, decision: Decision) -> Evidence:
    """What the route finds. If that is no answer and the wording fits another route too, what that finds."""
    own = situation.store.settings.routes.get(decision.route)
    instruction = own.instruction if own else ""
    if not situation.memory or decision.cue in ("small_talk", "arithmetic"):
        return Evidence("general" if decision.route in BUILT_IN else decision.route, instruction=instruction)
    first, *second = _choices(situation, decision)
    evidence = first(situation)
    for look in second if evidence.answer is None and not (evidence.hits and evidence.quoted) else []:
        if (so_far := fit.best(situation, evidence.hits)) == fit.Fit.FULL:
            break
        other = look(situation)
        if fit.best(situation, other.hits) > so_far:
            evidence = replace(other, hits=[*other.hits, *evidence.hits])
    return replace(evidence, instruction=f"{evidence.instruction} {instruction}".strip())


def _choices(situation: Situation, decision: Decision) -> list[Callable[[Situation], Evidence]]:
    if decision.cue != "count_documents" and documents.names_document(situation):
        return [documents.find]
    if decision.cue == "told":
        return [_LOOKUPS[decision.route], history.find if decision.route == "personal" else personal.find]
    if decision.route == "profile" and not situation.store.settings.profile.path:
        return [profile.find, documents.find_in_own]
    # "When does my lease end?" sounds personal, but its answer is on paper. What the user likes never is.
    if decision.cue == "personal" and not cues.find("taste", situation.text):
        return [personal.find, profile.find_related, documents.find_in_own]
    return [_LOOKUPS.get(decision.cue) or _LOOKUPS.get(decision.route) or partial(_anything, decision.route)]


def _anything(route: str, situation: Situation) -> Evidence:
    """The general route, or one of the user's own."""
    own = situation.store.settings.routes.get(route)
    threads = (
        library.ids_where(situation.store, collection=own.collection) if own and own.collection else None
    )
    kinds = (own.kinds if own else ()) or (KINDS if threads is None else ("chunk",))
    return Evidence(route, recalled(situation, situation.text, kinds=kinds, threads=threads))
