"""What each route may answer from. Nothing here calls a chat model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aria_cli.assistant import cues, fit
from aria_cli.assistant.lookup import history, personal, profile, shelf
from aria_cli.assistant.lookup.searching import recalled
from aria_cli.assistant.replies import say
from aria_cli.assistant.routing import BUILT_IN, Decision
from aria_cli.assistant.situation import Grounds, Situation
from aria_cli.documents import library
from aria_cli.recall.filters import KINDS

# By cue, else by route.
_LOOKUPS: dict[str, Callable[[Situation], Grounds]] = {
    "count_claims": personal.count,
    "list_claims": personal.everything,
    "upcoming": personal.upcoming,
    "questions": history.questions,
    "count_conversations": history.count,
    "forget_how": lambda situation: Grounds("general", answer=say("forget_how", situation.text)),
    "topics": history.asked_about,
    "count_documents": shelf.count,
    "list_documents": shelf.everything,
    "personal": personal.find,
    "history": history.find,
    "latest": shelf.latest,
    "profile": profile.find,
    "documents": shelf.find,
}


def look_up(situation: Situation, decision: Decision) -> Grounds:
    """What the route finds. If that is no answer and the wording fits another route too, what that finds."""
    own = situation.store.settings.routes.get(decision.route)
    instruction = own.instruction if own else ""
    if not situation.memory or decision.cue in ("small_talk", "arithmetic"):
        return Grounds("general" if decision.route in BUILT_IN else decision.route, instruction=instruction)
    first, *second = _choices(situation, decision)
    grounds = first(situation)
    for look in second if grounds.answer is None and not (grounds.hits and grounds.quoted) else []:
        if (so_far := fit.best(situation, grounds.hits)) == fit.Fit.FULL:
            break
        other = look(situation)
        if fit.best(situation, other.hits) > so_far:
            grounds = replace(other, hits=[*other.hits, *grounds.hits])
    return replace(grounds, instruction=f"{grounds.instruction} {instruction}".strip())


def _choices(situation: Situation, decision: Decision) -> list[Callable[[Situation], Grounds]]:
    if decision.cue == "told":
        return [_LOOKUPS[decision.route], history.find if decision.route == "personal" else personal.find]
    if decision.route == "profile" and not situation.store.settings.profile.path:
        return [profile.find, shelf.find_in_own]
    # "When does my lease end?" sounds personal, but its answer is on paper. What the user likes never is.
    if decision.cue == "personal" and not cues.find("taste", situation.text):
        return [personal.find, profile.find_related, shelf.find_in_own]
    return [_LOOKUPS.get(decision.cue) or _LOOKUPS.get(decision.route) or partial(_anything, decision.route)]


def _anything(route: str, situation: Situation) -> Grounds:
    """The general route, or one of the user's own."""
    own = situation.store.settings.routes.get(route)
    threads = (
        library.ids_where(situation.store, collection=own.collection) if own and own.collection else None
    )
    kinds = (own.kinds if own else ()) or (KINDS if threads is None else ("chunk",))
    return Grounds(route, recalled(situation, situation.text, kinds=kinds, threads=threads))
