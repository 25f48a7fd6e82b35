"""Open WebUI's chat export: a tree of edits in `history.messages`."""

import re
from typing import Any

from aria_cli.importing.chats.records import (
    DIALOGUE,
    BadRecordError,
    ImportedMessage,
    Thread,
    as_list,
    as_object,
    as_role,
    as_text,
    joined_blocks,
    make_origin,
    visible_branch,
)
from aria_cli.importing.chats.times import read_instant

_WORKINGS = re.compile(
    r'<details\s[^<>]{0,200}?type="(?:reasoning|tool_calls|code_interpreter)".*?(?:</details>|\Z)'
    r"|<think>.*?(?:</think>|\Z)",
    re.DOTALL,
)


def matches(record: dict[str, Any]) -> bool:
    return "messages" in as_object(_chat(record).get("history"))


def read(record: dict[str, Any]) -> list[ImportedMessage]:
    """The dialogue on the branch that the user last saw, without reasoning."""
    chat = _chat(record)
    history = as_object(chat.get("history"))
    if not isinstance(history.get("messages"), dict):
        raise BadRecordError('it has no messages in "history"')
    messages = {key: as_object(message) for key, message in history["messages"].items()}
    times = {key: read_instant(message.get("timestamp")) for key, message in messages.items()}
    parents = {key: as_text(message.get("parentId")) for key, message in messages.items()}
    branch = visible_branch(parents, as_text(history.get("currentId")), times.get)
    time = read_instant(record.get("created_at")) or read_instant(chat.get("timestamp"))
    name = as_text(record.get("id")) or [(key, _dialogue(messages[key])) for key in branch[:1]]
    title = as_text(chat.get("title")) or as_text(record.get("title"))
    thread = Thread(make_origin("open-webui", name), title)
    found = []
    for key in branch:
        message, own_time = messages[key], times[key]
        time, role = own_time or time, as_role(message.get("role"))
        if role in DIALOGUE and (text := _dialogue(message)):
            # Without the conversation: a cloned chat repeats its messages, which count once.
            origin = make_origin(key, own_time and int(own_time.timestamp()), text)
            found.append(
                ImportedMessage(
                    thread, origin, key, role, text, time, model=as_text(message.get("model")) or None
                )
            )
    return found


def _chat(record: dict[str, Any]) -> dict[str, Any]:
    return as_object(record.get("chat")) or record


def _dialogue(message: dict[str, Any]) -> str:
    text = as_text(message.get("content")) or joined_blocks(message.get("content"), "text")
    if as_role(message.get("role")) != "assistant":
        return text
    outputs = [o for o in map(as_object, as_list(message.get("output"))) if o.get("type") != "reasoning"]
    blocks = [block for output in outputs for block in as_list(output.get("content"))]
    return _WORKINGS.sub("", text).strip() or joined_blocks(blocks, "output_text")
