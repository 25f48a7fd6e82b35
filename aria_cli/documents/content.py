"""What reading a file gives, whatever its format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from aria_cli import limits
from aria_cli.documents.event_times import EventTimes
from aria_cli.errors import AriaError

READER_VERSION = 3  # raise it when files read differently, and the next sync reads them again
HEADING_SEPARATOR = " > "
_HEADING_CHARS = 120


class Passage(NamedTuple):
    """Markdown or plain text under one heading or on one page. Blank lines part its paragraphs."""

    text: str
    heading: str = ""
    page: int | None = None
    lines: Sequence[int] = ()  # for each line of the text, its number in a Markdown or text file

    @property
    def line(self) -> int | None:
        """The line of the file on which it starts, counted from 1."""
        return self.lines[0] if self.lines else None


class Block(NamedTuple):
    """A stretch of text that starts on `line` of its file. A heading has a `level` from 1, and a `title`."""

    text: str
    level: int = 0
    title: str = ""
    line: int | None = None


class Mention(NamedTuple):
    """A tag or a link within a note's text, and how it reads there."""

    kind: Literal["tag", "link"]
    name: str  # the tag, or the link's target
    shown: str


class Record(NamedTuple):
    """Which message, event or contact a document is, in whatever file it stands."""

    identity: str  # its Message-ID or UID
    occurrence: str = ""  # the start that it changes in a series, as `event_times.occurrence_name` gives it
    revision: int = 0


@dataclass(frozen=True, slots=True)
class Content:
    passages: list[Passage]
    title: str = ""
    date: datetime | None = None
    tags: tuple[str, ...] = ()
    author: str = ""
    warning: str = ""
    remedy: str = ""  # for the warning
    aliases: tuple[str, ...] = ()
    mentions: tuple[Mention, ...] = ()
    kind: str = "document"  # or mail, event, contact
    record: Record | None = None
    times: EventTimes | None = None  # of an event
    attachments: int = 0  # of mail, which are named but not read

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


def plain(text: str) -> Content:
    """A text without headings or any other marks."""
    return Content([Passage(text, lines=range(1, text.count("\n") + 2))] if text.strip() else [])


def under_headings(blocks: Iterable[Block]) -> list[Passage]:
    """One passage for each heading, of its blocks line by line. A heading with no text goes with the next."""
    passages: list[Passage] = []
    path: list[Block] = []
    section: list[Block] = []
    has_body = False

    def close() -> None:
        if filled := [at for at, block in enumerate(section) if block.text.strip()]:
            kept = section[filled[0] : filled[-1] + 1]
            titles = [" ".join(block.title.split())[:_HEADING_CHARS] for block in path]
            heading = HEADING_SEPARATOR.join(filter(None, titles))
            lines = [b.line + below for b in kept if b.line for below in range(b.text.count("\n") + 1)]
            passages.append(Passage("\n".join(block.text for block in kept), heading, lines=lines))
        section.clear()

    for block in blocks:
        if block.level:
            if has_body:
                close()
            path[:] = [*(above for above in path if above.level < block.level), block]
            has_body = False
        else:
            has_body = has_body or bool(block.text.strip())
        section.append(block)
    close()
    return passages
