"""Tries the chat model with real questions, to find out what it can do."""

import time
from contextlib import closing
from dataclasses import dataclass

from aria_cli.config.settings import ChatSettings
from aria_cli.listener import Listener
from aria_cli.models.chat.choosing import HOW_TO_ADD, choose, never_set_up
from aria_cli.models.chat.failures import BadReplyError, ModelError
from aria_cli.models.chat.model import ChatModel
from aria_cli.models.chat.traits import State

_QUESTION = "Note: the spare key is under the blue flowerpot.\n\nWhere is the spare key?"
_ANSWER = "flowerpot"
_SCHEMA = {"type": "object", "properties": {"place": {"type": "string"}}, "required": ["place"]}
_REPLY_TOKENS = 60


@dataclass(frozen=True, slots=True)
class Abilities:
    answer_s: float  # for a short answer, with any loading
    uses_notes: bool
    gives_json: bool
    thinks: bool | None
    context_tokens: int


@dataclass(frozen=True, slots=True)
class Probe:
    """The model that answered, or the problem and its remedy. Having set none up is no `fault`."""

    model: str | None
    problem: str = ""
    remedy: str = ""
    fault: bool = False
    abilities: Abilities | None = None


def probe(settings: ChatSettings, listener: Listener | None = None, state: State | None = None) -> Probe:
    """Ask the model two made-up questions. What was remembered about it is found out afresh."""
    try:
        with closing(choose(settings, listener or Listener(), state, afresh=True)) as model:
            return Probe(model.name, abilities=_tried(model))
    except ModelError as error:
        if never_set_up(settings, error):
            return Probe(None, "There is no chat model, so answers are quotes from memory.", HOW_TO_ADD)
        return Probe(None, error.cause, error.remedy, fault=True)


def _tried(model: ChatModel) -> Abilities:
    asked = [{"role": "user", "content": _QUESTION}]
    started = time.perf_counter()
    answer = model.complete(asked, temperature=0.0, max_tokens=_REPLY_TOKENS)
    answer_s = time.perf_counter() - started
    if not answer:
        raise BadReplyError(f"{model.name} gave an empty answer to a test question.", "Try another model.")
    try:
        model.json(asked, _SCHEMA, max_tokens=_REPLY_TOKENS)
        gives_json = True
    except BadReplyError:
        gives_json = False
    return Abilities(answer_s, _ANSWER in answer.lower(), gives_json, model.thinks, model.context_limit)
