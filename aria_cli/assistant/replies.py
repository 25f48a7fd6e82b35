"""What aria says in its own words, in the language of the message."""

from aria_cli.language.guessing import table_language
from aria_cli.language.phrases import table


def say(name: str, message: str, /, **values: object) -> str:
    """The line called `name`, as a reply to `message`."""
    line: str = table("replies", table_language(message))[name]
    return line.format(**values)


def away_line(message: str, number: int) -> str:
    """One of the out-of-office lines."""
    lines: list[str] = table("replies", table_language(message))["away"]
    return lines[number % len(lines)]
