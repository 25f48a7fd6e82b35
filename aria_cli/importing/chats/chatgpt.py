"""ChatGPT's data export: a tree of edits in `mapping`."""

import json
import re
from contextlib import suppress
from typing import Any

from aria_cli.importing.chats.records import (
    DIALOGUE,
    PROFILE,
    BadRecordError,
    ImportedMessage,
    Thread,
    as_list,
    as_object,
    as_role,
    as_text,
    make_origin,
    visible_branch,
)
from aria_cli.importing.chats.times import read_instant

_MARKER = re.compile("\ue200([^\ue200\ue201]*+)\ue201|【[^【】†]*+†[^【】]*+】|[\ue200-\ue206]")


def matches(record: dict[str, Any]) -> bool:
    nodes = as_object(record.get("mapping")).values()
    return "mapping" in record and (
        "current_node" in record or any("message" in as_object(node) for node in nodes)
    )


def read(record: dict[str, Any]) -> list[ImportedMessage]:
    """The dialogue on the branch that the user last saw."""
    if not isinstance(record.get("mapping"), dict):
        raise BadRecordError('it has no messages in "mapping"')
    nodes = {key: as_object(node) for key, node in record["mapping"].items()}
    messages = {key: as_object(node.get("message")) for key, node in nodes.items()}
    times = {key: read_instant(message.get("create_time")) for key, message in messages.items()}
    parents = {key: as_text(node.get("parent")) for key, node in nodes.items()}
    branch = visible_branch(parents, as_text(record.get("current_node")), times.get)
    time = read_instant(record.get("create_time"))
    name = as_text(record.get("conversation_id")) or as_text(record.get("id")) or branch[:2]
    thread = Thread(
        make_origin("chatgpt", name, time and int(time.timestamp())), as_text(record.get("title"))
    )
    time = time or next(filter(None, map(times.get, branch)), None) or read_instant(record.get("update_time"))
    found = []
    for key in branch:
        message, own_time = messages[key], times[key]
        time = own_time or time
        role = as_role(as_object(message.get("author")).get("role"))
        if role in DIALOGUE and (text := _dialogue(message)):
            source_id = as_text(message.get("id")) or key
            # Without the conversation: a chat branched from another repeats its messages, which count once.
            origin = make_origin(source_id, own_time and int(own_time.timestamp()), text)
            model = as_text(as_object(message.get("metadata")).get("model_slug")) or None
            found.append(ImportedMessage(thread, origin, source_id, role, text, time, model=model))
        elif profile := _profile(message):
            found.append(ImportedMessage(thread, make_origin(profile), None, PROFILE, profile, time))
    return found


def _profile(message: dict[str, Any]) -> str:
    """The custom instructions, without the preamble that ChatGPT puts before their fenced text."""
    content = as_object(message.get("content"))
    fields = (as_text(content.get(name)).split("```") for name in ("user_profile", "user_instructions"))
    return "\n".join(parts[1] if len(parts) > 2 else parts[0] for parts in fields).strip()


def _dialogue(message: dict[str, Any]) -> str:
    content = as_object(message.get("content"))
    if (
        as_object(message.get("metadata")).get("is_visually_hidden_from_conversation")
        or message.get("recipient") not in (None, "all")
        or content.get("content_type", "text") not in ("text", "multimodal_text")
    ):
        return ""
    parts = (
        part.get("text") if as_object(part).get("content_type") == "audio_transcription" else part
        for part in as_list(content.get("parts"))
    )
    return _MARKER.sub(_shown, "\n".join(filter(None, map(as_text, parts)))).strip()


def _shown(marker: re.Match[str]) -> str:
    """The words that an inline marker stands for. A citation has none."""
    kind, _, rest = (marker[1] or "").partition("\ue202")
    if kind == "url":
        return rest.partition("\ue202")[0]
    if kind.endswith("entity"):
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            return as_text(json.loads(rest)[1])
    return ""
