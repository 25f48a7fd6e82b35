"""Values as plain JSON data, the same for every front end."""

import dataclasses
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import PurePath
from typing import Any


def plain(value: object) -> Any:
    """Turn dataclasses into dicts, and times into ISO 8601. Fields with a leading `_` stay out."""
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if not field.name.startswith("_")]
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {str(name): plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, PurePath) else value
