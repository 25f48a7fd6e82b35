"""aria's own conversation log: one JSON object per message."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC
from typing import Any

from aria_cli.importing.chats.records import (
    DIALOGUE,
    BadRecordError,
    ImportedMessage,
    Thread,
    as_role,
    as_text,
    joined_blocks,
    make_origin,
)
from aria_cli.importing.chats.times import read_time

_NOT_DIALOGUE = ("system", "developer", "tool", "function")
_TIME_FIELDS = ("time", "timestamp", "created_at", "date")


def matches(record: dict[str, Any]) -> bool:
    return {"role", "content"} <= {name.lower() for name in record}


class MessageLog:
    """Reads the records of one log, in order. `day_first()` tells how that log writes 01/02/2026."""

    def __init__(self, day_first: Callable[[], bool | None]) -> None:
        self._day_first = day_first
        self._threads: dict[str, Thread] = {}
        self._repeats: Counter[str] = Counter()

    def read(self, record: dict[str, Any]) -> list[ImportedMessage]:
        """The record's message, unless it is empty or no part of the dialogue."""
        record = {name.lower(): value for name, value in record.items()}
        role, content = as_role(record.get("role")), record.get("content")
        if role in _NOT_DIALOGUE:
            return []
        if role not in DIALOGUE:
            raise BadRecordError(f'its role is {role[:40]!r}; use "user" or "assistant"')
        if "content" not in record or isinstance(content, dict | bool):
            raise BadRecordError('it has no text in "content"')
        text = as_text(content) or joined_blocks(content, "text", "input_text", "output_text")
        if not text:
            return []
        written = time_field(record)
        try:
            time = read_time(written)
        except BadRecordError:
            time = read_time(written, day_first=self._day_first())
        name, source_id = as_text(record.get("name")), as_text(record.get("id"))
        conversation = make_origin(as_text(record.get("conversation", record.get("conversation_id"))))
        # A time without a zone is local, but must name the same message after the user has travelled.
        second = time and int(time.replace(tzinfo=time.tzinfo or UTC).timestamp())
        origin = make_origin(conversation, source_id, role, name, second, text)
        if not source_id:
            self._repeats[origin] += 1
            origin = make_origin(origin, self._repeats[origin])
        if conversation not in self._threads:  # known by how it begins, since many logs have a "chat-1"
            self._threads[conversation] = Thread(make_origin("conversation", origin))
        thread, model = self._threads[conversation], as_text(record.get("model")) or None
        return [
            ImportedMessage(
                thread, origin, source_id or None, role, text, time and time.astimezone(), name, model
            )
        ]


def time_field(record: dict[str, Any]) -> object:
    return next((record[name] for name in _TIME_FIELDS if name in record), None)
