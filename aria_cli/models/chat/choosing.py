"""Finds the chat model to use."""

from typing import Any

from aria_cli.config.settings import ChatSettings
from aria_cli.listener import Listener
from aria_cli.models.chat import ollama
from aria_cli.models.chat.dialects import DIALECTS
from aria_cli.models.chat.endpoint import Endpoint, is_cloud, not_installed
from aria_cli.models.chat.failures import ModelError, NoModelError, NotRunningError
from aria_cli.models.chat.model import ChatModel
from aria_cli.models.chat.traits import State, Traits, TraitsRecord

RECOMMENDED = "qwen3:4b-instruct"
HOW_TO_ADD = f"To add one, install Ollama (https://ollama.com) and run: ollama pull {RECOMMENDED}"
_NOT_FOR_CHAT = ("embed", "bert", "minilm", "bge-", "rerank", "whisper", "guard", "paraphrase-")
_SPECIALISED = ("code", "llava", "moondream", "ocr", "math", "-base")


def choose(
    settings: ChatSettings, listener: Listener, state: State | None = None, *, afresh: bool = False
) -> ChatModel:
    """The configured model, else an installed one, which is announced. A `ModelError` says why not.

    What the model can do is kept in `state`, and asked for again only `afresh` or when the model has changed.
    """
    endpoint = Endpoint(settings)
    try:
        name, revision = _find(endpoint, settings)
        record = TraitsRecord(state, endpoint.url, name)
        traits = None if afresh else record.read()
        if traits is None or traits.revision != revision:
            traits = ollama.traits_of(endpoint, name, revision) if settings.backend == "ollama" else None
            if traits or afresh:
                record.write(traits)
    except ModelError:
        endpoint.close()
        raise
    if not settings.model:
        listener.notice(f"Using the model {name}. Choose one with: aria config set chat.model NAME")
    return ChatModel(settings, name, endpoint, traits or Traits(revision), record, listener)


def connect(settings: ChatSettings, listener: Listener, state: State | None = None) -> ChatModel | None:
    """The model, or None. The listener hears why, unless the user simply has no model."""
    try:
        return choose(settings, listener, state)
    except ModelError as error:
        if not never_set_up(settings, error):
            listener.notice(str(error))
        return None


def never_set_up(settings: ChatSettings, error: ModelError) -> bool:
    """Whether the error only means that the user has no model."""
    return isinstance(error, NotRunningError | NoModelError) and not (settings.model or settings.url)


def _find(endpoint: Endpoint, settings: ChatSettings) -> tuple[str, str]:
    """The model's name, and the digest of its files if the server gives one."""
    if settings.backend == "openai" and settings.model:
        return settings.model, ""
    installed = _installed(endpoint, settings)
    name = settings.model or _best(installed, endpoint.url)
    for entry in installed:
        if ollama.plain_name(str(entry["name"])) == ollama.plain_name(name):
            return name, str(entry.get("digest", ""))
    if is_cloud(name):  # Ollama serves these without a pull
        return name, ""
    raise not_installed(name)


def _installed(endpoint: Endpoint, settings: ChatSettings) -> list[dict[str, Any]]:
    dialect = DIALECTS[settings.backend]
    try:
        return dialect.models(endpoint.value(dialect.models_path))
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
        raise ModelError(
            f"{endpoint.url} sent something that is not a list of models.",
            "Check OLLAMA_HOST, chat.url and chat.backend.",
        ) from error


def _best(installed: list[dict[str, Any]], url: str) -> str:
    """The recommended model, else the first general one: Ollama lists the newest first."""
    names = [str(entry["name"]) for entry in installed if _chats_locally(entry)]
    if not names:
        raise NoModelError(f"{url} has no chat model.", f"Download one with: ollama pull {RECOMMENDED}")
    return min(names, key=lambda name: (name != RECOMMENDED, any(w in name.lower() for w in _SPECIALISED)))


def _chats_locally(entry: dict[str, Any]) -> bool:
    # Ollama also lists models that run in its cloud. Memories go there only if the user names one.
    name = str(entry["name"]).lower()
    if entry.get("remote_host") or is_cloud(name):
        return False
    return not any(word in f"{name} {entry.get('details')}".lower() for word in _NOT_FOR_CHAT)
