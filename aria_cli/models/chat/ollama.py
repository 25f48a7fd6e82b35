"""What Ollama tells about a model: what it can do, and whether it is loaded."""

import re
from typing import Any

from aria_cli.models.chat.endpoint import Endpoint
from aria_cli.models.chat.failures import ModelError, UnavailableError
from aria_cli.models.chat.traits import Traits

# How a chat template ends the thinking before it begins, or tells the model to skip it.
_THINKING_SWITCH = re.compile(r"not \$?\.Think\b|/no_think")
# These have no template: a renderer in Ollama's code writes their prompt, and obeys the switch.
_SWITCHED_RENDERER = re.compile(r"gemma4|qwen3\.?5")
_UNREADABLE = (ModelError, ValueError, TypeError, AttributeError, LookupError, RecursionError)


def plain_name(model: str) -> str:
    """The name as Ollama compares it."""
    return model.lower().removesuffix(":latest")


def traits_of(endpoint: Endpoint, model: str, revision: str) -> Traits | None:
    """What the model can do; None if the server does not say, as an old one or a proxy may not."""
    try:
        shown = endpoint.value("/api/show", {"model": model})
        think = _least_thinking(shown, model) if "thinking" in shown["capabilities"] else False
        facts = shown.get("model_info") or {}
        context = facts.get(f"{facts.get('general.architecture')}.context_length")
        return Traits(revision, bool(think), think, int(context) if context else None)
    except UnavailableError:
        raise
    except _UNREADABLE:
        return None


def loaded_context(endpoint: Endpoint, model: str) -> int | None:
    """The context that the model is loaded with; 0 if it is not loaded, None if the server does not say."""
    try:
        for entry in endpoint.value("/api/ps")["models"] or []:
            if plain_name(entry["name"]) == plain_name(model):
                return int(entry["context_length"])
    except UnavailableError:
        raise
    except _UNREADABLE:
        return None
    return 0


def _least_thinking(shown: dict[str, Any], model: str) -> bool | str:
    """Thinking is turned off only where that is known to work.

    For a model that always thinks, `think: false` merely turns off Ollama's parser, and the reasoning then
    arrives as the answer.
    """
    if offered := (shown.get("thinking") or {}).get("values"):
        return next((value for value in (False, "low") if value in offered), True)
    family = (shown.get("details") or {}).get("family") or ""
    named = re.findall(r"^RENDERER (\S+)", shown.get("modelfile") or "", re.MULTILINE)
    if _SWITCHED_RENDERER.match(shown.get("renderer") or "".join(named[:1]) or family):
        return False
    if family == "gptoss" or "gpt-oss" in model.lower():
        return "low"
    return not _THINKING_SWITCH.search(shown.get("template") or "")
