"""Phrase tables: `data/<language>/<topic>.toml`, read on first use. This is the only code that loads one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "de", "zh")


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
