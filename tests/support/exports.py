"""Small chat exports in each format."""

import json
import zipfile


def line(content, *, id="1", conversation="chat-1", role="user", time="2026-02-10T09:00:00Z", **more):
    return {"id": id, "conversation": conversation, "role": role, "content": content, "time": time, **more}


def write_log(path, lines, encoding="utf-8"):
    path.write_text("".join(json.dumps(one, ensure_ascii=False) + "\n" for one in lines), encoding=encoding)
    return path


def write_json(path, value):
    path.write_text(json.dumps(value), encoding="utf-8")
    return path


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, value in members.items():
            archive.writestr(name, value if isinstance(value, bytes | str) else json.dumps(value))
    return path


def node(key, parent, role, *parts, time=None, content_type="text", **more):
    content = {"content_type": content_type, "parts": list(parts)}
    message = {"id": key, "author": {"role": role}, "create_time": time, "content": content, **more}
    return {key: {"parent": parent, "message": message}}


def chatgpt(*nodes, id="c1", title="Cats", current=None, time=1_750_000_000):
    mapping = {"root": {"parent": None, "message": None}}
    for one in nodes:
        mapping |= one
    current = current or list(mapping)[-1]
    return {"id": id, "title": title, "create_time": time, "current_node": current, "mapping": mapping}


def everything_said(aria):
    """Role and text of every message, by conversation in the order of import."""
    ids = sorted((conversation.id for conversation in aria.conversations()), key=lambda id: int(id[4:]))
    return [(message.role, message.text) for id in ids for message in aria.messages(id)]
