"""Checks TOML data against the types of the settings."""

import dataclasses
from typing import Annotated, Any, Literal, cast, get_args, get_origin

_NAMES = {str: "text", bool: "true or false", int: "a whole number", float: "a number"}


class SettingError(ValueError):
    """A key is unknown, or its value has the wrong type. The caller knows the remedy."""


def build(kind: Any, value: object, key: str = "") -> Any:
    """Return `value` as the type `kind`, or say which key is wrong."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is dict or dataclasses.is_dataclass(kind):
        if not isinstance(value, dict):
            raise SettingError(f"{key} must be a section, as in [{key}].")
        built = {
            name: build(member(kind, name, key), item, f"{key}.{name}".lstrip("."))
            for name, item in value.items()
        }
        return cast(Any, kind)(**built)
    if origin is tuple:
        items = value if isinstance(value, list) else [value]
        return tuple(build(arguments[0], item, key) for item in items)
    if origin is Literal:
        if value not in arguments:
            raise SettingError(f"{key} must be one of {', '.join(arguments)}, not {value!r}.")
        return value
    if origin is Annotated:
        number, low, high = build(arguments[0], value, key), arguments[1], arguments[2]
        if not low <= number <= high:
            raise SettingError(f"{key} must be between {low:,} and {high:,}, not {value!r}.")
        return number
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise SettingError(f"{key} must be {_NAMES[kind]}, not {value!r}.")
    return float(value) if kind is float and isinstance(value, int) else value


def member(kind: Any, name: str, section: str) -> Any:
    """The type of the key `name` within a section of type `kind`."""
    if get_origin(kind) is dict:
        return get_args(kind)[1]
    known = {f.name: f.type for f in dataclasses.fields(kind)} if dataclasses.is_dataclass(kind) else {}
    if name not in known:
        from difflib import get_close_matches

        prefix = f"{section}." if section else ""
        hint = "".join(f" Did you mean {prefix}{close}?" for close in get_close_matches(name, known, 1))
        raise SettingError(f"There is no setting {prefix}{name}.{hint}")
    return known[name]
