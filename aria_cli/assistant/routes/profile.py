"""The profile route: one fixed text of the user's, such as a CV, read from its file each time."""

from dataclasses import replace
from pathlib import Path

from aria_cli.assistant import cues, quoting
from aria_cli.assistant.replies import say
from aria_cli.assistant.routes import stated
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.errors import AriaError
from aria_cli.language.excerpts import excerpt, shares_words
from aria_cli.search.hit import Hit
from aria_cli.store import markers

ROUTE = "profile"
_QUOTE_CHARS = 1_000


def find(situation: Situation) -> Evidence:
    """The whole profile. Without a model, the part that fits the question, or else its start."""
    if not situation.store.settings.profile.path:
        return Evidence(ROUTE, otherwise=say("no_profile", situation.text), declines=True)
    try:
        whole = _read(situation)
    except AriaError as error:
        return Evidence(ROUTE, answer=f"{error.cause} Correct it with: aria config set profile.path FILE")
    return _evidence(whole, excerpt(whole.text, cues.without_frame(situation.text), _QUOTE_CHARS))


def find_related(situation: Situation) -> Evidence:
    """The profile, if it bears on a question that does not name it."""
    try:
        whole = _read(situation) if situation.store.settings.profile.path else None
    except AriaError:
        whole = None
    if not (whole and shares_words(whole.text, situation.reading.question)) or cues.find(
        "taste", situation.text
    ):
        return Evidence(ROUTE)
    answering = stated.in_text(situation, whole)
    return _evidence(whole, answering.text) if answering else Evidence(ROUTE, [whole])


def _read(situation: Situation) -> Hit:
    from aria_cli.importing.formats.readers import read_text

    store = situation.store
    path = store.home.config.parent / Path(store.settings.profile.path).expanduser()
    text = markers.without_forgotten(store, read_text(path))
    return Hit(ROUTE, ROUTE, text, 1.0, store.now(), source=str(path), citation=f"profile, {path.name}")


def _evidence(whole: Hit, passage: str) -> Evidence:
    return Evidence(
        ROUTE,
        [whole],
        otherwise=quoting.block(passage, whole.citation),
        quoted=[replace(whole, text=passage)],
        instruction="Answer from the user's profile alone.",
    )
