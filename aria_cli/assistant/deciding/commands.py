"""Recognises requests to remember, forget or undo. It takes rules, because it must be exact."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from aria_cli.assistant import cues
from aria_cli.assistant.deciding.clauses import main_clause
from aria_cli.config.settings import RouteSettings
from aria_cli.language.literal import literal_pattern
from aria_cli.language.sentences import sentence_spans
from aria_cli.language.speech import looks_like_question
from aria_cli.language.task_orders import tasks_in

COMMANDS = ("remember", "forget")
_UNDO_CHARS = 100


@dataclass(frozen=True, slots=True)
class Decision:
    route: str
    reason: str  # the rule or the judge's label that decided
    subject: str = ""  # what to save, forget or calculate
    rest: str = ""  # a request that follows a request to save


def own_command_in(text: str, routes: Mapping[str, RouteSettings]) -> Decision | None:
    """The request that the message is by one of the user's own phrases, which must start it."""
    for name in COMMANDS:
        found = name in routes and literal_pattern(routes[name].phrases).match(cues.edges(text))
        if found and (subject := _tidied(text[found.end() :])):
            return Decision(name, "phrase", subject)
    return None


def asks_to_forget_more(text: str) -> bool:
    """Whether it asks to forget everything, or to forget something after a request to save."""
    return bool(cues.find("forget_all", text) or _request_to_forget(text))


def command_in(text: str) -> Decision | None:
    """The request to remember, forget or undo that the message is, if it is one."""
    if len(text) <= _UNDO_CHARS and cues.find("undo", text):
        return Decision("undo", "undo")
    if decision := _request_to_forget(text):
        return decision
    if cues.find("remember_last", text):
        return Decision("remember", "remember_last")
    spans = sentence_spans(text[: 2 * cues.EDGE_CHARS])
    # A later sentence counts too, unless it could be part of something pasted or quoted.
    plain = len(text) <= 2 * cues.EDGE_CHARS and not looks_like_question(text[: spans[0][1]] if spans else "")
    for start, _ in spans[:3] if plain else spans[:1]:
        if re.search(r'[\n"“„「:：]', text[:start]):
            break
        if decision := _request_to_save(text[start:]):
            return decision
    return Decision("remember", "remind", text) if tasks_in(text) else None


def _request_to_forget(text: str) -> Decision | None:
    if len(text) <= 2 * cues.EDGE_CHARS and (found := cues.find("forget", text)):
        return Decision("forget", "forget", _tidied(text[slice(*found.span("it"))].rstrip(".!。！")))
    return None


def _request_to_save(text: str) -> Decision | None:
    spans = sentence_spans(text) if len(text) <= 2 * cues.EDGE_CHARS else []
    later = {start: text[start:stop] for start, stop in spans[1:]}
    ends = [
        at
        for at, said in later.items()
        if cues.find("next_request", said) and not cues.find("keep_that", said)
    ]
    ends += [found.start() for found in [spans and cues.find("and_forget", text)] if found]
    end = min(ends, default=len(text))
    request = text[:end].rstrip()
    for cue in ("remind", "remember"):
        if found := cues.find(cue, request):
            start, stop = found.span("it")
            if len(request) > 2 * cues.EDGE_CHARS:  # the cue saw only its edges
                stop += len(request) - len(found.string)
            if subject := _tidied(request[start:stop]):
                subject = main_clause(subject) if request[:start].endswith(("dass ", "daß ")) else subject
                return Decision("remember", cue, subject, text[end:].strip())
    return None


def _tidied(subject: str) -> str:
    return re.sub(r",? (?:please|bitte)$", "", subject.strip().rstrip("?？").removesuffix("吗")).strip(" ,:")
