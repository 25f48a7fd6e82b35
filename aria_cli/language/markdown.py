"""The one parser of Markdown: markdown-it, set up for notes."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_WIKI_LINK_CHARS = 500


def blocks(text: str) -> "list[Token]":
    """The tokens of a text's blocks, with their lines in `map`. What is inline is left unparsed."""
    return _parser(inline=False).parse(text)


def inline(text: str) -> "list[Token]":
    """The tokens within one block. A `wiki_link` has its label as `content` and a `target` in `meta`."""
    return [token for line in _parser(inline=True).parseInline(text) for token in line.children or ()]


def unmarked(text: str) -> str:
    """One block as it reads: links by their labels, without emphasis."""
    return "".join(" " if token.type.endswith("break") else token.content for token in inline(text)).strip()


@cache
def _parser(*, inline: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # HTML in a note is only text here: as a block it would hide the headings and lists after it.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    return parser if inline else parser.disable("inline")


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    """Reads [[target]], [[target|label]], and the same after a "!"."""
    if not state.src.startswith(("[[", "![["), state.pos):
        return False
    start = state.src.index("[[", state.pos) + 2
    stop = state.src.find("]]", start, min(start + _WIKI_LINK_CHARS, state.posMax))
    if stop <= start or "[" in state.src[start:stop]:
        return False
    if not silent:
        target, _, label = state.src[start:stop].partition("|")
        token = state.push("wiki_link", "", 0)
        token.content, token.meta = (label or target).strip(), {"target": target.strip()}
    state.pos = stop + 2
    return True
