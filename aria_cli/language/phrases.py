"""Phrase tables: `data/<language>/<topic>.toml`, read on first use. This is the only code that loads one."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "de", "zh")
_REFERENCE = re.compile(r"\{([a-z_]+)\}")


@cache
def table(topic: str, language: str) -> dict[str, Any]:
    """One language's table for a topic; empty if the language has none."""
    path = Path(__file__).with_name("data") / language / f"{topic}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


@cache
def listed(topic: str, name: str) -> tuple[str, ...]:
    """The list called `name`, from every language."""
    return tuple(phrase for language in LANGUAGES for phrase in table(topic, language).get(name, ()))


@cache
def word_set(topic: str, name: str, languages: tuple[str, ...] = LANGUAGES) -> frozenset[str]:
    """The words of the entry called `name`, which is one string with spaces between them."""
    return frozenset(word for language in languages for word in table(topic, language).get(name, "").split())


def expanded(pattern: str, entry: Callable[[str], str], reference: re.Pattern[str] = _REFERENCE) -> str:
    """A pattern with each `{name}` replaced by `entry(name)` as a group. An entry may refer to others."""
    return reference.sub(lambda found: f"(?:{expanded(entry(found[1]), entry, reference)})", pattern)
