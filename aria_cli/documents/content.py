"""What reading a file gives, whatever its format."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from aria_cli import limits
from aria_cli.errors import AriaError

HEADING_SEPARATOR = " > "
_HEADING_CHARS = 120


class Passage(NamedTuple):
    """Text under one heading or on one page. Blank lines part its paragraphs."""

    text: str
    heading: str = ""
    page: int | None = None


class Block(NamedTuple):
    """A stretch of text. A heading has a `level` from 1 up, and reads `title`."""

    text: str
    level: int = 0
    title: str = ""


@dataclass(frozen=True, slots=True)
class Content:
    passages: list[Passage]
    title: str = ""
    date: datetime | None = None
    tags: tuple[str, ...] = ()
    author: str = ""
    warning: str = ""

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self.passages)


class UnreadableError(AriaError):
    """A file gives no text."""


class LockedError(UnreadableError):
    """A PDF needs a password that was not given."""


def check_length(characters: int) -> None:
    """Refuse a document with more text than the limit."""
    limits.check("Its text", characters, limits.DOCUMENT_CHARS, "characters", "Split it into smaller files.")


def under_headings(blocks: Iterable[Block], joiner: str = "\n\n") -> list[Passage]:
    """One passage for each heading. A heading with nothing under it goes with the next."""
    passages: list[Passage] = []
    path: list[Block] = []
    parts: list[str] = []
    has_body = False

    def close() -> None:
        if (text := joiner.join(parts).strip("\n")).strip():
            titles = [" ".join(block.title.split())[:_HEADING_CHARS] for block in path]
            passages.append(Passage(text, HEADING_SEPARATOR.join(filter(None, titles))))
        parts.clear()

    for block in blocks:
        if block.level:
            if has_body:
                close()
            path[:] = [*(above for above in path if above.level < block.level), block]
            has_body = False
        else:
            has_body = has_body or bool(block.text.strip())
        parts.append(block.text)
    close()
    return passages
