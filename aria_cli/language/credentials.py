"""Passwords, keys, PINs and account numbers."""

from aria_cli.language import rules
from aria_cli.language.dates import lower
from aria_cli.language.guessing import table_language


def holds_credential(text: str) -> bool:
    """Whether the text seems to give one."""
    lowered = lower(text)
    return any(
        rules.search("credentials", language, "credential", lowered)
        for language in {"en", table_language(text)}
    )
