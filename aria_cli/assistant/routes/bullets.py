"""Answers that are lists."""

from collections.abc import Sequence

from aria_cli.assistant.replies import say
from aria_cli.assistant.situation import Situation


def bulleted(
    situation: Situation, heading: str, lines: Sequence[str], total: int = 0, command: str = ""
) -> str:
    """A heading and its lines. If there are `total` in all, it says which command shows the rest."""
    body = [f"- {line}" for line in lines]
    if total > len(lines):
        body.append("- " + say("more", situation.text, count=f"{total - len(lines):,}", command=command))
    return "\n".join([heading, "", *body]).strip()
