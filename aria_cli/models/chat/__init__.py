"""Chat models: Ollama, or any OpenAI-compatible endpoint."""

from aria_cli.models.chat.choosing import RECOMMENDED, choose, connect
from aria_cli.models.chat.failures import BadReplyError, ModelError
from aria_cli.models.chat.model import ChatMessage, ChatModel
from aria_cli.models.chat.probing import Probe, probe

__all__ = [
    "RECOMMENDED",
    "BadReplyError",
    "ChatMessage",
    "ChatModel",
    "ModelError",
    "Probe",
    "choose",
    "connect",
    "probe",
]
