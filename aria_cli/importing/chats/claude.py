"""Claude's data export: a list in `chat_messages`, which may hold every edit and retry."""

import re
from typing import Any

from aria_cli.importing.chats.records import (
    DIALOGUE,
    BadRecordError,
    ImportedMessage,
    Thread,
    as_object,
    as_role,
    as_text,
    joined_blocks,
    make_origin,
    visible_branch,
)
from aria_cli.importing.chats.times import read_instant

_PLACEHOLDER = re.compile(r"```\s{0,9}[^`\n]{0,80}block is not supported[^`\n]{0,80}\s{0,9}```\s*")


def matches(record: dict[str, Any]) -> bool:
    return "chat_messages" in record


def read(record: dict[str, Any]) -> list[ImportedMessage]:
    """The dialogue on the newest branch, without reasoning, tool calls, attachments or injected notes."""
    if not isinstance(record.get("chat_messages"), list):
        raise BadRecordError('it has no list of messages in "chat_messages"')
    messages = [message for message in record["chat_messages"] if isinstance(message, dict)]
    if any(message.get("parent_message_uuid") for message in messages):
        messages = _newest_branch(messages, as_text(record.get("current_leaf_message_uuid")))
    time = read_instant(record.get("created_at"))
    name = as_text(record.get("uuid")) or [message.get("uuid") for message in messages[:1]]
    thread = Thread(make_origin("claude", name, time and int(time.timestamp())), as_text(record.get("name")))
    found = []
    for position, message in enumerate(messages):
        time = read_instant(message.get("created_at")) or time
        role, source_id = as_role(message.get("sender")), as_text(message.get("uuid"))
        if role in DIALOGUE and (text := _dialogue(message)):
            origin = make_origin(thread.origin, source_id or position, text)
            found.append(ImportedMessage(thread, origin, source_id or None, role, text, time))
    return found


def _newest_branch(messages: list[dict[str, Any]], current: str) -> list[dict[str, Any]]:
    by_id, parents, previous = {}, {}, ""
    for position, message in enumerate(messages):
        key = as_text(message.get("uuid")) or f"#{position}"
        by_id[key] = message
        parents[key] = as_text(message.get("parent_message_uuid", previous))
        previous = key
    branch = visible_branch(parents, current, lambda key: read_instant(by_id[key].get("created_at")))
    return [by_id[key] for key in branch]


def _dialogue(message: dict[str, Any]) -> str:
    if content := message.get("content"):
        return as_text(content) or joined_blocks(content, "text") or as_text(as_object(content).get("text"))
    return _PLACEHOLDER.sub("", as_text(message.get("text"))).strip()
