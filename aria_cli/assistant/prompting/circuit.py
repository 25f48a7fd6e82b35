"""Reaches the chat model, and stops trying for a short while after it has failed."""

import hashlib
import os
from dataclasses import replace
from typing import Any

from aria_cli.assistant.replies import away_line
from aria_cli.config.settings import ChatSettings
from aria_cli.errors import UsageError
from aria_cli.language.guessing import table_language
from aria_cli.language.lines import one_line
from aria_cli.listener import Listener
from aria_cli.models.chat import BadReplyError, ChatModel, ModelError, choose
from aria_cli.models.chat.choosing import HOW_TO_ADD, never_set_up
from aria_cli.models.chat.failures import NotRunningError, PromptTooLongError, SetupError
from aria_cli.store.store import Store

CIRCUIT_S = 30
FALLBACK_TIMEOUT_S = 10.0
_TOLD = "no_model_told"
_ADVISED = "first_chat_advised"
_NO_MODEL = f"There is no chat model, so aria answers from memory alone.\n{HOW_TO_ADD}"
_SEEN = "model_seen"
_AWAY_PROMPT = (
    "You stand in for a personal assistant whose model is briefly unavailable. Write its out-of-office "
    "line: one short, witty sentence in {language}, and nothing else."
)


class ModelLink:
    """One chat's way to its model. The circuit is in the store, so every process shares it."""

    def __init__(
        self,
        store: Store,
        name: str | None,
        private: bool,
        max_tokens: int | None = None,
        stand_in: bool = True,
    ) -> None:
        if max_tokens is not None and max_tokens < 1:
            raise UsageError(f"An answer cannot be {max_tokens} tokens long.", "Give a limit of 1 or more.")
        self._store = store
        self._model: ChatModel | None = None
        self._unstored: dict[str, str | float | None] = {}
        self._announced = False
        self._never_set_up = False
        self.settings = replace(store.settings.chat, model=name or store.settings.chat.model)
        self.private = private
        self.max_tokens = max_tokens  # the user's own limit on an answer
        self.stand_in = stand_in  # whether work that needs a model gets some answer without one
        self.context_tokens = 0  # of the conversation so far
        self.newly_away = False  # the model has just failed, and the user has not yet had a line about it

    @property
    def name(self) -> str | None:
        return self._model.name if self._model else self.settings.model or None

    def switch(self, name: str | None) -> None:
        """Use another model from now on, or with None the configured one."""
        self.close()
        self.settings = replace(self.settings, model=name or self._store.settings.chat.model)
        self._announced = False

    def close(self) -> None:
        if self._model:
            self._model.close()
        self._model = None

    def model(self, notices: list[str]) -> ChatModel | None:
        """The model, unless there is none or the circuit is open. `notices` gets the reason."""
        wait_s = (self.get_meta(self._circuit) or 0) - self._store.now().timestamp()
        if 0 < wait_s <= CIRCUIT_S:
            _add(notices, f"The model failed just now. aria will try it again in {wait_s:.0f} seconds.")
            return None
        if self._model is None:
            try:
                self._model = choose(self.settings, self._store.listener, self)
            except ModelError as error:
                self.failed(error, notices)
                return None
        self._model.reserve(self.context_tokens)
        return self._model

    def worked(self) -> None:
        self._announced = False
        self.set_meta(_SEEN, 1)
        self.close_circuit()

    def close_circuit(self) -> None:
        self.set_meta(self._circuit, None)

    def failed(self, error: ModelError, notices: list[str]) -> None:
        """Tell the user what happened, and open the circuit if trying again would mean waiting again."""
        self._never_set_up = never_set_up(self.settings, error) and not self.get_meta(_SEEN)
        if self._never_set_up:
            if not self.get_meta(_TOLD):
                self.set_meta(_TOLD, 1)
                notices.append(_NO_MODEL)
            return
        _add(notices, str(error))
        if never_set_up(self.settings, error):  # a model that was only ever picked is missed once
            self.set_meta(_SEEN, None)
        if isinstance(error, BadReplyError | PromptTooLongError):
            return
        self.close()
        if not isinstance(error, SetupError):
            self.newly_away, self._announced = not self._announced, True
        if not isinstance(error, SetupError | NotRunningError):
            self.set_meta(self._circuit, self._store.now().timestamp() + CIRCUIT_S)

    def explain_absence(self, notices: list[str]) -> None:
        """Say how to get a model even if that was said before: the work has failed for want of one."""
        if self._never_set_up:
            _add(notices, _NO_MODEL)

    def first_advice(self) -> str | None:
        """How to get a model, for the start of the first chat of someone who has none."""
        if self.get_meta(_ADVISED) or self.get_meta(_SEEN):
            return None
        self.set_meta(_ADVISED, 1)
        try:
            choose(self.settings, Listener()).close()
        except ModelError as error:
            if never_set_up(self.settings, error):
                self.set_meta(_TOLD, 1)
                return _NO_MODEL
        return None

    def fallback(self) -> ChatModel | None:
        """The fallback endpoint's model, if one is configured and can be reached."""
        given = self._store.settings.fallback
        if not (given.url or given.model):
            return None
        timeout = (
            self.settings.timeout if given.share_text else min(self.settings.timeout, FALLBACK_TIMEOUT_S)
        )
        settings = ChatSettings(
            given.backend, given.model, given.url, given.key_env, timeout, self.settings.max_context
        )
        try:
            return choose(settings, Listener(), self)
        except ModelError:
            return None

    def out_of_office(self, message: str) -> str:
        """A line on the model's absence. The fallback is told the message's language, and nothing else."""
        self.newly_away = False
        language = {"en": "English", "de": "German", "zh": "Chinese"}[table_language(message)]
        line = ""
        if model := self.fallback():
            try:
                asked = [{"role": "user", "content": _AWAY_PROMPT.format(language=language)}]
                line = one_line(model.complete(asked, temperature=1.0, max_tokens=80), 200)
            except ModelError as error:
                self._store.listener.notice(f"The fallback failed too: {error.cause}")
            finally:
                model.close()
        return line or away_line(message, int(self._store.now().timestamp()))

    @property
    def _circuit(self) -> str:
        where = self.settings.url or os.environ.get("OLLAMA_HOST", "")
        endpoint = f"{self.settings.backend} {where} {self.settings.model}".encode(errors="replace")
        return f"circuit_{hashlib.blake2b(endpoint, digest_size=8).hexdigest()}"

    def get_meta(self, name: str) -> Any:
        """A piece of the store's state, as this chat sees it."""
        return self._unstored.get(name, self._store.get_meta(name))

    def set_meta(self, name: str, value: str | float | None) -> None:
        """Keep a piece of state: in the store or, in private, only for this chat."""
        if self.private:
            self._unstored[name] = value
        else:
            self._unstored.pop(name, None)
            if self._store.get_meta(name) != value:
                self._store.set_meta(name, value)


def _add(notices: list[str], notice: str) -> None:
    if notice not in notices:
        notices.append(notice)
