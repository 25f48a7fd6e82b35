"""Finds the JSON in a model's reply, and checks it against a schema."""

import json
from typing import Any

from aria_cli.models.chat.dialects import Schema
from aria_cli.models.chat.failures import BadReplyError

_MAX_STARTS = 20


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
