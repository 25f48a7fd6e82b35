"""One chat model, whichever server it is on."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

from aria_cli import limits
from aria_cli.config.settings import ChatSettings
from aria_cli.language.tokens import count_tokens
from aria_cli.models.chat import structured
from aria_cli.models.chat.dialects import DIALECTS, ChatMessage, Request, Schema
from aria_cli.models.chat.endpoint import Endpoint
from aria_cli.models.chat.failures import ModelError, PromptTooLongError, RejectedError
from aria_cli.models.chat.thinking import after_thinking, without_thinking

__all__ = ["ChatMessage", "ChatModel", "prompt_tokens"]

SMALLEST_CONTEXT = 4_096
THINKING_TOKENS = 4_096
_TEMPLATE_TOKENS = 8  # what a chat template adds to each message
_CUTS = {
    "length": "The answer stopped at its length limit. To raise it: aria ask --max-tokens N",
    "content_filter": "The server's content filter cut the answer short.",
}


def prompt_tokens(messages: Sequence[ChatMessage]) -> int:
    return sum(count_tokens(message["content"]) + _TEMPLATE_TOKENS for message in messages)


class ChatModel:
    """Replies come without thinking text. Every failure is a `ModelError`."""

    def __init__(self, settings: ChatSettings, name: str, endpoint: Endpoint | None = None) -> None:
        self.name = name
        self.max_context = settings.max_context
        # Only ever grows, and by doubling: each change makes Ollama load the model again.
        self.context_tokens = min(SMALLEST_CONTEXT, self.max_context)
        self.ran_out = False  # whether the last reply ended at its token limit
        self.cut = ""  # if the last reply ended before the model had finished, a notice that says why
        self._thinking_tokens = 0
        self._endpoint = endpoint or Endpoint(settings)
        self._dialect = DIALECTS[settings.backend]

    def close(self) -> None:
        self._endpoint.close()

    def reserve(self, tokens: int) -> None:
        """Widen the context to hold this many tokens, as far as `chat.max_context` allows."""
        while self.context_tokens < min(tokens, self.max_context):
            self.context_tokens = min(2 * self.context_tokens, self.max_context)

    def stream(
        self,
        messages: Sequence[ChatMessage],
        *,
        schema: Schema | None = None,
        temperature: float | None = None,
        max_tokens: int = 1_024,
        strict: bool = False,
    ) -> Generator[str, None, None]:
        """The reply, piece by piece. A prompt that does not fit is refused, never cut."""
        needed = prompt_tokens(messages) + max_tokens
        if needed > self.max_context:
            raise PromptTooLongError(
                f"The text is too long for the model: about {needed:,} tokens of {self.max_context:,}.",
                "Send less, or raise chat.max_context.",
            )
        empty = True
        room = min(self._thinking_tokens, self.max_context - needed)
        self.reserve(needed + room)
        request = Request(
            self.name, messages, schema, temperature, max_tokens + room, self.context_tokens, False
        )
        with closing(self._reply(request)) as pieces:
            for piece in pieces:
                empty = False
                yield piece
        if empty and self.ran_out and not self._thinking_tokens:  # it spent the whole limit on thinking
            self._thinking_tokens = THINKING_TOKENS
            yield from self.stream(messages, schema=schema, temperature=temperature, max_tokens=max_tokens)

    def complete(
        self,
        messages: Sequence[ChatMessage],
        *,
        schema: Schema | None = None,
        temperature: float | None = None,
        max_tokens: int = 1_024,
    ) -> str:
        """The whole reply."""
        pieces = self.stream(messages, schema=schema, temperature=temperature, max_tokens=max_tokens)
        return after_thinking("".join(pieces))

    def json(self, messages: Sequence[ChatMessage], schema: Schema, *, max_tokens: int = 1_024) -> Any:
        """A value that fits the JSON schema, or a `BadReplyError`."""
        reply = self.complete(messages, schema=schema, temperature=0.0, max_tokens=max_tokens)
        return structured.parse(reply, schema)

    def _reply(self, request: Request) -> Generator[str, None, None]:
        try:
            with closing(self._endpoint.lines(self._dialect.chat_path, self._dialect.body(request))) as lines:
                yield from without_thinking(self._pieces(lines))
        except RejectedError:
            if request.plain:
                raise
            yield from self._reply(replace(request, plain=True))

    def _pieces(self, lines: Iterator[str]) -> Iterator[str]:
        size = 0
        try:
            for event in self._dialect.events(lines):
                if event.error:
                    raise self._endpoint.failure(event.error)
                size += len(event.text)
                if size > limits.MODEL_REPLY_CHARS:
                    raise ModelError(f"{self.name} does not stop writing.", "Try another model.")
                yield event.text.encode(errors="replace").decode()  # JSON can hold lone surrogates
                if event.finish:
                    self.ran_out = event.finish == "length"
                    self.cut = _CUTS.get(event.finish, "")
                    return
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
            raise ModelError(
                f"{self._endpoint.url} sent something that is not a chat reply.",
                "Check chat.url and chat.backend with: aria config list",
            ) from error
        raise ModelError(f"The reply from {self.name} broke off.", "See the server's log.")
