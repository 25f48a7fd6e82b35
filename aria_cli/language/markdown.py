"""Markdown as tokens: markdown-it, set up for notes."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


def blocks(text: str) -> "list[Token]":
    """The tokens of a text's blocks, with their lines in `map`. What is inline is left unparsed."""
    return _parser(inline=False).parse(text)


def inline(text: str) -> "list[Token]":
    """The tokens within one block."""
    return [token for line in _parser(inline=True).parseInline(text) for token in line.children or ()]


def unmarked(text: str) -> str:
    """One block as it reads: links by their labels, without emphasis."""
    return "".join(" " if token.type.endswith("break") else token.content for token in inline(text)).strip()


@cache
def _parser(*, inline: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # HTML in a note is only text here: as a block it would hide the headings and lists after it.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser if inline else parser.disable("inline")
