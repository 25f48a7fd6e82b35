"""Gives each message a route: by the user's own routes, by rule for a sum, else by the judge's label."""

from functools import cached_property
from typing import TYPE_CHECKING

from aria_cli.assistant import calculator, cues
from aria_cli.assistant.deciding.commands import COMMANDS, Decision, asks_to_forget_more
from aria_cli.language.literal import literal_pattern
from aria_cli.models.judge.labels import ABOUT_HISTORY, ABOUT_LIFE
from aria_cli.store.store import Store
from aria_cli.understanding.intent import intent_of
from aria_cli.understanding.reading import Reading

if TYPE_CHECKING:
    from aria_cli.models.embedding.embedder import Matrix

BUILT_IN = (*COMMANDS, "personal", "history", "latest", "profile", "documents", "general")
# By the judge's label. Any other takes the general route.
ROUTES = {
    **dict.fromkeys((*ABOUT_LIFE, "memory-list", "memory-count"), "personal"),
    **dict.fromkeys((*ABOUT_HISTORY, "ask-period"), "history"),
    **dict.fromkeys(("documents", "documents-list", "documents-count"), "documents"),
    "latest": "latest",
    "profile": "profile",
}
CLOSE_TO_EXAMPLE = 0.6  # a user's example stands for a subject, not for one question
_YIELDING = ("general", "personal")  # nearly any message can be of these, so the user's examples come first


class Router:
    """Keeps the vectors of the user's examples from one message to the next."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def decide(self, reading: Reading) -> Decision:
        """The route of a message that is no request to remember or forget."""
        text = reading.text
        if route := self._by_phrase(text):
            return Decision(route, "phrase")
        if asks_to_forget_more(text):
            return Decision("general", "forget_how")
        # Only their words tell questions about the journal from those about the store.
        if intent_of(text).purpose == "journal":
            return Decision("general", "request")
        for candidate in (text, *(part.words.split(", ", 1)[-1] for part in reading.questions[-1:])):
            if expression := calculator.sum_in(candidate, reading.language):
                return Decision("general", "arithmetic", expression)
        route = ROUTES.get(reading.kind, "general")
        if route in _YIELDING and reading.kind != "talk" and (own := self._by_example(text)):
            return Decision(own, "example")
        return Decision(route, reading.kind)

    def _by_phrase(self, text: str) -> str | None:
        for name, route in self._store.settings.routes.items():
            if name not in COMMANDS and literal_pattern(route.phrases).search(cues.edges(text)):
                return name
        return None

    def _by_example(self, text: str) -> str | None:
        vector = self._store.vectors.embed([cues.edges(text)]) if self._examples else None
        if vector is None or self._vectors is None:
            return None
        routes = [route for route, _ in self._examples]
        cosine, route = max(zip((self._vectors @ vector[0]).tolist(), routes, strict=True))
        return route if cosine >= CLOSE_TO_EXAMPLE else None

    @cached_property
    def _examples(self) -> list[tuple[str, str]]:
        # Nothing is saved or erased for merely resembling a request to.
        routes = self._store.settings.routes
        return [(name, text) for name in routes if name not in COMMANDS for text in routes[name].examples]

    @cached_property
    def _vectors(self) -> "Matrix | None":
        return self._store.vectors.embed([text for _, text in self._examples])
