"""The phrases that worked-out answers look for and reply with, from each language's `worked` table."""

import re

from aria_cli.language import measures, rules
from aria_cli.language.dates import lower
from aria_cli.language.phrases import table

LANGUAGES = ("en", "de")
TOPIC = "worked"


def find(name: str, text: str, language: str | None = None) -> re.Match[str] | None:
    """The rule's first match, in this language or else in any. Short statements do not show theirs."""
    return (
        rules.search(TOPIC, language, name, lower(text)) if language else rules.find(TOPIC, name, lower(text))
    )


def reply(name: str, language: str, *words: object, **values: object) -> str:
    line: str = table(TOPIC, language)["replies"][name]
    return line.format(*words, **values)


def unit_name(unit: str, language: str, *, several: bool = False) -> str:
    name: str = table(TOPIC, language)["units"].get(unit, (unit, unit))[several]
    return name


def amount(value: float, unit: str, language: str) -> str:
    """The value with its unit. A true minus sign keeps it from being taken for a bullet."""
    return measures.written(value, unit_name(unit, language, several=value != 1), language).replace("-", "−")
