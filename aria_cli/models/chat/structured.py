"""Asks a model for JSON of some shape, finds that in its reply, and checks it."""

import json
from collections.abc import Mapping
from typing import Any

from aria_cli.models.chat.dialects import Schema
from aria_cli.models.chat.failures import BadReplyError

_MAX_STARTS = 20
_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
_MOST_COUNTED_ITEMS = 100  # a grammar spells out each repetition


def plain(schema: Any) -> dict[str, Any]:
    """The schema cut down to what every server can turn into a grammar. It allows all that the original does.

    Ollama answers a `pattern` that it cannot translate with an error, and some patterns crash it.
    """
    if not isinstance(schema, Mapping):
        return {}
    kept: dict[str, Any] = {}
    for keyword, value in schema.items():
        match keyword, value:
            case "type", str() if value in _TYPES:
                kept[keyword] = value
            case "type", [_, *_] if all(one in _TYPES for one in value):
                kept[keyword] = value
            case "required" | "enum", [_, *_]:
                kept[keyword] = value
            case "const", _:
                kept["enum"] = [value]
            case "minItems" | "maxItems", int() if value <= _MOST_COUNTED_ITEMS:
                kept[keyword] = value
            case "properties", dict():
                kept[keyword] = {name: plain(inner) for name, inner in value.items()}
            case "items", dict():
                kept[keyword] = plain(value)
            case "anyOf" | "oneOf", [_, *_]:
                kept["anyOf"] = [plain(inner) for inner in value]
    return kept


def shape(schema: Schema) -> str:
    """The schema as a line for a prompt. Shown the schema itself, a small model tends to repeat it."""
    if "enum" in schema:
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in schema["enum"])
    if "properties" in schema:
        fields = (f"{json.dumps(name)}: {shape(inner)}" for name, inner in schema["properties"].items())
        return f"{{{', '.join(fields)}}}"
    if "items" in schema:
        return f"[{shape(schema['items'])}, ...]"
    return "{...}" if schema.get("type") == "object" else f"<{schema.get('type', 'value')}>"


def parse(reply: str, schema: Schema) -> Any:
    """The first JSON value in the reply that fits the schema. Prose and code fences around it are ignored."""
    start, problem = -1, "it holds no JSON"
    for attempt in range(_MAX_STARTS):
        start = reply.find("[" if schema.get("type") == "array" else "{", start + 1)
        if start < 0:
            break
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(reply, start)
        except (ValueError, RecursionError):
            continue
        found = mismatch(value, schema)
        if found is None:
            return value
        problem, start = problem if attempt else found, end - 1
    raise BadReplyError(f"The model's reply is not what was asked for: {problem}.", "Try a larger model.")


def mismatch(value: Any, schema: Schema) -> str | None:
    """Why the value does not fit the schema, or None if it does."""
    from jsonschema import Draft202012Validator
    from referencing import Registry

    try:
        # With an empty registry a `$ref` in someone else's schema is never fetched.
        error = next(Draft202012Validator(schema, registry=Registry()).iter_errors(value), None)
    except Exception:  # a broken schema fails in no particular way
        return "its schema cannot be checked"
    return None if error is None else str(error.message)[:200]
