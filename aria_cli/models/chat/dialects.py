"""The two wire formats: Ollama's own, and OpenAI's."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
    context_tokens: int
    plain: bool  # leave out whatever some servers reject


class Event(NamedTuple):
    text: str = ""
    finish: str | None = None  # why the reply ended, once it has
    error: Any = None


class Ollama:
    models_path = "/api/tags"
    chat_path = "/api/chat"

    def models(self, listing: Any) -> list[dict[str, Any]]:
        return [entry | {"name": entry.get("name") or entry["model"]} for entry in listing["models"] or []]

    def body(self, request: Request) -> dict[str, Any]:
        options: dict[str, float] = {"num_predict": request.max_tokens, "num_ctx": request.context_tokens}
        if request.temperature is not None:
            options["temperature"] = request.temperature
        body = {"model": request.model, "messages": request.messages, "stream": True, "options": options}
        # Without truncate and shift, Ollama silently cuts a prompt that is too long.
        extras = {} if request.plain else {"think": False, "truncate": False, "shift": False}
        shape = {"format": "json" if request.plain else request.schema} if request.schema else {}
        return body | extras | shape

    def events(self, lines: Iterable[str]) -> Iterator[Event]:
        for line in filter(None, lines):
            data = json.loads(line)
            finish = (data.get("done_reason") or "stop") if data.get("done") else None
            yield Event((data.get("message") or {}).get("content") or "", finish, data.get("error"))


class OpenAi:
    models_path = "/models"
    chat_path = "/chat/completions"

    def models(self, listing: Any) -> list[dict[str, Any]]:
        return [{"name": entry["id"]} for entry in listing["data"] or []]

    def body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {"model": request.model, "messages": request.messages, "stream": True}
        if request.plain:
            return body | {"max_completion_tokens": request.max_tokens}
        body["max_tokens"] = request.max_tokens
        if request.temperature is not None:
            body["temperature"] = request.temperature
        if request.schema:
            shape = {"name": "reply", "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": shape}
        return body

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
        return Event(text, choice.get("finish_reason") or finish, data.get("error"))


DIALECTS: dict[str, Ollama | OpenAi] = {"ollama": Ollama(), "openai": OpenAi()}
