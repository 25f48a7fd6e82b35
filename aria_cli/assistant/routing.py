"""Gives each message a route, by rules and embeddings, with no call to a chat model."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from aria_cli.assistant import cues
from aria_cli.assistant.asked import taken_apart
from aria_cli.assistant.clauses import main_clause
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.tools import calculator
from aria_cli.language.guessing import table_language
from aria_cli.language.phrases import LANGUAGES, table
from aria_cli.language.repeats import literal_pattern
from aria_cli.language.sentences import sentence_spans
from aria_cli.store.store import Store

if TYPE_CHECKING:
    from aria_cli.models.embedding.embedder import Matrix

# The cues that are tried on a question, in order, each with the route it leads to.
RULES = (
    ("count_conversations", "history"),
    ("topics", "history"),
    ("questions", "history"),
    ("count_claims", "personal"),
    ("list_claims", "personal"),
    ("count_documents", "documents"),
    ("list_documents", "documents"),
    ("upcoming", "personal"),
    ("profile", "profile"),
    ("told", "history"),
    ("history", "history"),
    ("latest", "latest"),
    ("documents", "documents"),
    ("career", "profile"),
    ("looking_back", "history"),
    ("newness", "latest"),
    ("personal", "personal"),
)
# Single words, which decide only where the message is about nothing else.
HINTS = ("looking_back", "newness")
COMMANDS = ("remember", "forget")
BUILT_IN = (*COMMANDS, "personal", "history", "latest", "profile", "documents", "general")
# How close a message must be to an example. A user's examples stand for a subject, not for one question.
CLOSE_TO_BUILT_IN = 0.7
CLOSE_TO_USERS = 0.6


@dataclass(frozen=True, slots=True)
class Decision:
    route: str
    cue: str  # which rule decided
    subject: str = ""  # what to save, forget or calculate
    rest: str = ""  # a request that follows a request to save


class Router:
    """Keeps the examples' vectors from one message to the next."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def decide(self, text: str) -> Decision:
        return command_in(text) or self.question(text)

    def question(self, text: str) -> Decision:
        """The route of a message that is no request to remember or forget."""
        return self._by_phrase(text) or self._by_rule(text) or self._by_example(text)

    def _by_phrase(self, text: str) -> Decision | None:
        for name, route in self._store.settings.routes.items():
            phrases = [phrase for phrase in route.phrases if phrase.strip()]
            found = literal_pattern(phrases).search(cues.edges(text)) if phrases else None
            if found and name not in COMMANDS:
                return Decision(name, "phrase")
            if found and found.start() == 0 and (subject := _tidied(text[found.end() :])):
                return Decision(name, "phrase", subject)
        return None

    def _by_rule(self, text: str) -> Decision | None:
        if cues.find("small_talk", text):
            return Decision("general", "small_talk")
        if cues.find("forget_all", text) or _request_to_forget(text):  # as after a request to save
            return Decision("general", "forget_how")
        greeting, comma, rest = text.partition(", ")
        bare = rest if comma and cues.find("small_talk", greeting) else text
        if expression := calculator.sum_in(bare, table_language(text)):
            return Decision("general", "arithmetic", expression)
        seen = cues.edges(text)
        spans = sentence_spans(seen)
        requests = [seen[start:stop] for start, stop in spans if cues.is_request(seen[start:stop])]
        # A few words ask too ("my last questions"), and so does a short line that is no statement.
        most_words = 4 if cues.find("statement", seen) else 14
        if not requests and (len(seen.split()) > most_words or len(spans) > 1):
            return None
        for cue, route in RULES:
            if not any(cues.find(cue, question) for question in requests or [seen]):
                continue
            if cue == "personal":
                return self._users_instead(text) if requests else None
            if cue in (*HINTS, "told"):
                asked = taken_apart(
                    Situation(self._store, " ".join(requests) or seen), *["padding"] * (cue in HINTS)
                )
                if cue in HINTS and asked.subject:
                    continue
                # What the user said about something may be a claim; what they said on some day is history.
                if asked.subject and not asked.since:
                    return Decision("personal", cue)
            if cue != "career" or self._store.settings.profile.path:
                return Decision(route, cue)
        return None

    def _users_instead(self, text: str) -> Decision:
        """Nearly any question can say "I" or "my", so that cue yields to the user's own routes."""
        if any(route.examples for route in self._store.settings.routes.values()):
            decision = self._by_example(text)
            if decision.route not in BUILT_IN:
                return decision
        return Decision("personal", "personal")

    def _by_example(self, text: str) -> Decision:
        routes = [route for route, _ in self._examples]
        own = self._store.settings.routes
        asks = cues.asks(text)
        vector = self._store.vectors.embed([cues.edges(text)]) if asks or own else None
        if vector is not None and self._vectors is not None:
            cosine, route = max(zip((self._vectors @ vector[0]).tolist(), routes, strict=True))
            if cosine >= CLOSE_TO_USERS if route in own else asks and cosine >= CLOSE_TO_BUILT_IN:
                return Decision(route, "example")
        return Decision("general", "none")

    @cached_property
    def _examples(self) -> list[tuple[str, str]]:
        listed = [pair for each in LANGUAGES for pair in table("routes", each).get("examples", {}).items()]
        listed += [(name, route.examples) for name, route in self._store.settings.routes.items()]
        # Nothing is saved or erased for merely resembling a request to.
        return [(name, text) for name, texts in listed for text in texts if name not in COMMANDS]

    @cached_property
    def _vectors(self) -> "Matrix | None":
        return self._store.vectors.embed([text for _, text in self._examples])


def command_in(text: str) -> Decision | None:
    """The request to remember or forget that the message is, if it is one."""
    if decision := _request_to_forget(text):
        return decision
    if cues.find("remember_last", text):
        return Decision("remember", "remember_last")
    spans = sentence_spans(text[: 2 * cues.EDGE_CHARS])
    # A later sentence counts too, unless it could be part of something pasted or quoted.
    plain = len(text) <= 2 * cues.EDGE_CHARS and not cues.asks(text[: spans[0][1]] if spans else "")
    for start, _ in spans[:3] if plain else spans[:1]:
        if re.search(r'[\n"“„「:：]', text[:start]):
            break
        if decision := _request_to_save(text[start:]):
            return decision
    return None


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
