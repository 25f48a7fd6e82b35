"""The two wire formats: Ollama's own, and OpenAI's."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Schema = Mapping[str, Any]
ChatMessage = dict[str, str]  # role and content


@dataclass(frozen=True, slots=True)
class Request:
    model: str
    messages: Sequence[ChatMessage]
    schema: Schema | None
    temperature: float | None
    max_tokens: int
    context_tokens: int = 0
    think: bool | str = False


class Event(NamedTuple):
    text: str = ""
    finish: str | None = None  # why the reply ended, once it has
    error: Any = None


class Ollama:
    models_path = "/api/tags"
    chat_path = "/api/chat"
    hides_thinking = False  # it says which models think

    def models(self, listing: Any) -> list[dict[str, Any]]:
        return [entry | {"name": entry.get("name") or entry["model"]} for entry in listing["models"] or []]

    def body(self, request: Request, rejected: Collection[str]) -> dict[str, Any]:
        options: dict[str, float] = {"num_predict": request.max_tokens, "num_ctx": request.context_tokens}
        if request.temperature is not None:
            options["temperature"] = request.temperature
        body = {"model": request.model, "messages": request.messages, "stream": True, "options": options}
        # Without truncate, Ollama silently cuts a prompt that is too long. `shift` is left as other clients
        # have it, because a different one makes Ollama load the model again.
        extras = {"think": request.think, "truncate": False}
        body |= {name: value for name, value in extras.items() if name not in rejected}
        if request.schema:
            body["format"] = "json" if "format" in rejected else request.schema
        return body

    def optional(self, body: Mapping[str, Any]) -> list[str]:
        """The parameters of a request that it can do without."""
        return [name for name in ("think", "truncate", "format") if name in body]

    def events(self, lines: Iterable[str]) -> Iterator[Event]:
        for line in filter(None, lines):
            data = json.loads(line)
            finish = (data.get("done_reason") or "stop") if data.get("done") else None
            yield Event((data.get("message") or {}).get("content") or "", finish, data.get("error"))


class OpenAi:
    models_path = "/models"
    chat_path = "/chat/completions"
    hides_thinking = True  # there is no way to ask, and hosted models count thinking against the limit

    def models(self, listing: Any) -> list[dict[str, Any]]:
        return [{"name": entry["id"]} for entry in listing["data"] or []]

    def body(self, request: Request, rejected: Collection[str]) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in rejected else "max_tokens"
        extras: dict[str, Any] = {limit: request.max_tokens}
        if request.temperature is not None:
            extras["temperature"] = request.temperature
        if request.schema:
            shape = {"name": "reply", "schema": request.schema}
            extras["response_format"] = {"type": "json_schema", "json_schema": shape}
        body = {"model": request.model, "messages": request.messages, "stream": True}
        return body | {name: value for name, value in extras.items() if name not in rejected}

    def optional(self, body: Mapping[str, Any]) -> list[str]:
        """The parameters of a request that it can do without."""
        return [name for name in body if name not in ("model", "messages", "stream")]

    def events(self, lines: Iterable[str]) -> Iterator[Event]:
        rest = filter(None, lines)
        for line in rest:
            if line.startswith(("{", "[")):  # the server sent the reply whole
                yield self._event(json.loads("\n".join([line, *rest])), "message", "stop")
            elif line.startswith("data:"):
                data = line.removeprefix("data:").strip()
                yield Event(finish="stop") if data == "[DONE]" else self._event(json.loads(data), "delta")

    def _event(self, data: Any, part: str, finish: str | None = None) -> Event:
        data = data[0] if isinstance(data, list) else data
        choice = (data.get("choices") or [{}])[0]
        text = (choice.get(part) or {}).get("content") or ""
        if isinstance(text, list):  # blocks, of which some may be thinking
            text = "".join(block["text"] for block in text if block.get("type", "text") == "text")
        return Event(text, choice.get("finish_reason") or finish, data.get("error"))


DIALECTS: dict[str, Ollama | OpenAi] = {"ollama": Ollama(), "openai": OpenAi()}
