"""The profile route: one fixed text of the user's, such as a CV, read from its file each time."""

from dataclasses import replace
from pathlib import Path

from aria_cli.assistant import cues, excerpts, fit, quoting
from aria_cli.assistant.replies import say
from aria_cli.assistant.situation import Evidence, Situation
from aria_cli.errors import AriaError
from aria_cli.language.excerpts import excerpt
from aria_cli.recall.hit import Hit
from aria_cli.store import markers

ROUTE = "profile"
_QUOTE_CHARS = 1_000


def find(situation: Situation) -> Evidence:
    """The whole profile. Without a model, the part that fits the question, or else its start."""
    if not situation.store.settings.profile.path:
        return Evidence(ROUTE, otherwise=say("no_profile", situation.text))
    try:
        whole = _read(situation)
    except AriaError as error:
        return Evidence(ROUTE, answer=f"{error.cause} Correct it with: aria config set profile.path FILE")
    return _evidence(whole, _passage(situation, whole) or excerpt(whole.text, "", _QUOTE_CHARS))


def find_related(situation: Situation) -> Evidence:
    """The profile, if it bears on a question that does not name it."""
    try:
        whole = _read(situation) if situation.store.settings.profile.path else None
    except AriaError:
        whole = None
    passage = whole and _passage(situation, whole)
    if whole and passage and fit.best(situation, [replace(whole, text=passage)]):
        return _evidence(whole, passage)
    return Evidence(ROUTE)


def _read(situation: Situation) -> Hit:
    from aria_cli.importing.formats.readers import read_text

    store = situation.store
    path = store.home.config.parent / Path(store.settings.profile.path).expanduser()
    text = markers.without_forgotten(store, read_text(path))
    return Hit(ROUTE, ROUTE, text, 1.0, store.now(), source=str(path), citation=f"profile, {path.name}")


def _passage(situation: Situation, whole: Hit) -> str | None:
    question = cues.without_frame(situation.text)
    return excerpts.best_passage(situation.store, whole.text, question, _QUOTE_CHARS)


def _evidence(whole: Hit, passage: str) -> Evidence:
    return Evidence(
        ROUTE,
        [whole],
        otherwise=quoting.block(passage, whole.citation),
        quoted=[replace(whole, text=passage)],
        instruction="Answer from the user's profile alone.",
    )
