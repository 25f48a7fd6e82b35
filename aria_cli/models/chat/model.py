"""One chat model, whichever server it is on."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from aria_cli import limits
from aria_cli.config.settings import ChatSettings
from aria_cli.language.tokens import count_tokens
from aria_cli.listener import Listener
from aria_cli.models.chat import ollama, rejections, structured
from aria_cli.models.chat.dialects import DIALECTS, ChatMessage, Request, Schema
from aria_cli.models.chat.endpoint import Endpoint, is_cloud
from aria_cli.models.chat.failures import BadReplyError, ModelError, PromptTooLongError, RejectedError
from aria_cli.models.chat.thinking import after_thinking, without_thinking
from aria_cli.models.chat.traits import Traits, TraitsRecord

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
    """Get one from `choose`. Replies come without thinking text, and every failure is a `ModelError`."""

    def __init__(
        self,
        settings: ChatSettings,
        name: str,
        endpoint: Endpoint,
        traits: Traits,
        record: TraitsRecord,
        listener: Listener,
    ) -> None:
        self.name = name
        self.traits = traits
        self.context_limit = min(settings.max_context, traits.context_tokens or settings.max_context)
        # Only ever grows, and by doubling: each change makes Ollama load the model again.
        self.context_tokens = min(SMALLEST_CONTEXT, self.context_limit)
        self._endpoint = endpoint
        self._record = record
        self._listener = listener
        self._dialect = DIALECTS[settings.backend]
        self._loads = settings.backend == "ollama" and not is_cloud(name)
        self._think = {"auto": None, "on": True, "off": False}[settings.think]
        self._finish = ""  # why the last reply ended
        self._suspects: list[str] = []  # parameters left out after a refusal that named none

    @property
    def cut(self) -> str:
        """If the last reply ended before the model had finished, a notice that says why."""
        return next((notice for finish, notice in _CUTS.items() if self._finish.startswith(finish)), "")

    @property
    def ran_out(self) -> bool:
        """Whether the last reply ended before the model had finished."""
        return bool(self.cut)

    @property
    def thinks(self) -> bool | None:
        """Whether the model thinks before it answers; None if the server does not say."""
        return self.traits.thinks if self._think is None else self._think

    @property
    def max_context(self) -> int:
        """The tokens to share between prompt and answer. A model that thinks keeps some back for that."""
        return self.context_limit - (min(THINKING_TOKENS, self.context_limit // 4) if self.thinks else 0)

    def close(self) -> None:
        self._endpoint.close()

    def reserve(self, tokens: int) -> None:
        """Widen the context to hold this many tokens, as far as `chat.max_context` allows."""
        while self.context_tokens < min(tokens, self.context_limit):
            self.context_tokens = min(2 * self.context_tokens, self.context_limit)

    def stream(
        self,
        messages: Sequence[ChatMessage],
        *,
        schema: Schema | None = None,
        temperature: float | None = None,
        max_tokens: int = 1_024,
        strict: bool = False,
    ) -> Generator[str, None, None]:
        """The reply, piece by piece. A prompt that does not fit is refused, never cut.

        Thinking gets room on top of `max_tokens`: with `strict` only if the model is known to think.
        """
        needed = prompt_tokens(messages) + max_tokens
        if needed > self.context_limit:
            raise PromptTooLongError(
                f"The text is too long for the model: about {needed:,} tokens of {self.context_limit:,}.",
                "Send less, or raise chat.max_context.",
            )
        in_case = self.thinks is None and self._dialect.hides_thinking and not strict
        room = THINKING_TOKENS if in_case else 0
        if self.thinks:
            room = min(THINKING_TOKENS, self.context_limit - needed)
        self.reserve(needed + room)
        again = partial(
            self.stream, messages, schema=schema, temperature=temperature, max_tokens=max_tokens, strict=True
        )
        request = Request(
            self.name, messages, schema and structured.plain(schema), temperature, max_tokens + room
        )
        empty = True
        try:
            with closing(self._reply(request)) as pieces:
                # A piece is at least one token, so this keeps the answer out of the room for thinking.
                for piece in islice(pieces, max_tokens if room else None):
                    empty = False
                    yield piece
                if next(pieces, None) is not None:
                    self._finish = "length"
        except PromptTooLongError:
            if not (in_case and empty):
                raise
            yield from again()  # some servers count the unused room against their context
            return
        if empty and self._finish == "length" and not room and self._think is None and not self.thinks:
            self._learn(replace(self.traits, thinks=True))  # nothing else uses up the limit unseen
            yield from again()
        elif empty and self._finish.startswith("content_filter"):
            raise BadReplyError("The server's content filter withheld the answer.", "Put it another way.")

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
        # Some servers ignore the schema, and none shows it to the model.
        first, *rest = messages
        told = f"{first['content']}\n\nReply with JSON only, in this shape: {structured.shape(schema)}"
        reply = self.complete(
            [first | {"content": told}, *rest], schema=schema, temperature=0.0, max_tokens=max_tokens
        )
        return structured.parse(reply, schema)

    def _learn(self, traits: Traits) -> None:
        self.traits = traits
        self._record.write(traits)

    def _reply(self, request: Request) -> Generator[str, None, None]:
        """Send the request, and again without whatever the server refuses."""
        context_tokens, loading = self._context()
        think = self._think is not False and (self.traits.think or bool(self._think))
        before, suspects = self.traits, self._suspects
        while True:
            limit = min(request.max_tokens, self.traits.reply_tokens or request.max_tokens)
            body = self._dialect.body(
                replace(request, max_tokens=limit, context_tokens=context_tokens, think=think),
                [*self.traits.rejected, *suspects],
            )
            try:
                with closing(self._endpoint.lines(self._dialect.chat_path, body, loading)) as lines:
                    yield from without_thinking(self._pieces(lines))
            except RejectedError as error:
                sent = [name for name in self._dialect.optional(body) if name not in self.traits.rejected]
                if traits := rejections.adapted(self.traits, error.refusal, sent, limit):
                    self._learn(traits)
                elif sent and not suspects:
                    suspects = sent
                else:
                    self._learn(before)  # none of that was the cause
                    raise
            else:
                self._suspects = suspects
                return

    def _context(self) -> tuple[int, Callable[[], None] | None]:
        """The context to ask for: the loaded one if it will do, else ours with the notice of a load."""
        loaded = ollama.loaded_context(self._endpoint, self.name) if self._loads else None
        if loaded is None or loaded >= self.context_tokens:
            return loaded or self.context_tokens, None
        notice = f"Ollama is loading {self.name}. A large model can take minutes."
        return self.context_tokens, partial(self._listener.notice, notice)

    def _pieces(self, lines: Iterator[str]) -> Iterator[str]:
        size, self._finish = 0, ""
        try:
            for event in self._dialect.events(lines):
                if event.error:
                    raise self._endpoint.failure(event.error)
                size += len(event.text)
                if size > limits.MODEL_REPLY_CHARS:
                    raise ModelError(f"{self.name} does not stop writing.", "Try another model.")
                yield event.text.encode(errors="replace").decode()  # JSON can hold lone surrogates
                if event.finish:
                    self._finish = str(event.finish)
                    return
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError) as error:
            raise ModelError(
                f"{self._endpoint.url} sent something that is not a chat reply.",
                "Check chat.url and chat.backend with: aria config list",
            ) from error
        raise ModelError(f"The reply from {self.name} broke off.", "See the server's log.")
