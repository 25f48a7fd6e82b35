"""Reads and changes `config.toml`."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_origin

from aria_cli.config.checking import SettingError, build, member
from aria_cli.config.settings import Settings
from aria_cli.decoding import decode
from aria_cli.errors import AriaError, UsageError
from aria_cli.plain import plain

_LIST_REMEDY = "See every setting with: aria config list"


def load(path: Path) -> Settings:
    """The settings in the file; the defaults if there is none."""
    try:
        return _parse(_read(path))
    except (SettingError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise _broken(path, error) from error


def flatten(settings: Settings) -> dict[str, Any]:
    """Every setting under its dotted key."""

    def walk(prefix: str, data: Mapping[str, Any]) -> dict[str, Any]:
        flat: dict[str, Any] = {}
        for name, value in data.items():
            flat |= walk(f"{prefix}{name}.", value) if isinstance(value, dict) else {prefix + name: value}
        return flat

    return walk("", plain(settings))


def get(settings: Settings, key: str) -> Any:
    """The value of one dotted key, or a section as a dict."""
    _type_of(key)
    value = plain(settings)
    for name in key.split("."):
        if name not in value:
            raise AriaError(f"{key} is not set.", _LIST_REMEDY)
        value = value[name]
    return value


def changed(path: Path, key: str, value: str | None) -> tuple[str, Settings]:
    """The file's text with `key` set (or removed, for None), and the settings it gives. Comments stay."""
    import tomlkit

    try:
        tomllib.loads(_read(path))  # for its clearer errors
        document = tomlkit.parse(_read(path))
    except (tomllib.TOMLDecodeError, tomlkit.exceptions.TOMLKitError) as error:
        raise _broken(path, error) from error
    *sections, name = key.split(".")
    table: Any = document
    for section in sections:
        if not isinstance(table.get(section), dict):
            table[section] = {}
        table = table[section]
    if value is not None:
        table[name] = _typed(key, value)
    elif table.pop(name, None) is None:
        _type_of(key)
    text = tomlkit.dumps(document)
    try:
        return text, _parse(text)
    except SettingError as error:
        raise _broken(path, error) from error


def save(path: Path, text: str) -> None:
    """Replace the file in one step, so that no reader sees half of it."""
    path = path.resolve()  # a link into the user's dotfiles stays a link
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8", newline="")
        draft.replace(path)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise AriaError(
            f"Cannot write {path}: {error.strerror}.", "Check the folder's permissions and free space."
        ) from error


def _read(path: Path) -> str:
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise AriaError(f"Cannot read {path}: {error.strerror}.", "Check its permissions.") from error
    return raw.decode() if raw.isascii() else decode(raw)  # loading chardet would slow every start


def _parse(text: str) -> Settings:
    settings: Settings = build(Settings, tomllib.loads(text))
    return settings


def _type_of(key: str) -> Any:
    kind: Any = Settings
    names = key.split(".")
    try:
        for depth, name in enumerate(names):
            kind = member(kind, name, ".".join(names[:depth]))
    except SettingError as error:
        raise UsageError(str(error), _LIST_REMEDY) from error
    return kind


def _typed(key: str, text: str) -> object:
    """What a value typed on the command line means for this key."""
    kind = _type_of(key)
    value: object = str(Path(text).expanduser().absolute()) if text and key.endswith(".path") else text
    if kind is not str and get_origin(kind) is not Literal:
        try:
            value = tomllib.loads(f"value = {text.lower() if kind is bool else text}")["value"]
        except tomllib.TOMLDecodeError:
            if get_origin(kind) is tuple:
                value = [item.strip() for item in text.split(",") if item.strip()]
    try:
        build(kind, value, key)
    except SettingError as error:
        raise UsageError(str(error), "Nothing was changed.") from error
    return value


def _broken(path: Path, error: Exception) -> AriaError:
    return AriaError(
        f"{path} is not valid: {str(error).rstrip('.')}{'' if str(error).endswith('?') else '.'}",
        "Correct the file, or move it away to use the defaults.",
    )
