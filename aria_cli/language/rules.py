"""Named regular expressions from the phrase tables.

`{name}` in a pattern stands for the table's entry of that name. A list means any of its members.
"""

import re
from functools import cache, partial

from aria_cli.language.phrases import expanded, table

_NEVER = "(?!)"


def search(topic: str, language: str, name: str, text: str) -> re.Match[str] | None:
    """The rule's first match in lower-case text."""
    return rule(topic, language, name).search(text)


@cache
def rule(topic: str, language: str, name: str) -> re.Pattern[str]:
    """The compiled rule, which matches whole words. One that the language lacks matches nothing."""
    entry = partial(_entry, topic, language)
    body = f"(?:{expanded(entry(name), entry)})"
    return re.compile(body if language == "zh" else rf"(?:(?<!\w)|(?!\w)){body}(?:(?!\w)|(?<!\w))")


def _entry(topic: str, language: str, name: str) -> str:
    entry = table(topic, language).get(name, _NEVER)
    # A line break in a long entry stands for `|`.
    return "|".join(entry.splitlines() if isinstance(entry, str) else entry)
