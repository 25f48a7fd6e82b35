"""Finds the chat model to use."""

import json
from dataclasses import dataclass
from typing import Any

from aria_cli.config.settings import ChatSettings
from aria_cli.listener import Listener
from aria_cli.models.chat.dialects import DIALECTS
from aria_cli.models.chat.endpoint import Endpoint, not_installed
from aria_cli.models.chat.failures import ModelError, NoModelError, NotRunningError
from aria_cli.models.chat.model import ChatModel

RECOMMENDED = "qwen3:4b-instruct"
HOW_TO_ADD = f"To add one, install Ollama (https://ollama.com) and run: ollama pull {RECOMMENDED}"
_NOT_FOR_CHAT = ("embed", "bert", "minilm", "bge-", "rerank", "whisper", "guard", "paraphrase-")
_SPECIALISED = ("code", "llava", "moondream", "ocr", "math", "-base")


@dataclass(frozen=True, slots=True)
class Probe:
    """The model that would answer, or the problem and its remedy. Having set none up is no `fault`."""

    model: str | None
    problem: str = ""
    remedy: str = ""
    fault: bool = False


def choose(settings: ChatSettings, listener: Listener) -> ChatModel:
    """The configured model, else an installed one, which is announced. A `ModelError` says why not."""
    endpoint = Endpoint(settings)
    if settings.backend == "openai" and settings.model:
        return ChatModel(settings, settings.model, endpoint)
    try:
        installed = _installed(endpoint, settings)
        name = _configured(settings.model, installed) if settings.model else _best(installed, endpoint.url)
    except ModelError:
        endpoint.close()
        raise
    if not settings.model:
        listener.notice(f"Using the model {name}. Choose one with: aria config set chat.model NAME")
    return ChatModel(settings, name, endpoint)


def connect(settings: ChatSettings, listener: Listener) -> ChatModel | None:
    """The model, or None. The listener hears why, unless the user simply has no model."""
    try:
        return choose(settings, listener)
    except ModelError as error:
        if not never_set_up(settings, error):
            listener.notice(str(error))
        return None


def probe(settings: ChatSettings) -> Probe:
    """Whether a model would answer, found out without loading it."""
    try:
        model = choose(settings, Listener())
        model.close()
        if settings.backend == "openai":
            endpoint = Endpoint(settings)
            try:
                _installed(endpoint, settings)
            finally:
                endpoint.close()
    except ModelError as error:
        if never_set_up(settings, error):
            return Probe(None, "There is no chat model, so answers are quotes from memory.", HOW_TO_ADD)
        return Probe(None, error.cause, error.remedy, fault=True)
    return Probe(model.name)


def never_set_up(settings: ChatSettings, error: ModelError) -> bool:
    """Whether the error only means that the user has no model."""
    return isinstance(error, NotRunningError | NoModelError) and not (settings.model or settings.url)


def _installed(endpoint: Endpoint, settings: ChatSettings) -> list[dict[str, Any]]:
    dialect = DIALECTS[settings.backend]
    try:
        return dialect.models(json.loads("\n".join(endpoint.lines(dialect.models_path))))
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
        raise ModelError(
            f"{endpoint.url} sent something that is not a list of models.",
            "Check OLLAMA_HOST, chat.url and chat.backend.",
        ) from error


def _configured(name: str, installed: list[dict[str, Any]]) -> str:
    names = {str(entry["name"]).lower().removesuffix(":latest") for entry in installed}
    if name.lower().removesuffix(":latest") not in names:
        raise not_installed(name)
    return name


def _best(installed: list[dict[str, Any]], url: str) -> str:
    """The recommended model, else the first general one: Ollama lists the newest first."""
    names = [str(entry["name"]) for entry in installed if _chats_locally(entry)]
    if not names:
        raise NoModelError(f"{url} has no chat model.", f"Download one with: ollama pull {RECOMMENDED}")
    return min(names, key=lambda name: (name != RECOMMENDED, any(w in name.lower() for w in _SPECIALISED)))


def _chats_locally(entry: dict[str, Any]) -> bool:
    # Ollama also lists models that run in its cloud. Memories go there only if the user names one.
    name = str(entry["name"]).lower()
    if entry.get("remote_host") or name.endswith(("-cloud", ":cloud")):
        return False
    return not any(word in f"{name} {entry.get('details')}".lower() for word in _NOT_FOR_CHAT)
