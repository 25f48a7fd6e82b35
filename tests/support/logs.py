"""Makes the conversation logs that tests import."""

import json


def write_log(path, *lines, conversation="c", day="2026-01-05"):
    """Add a conversation in which user and assistant take turns."""
    with path.open("a", encoding="utf-8") as log:
        for n, text in enumerate(lines):
            record = {"id": f"{conversation}{n}", "conversation": conversation, "content": text}
            record |= {"role": ("user", "assistant")[n % 2], "time": f"{day}T10:{n:02}:00Z"}
            log.write(json.dumps(record) + "\n")
    return path


def said(aria):
    """The text of every message, the latest conversation first."""
    return [message.text for c in aria.conversations() for message in aria.messages(c.id)]
