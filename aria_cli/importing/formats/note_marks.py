"""The tags and links in a note's text, as Obsidian and Logseq write them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from aria_cli.documents.content import Content, Mention

_MAY_HOLD_MARKS = re.compile(r"\[|#[^\s#]")
_WIKI_LINK = re.compile(r"(!|#)?\[\[([^\[\]\n]{1,500})\]\](?!\()")
_TAG = re.compile(r"(?<![^\s(*_>])#([^\s#.,;:!?*'\"`()\[\]{}<>|\\&=+$%^~@，。；：！？、（）“”’]{1,100})")
_COLOUR = re.compile(r"(?=.*\d)(?:[0-9a-fA-F]{6}|[0-9a-fA-F]{8})")
_ADDRESS = re.compile(r"[a-zA-Z][\w+.-]+:|//")
_PROPERTY = re.compile(r"^[ \t]*(?:- )?(tags|alias|title):: (.*)", re.MULTILINE)


class Marked(NamedTuple):
    text: str  # with each link as it reads, on the line where it was
    mentions: list[Mention]


class _Found(NamedTuple):
    start: int
    stop: int
    shown: str
    mention: Mention | None


def read(text: str) -> Marked:
    """The text with its links shown as their text, and the tags and links in it. Code is left alone."""
    if not _MAY_HOLD_MARKS.search(text):
        return Marked(text, [])
    parser, lines = _parser(), text.split("\n")
    definitions: dict[str, Any] = {}
    mentions: list[Mention] = []
    # The cells of a table's row share its line.
    spans = {(t.map[0], t.map[1]) for t in parser.parse(text, definitions) if t.type == "inline" and t.map}
    for first, last in sorted(spans):
        source = "\n".join(lines[first:last])
        if _MAY_HOLD_MARKS.search(source):
            found: list[_Found] = []
            parser.inline.parse(source, parser, definitions | {"found": found, "source": source}, [])
            mentions += [each.mention for each in found if each.mention]
            lines[first:last] = _shown(source, found).split("\n")
    return Marked("\n".join(lines), mentions)


def with_properties(about: Content, text: str) -> Content:
    """The content with what Logseq's `title::`, `alias::` and `tags::` lines in the text say."""
    for name, value in _PROPERTY.findall(text) if "::" in text else ():
        listed = list(filter(None, (each.strip(" #") for each in re.split(",| #", value))))
        if name == "title":
            about = replace(about, title=about.title or value.strip())
        elif name == "alias":
            about = replace(about, aliases=(*about.aliases, *listed))
        else:
            about = replace(about, mentions=(*about.mentions, *(Mention("tag", tag, tag) for tag in listed)))
    return about


def _shown(source: str, found: list[_Found]) -> str:
    pieces, done = [], 0
    for start, stop, shown, _ in sorted(found, key=lambda each: each.start):
        if start >= done:  # not within a link's label
            lost_line_ends = source.count("\n", start, stop) - shown.count("\n")
            pieces += [source[done:start], shown, "\n" * lost_line_ends]
            done = stop
    return "".join(pieces) + source[done:]


@cache
def _parser() -> MarkdownIt:
    """A parser whose inline rules note where they match, which tokens do not tell."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline", ignoreInvalid=True)
    parser.inline.ruler.at("link", _noting(_markdown_link))
    parser.inline.ruler.before("link", "wiki_link", _noting(_wiki_link))
    parser.inline.ruler.before("link", "tag", _noting(_tag))
    return parser


def _noting(rule: Callable[[StateInline, bool], _Found | None]) -> Callable[[StateInline, bool], bool]:
    def noting(state: StateInline, silent: bool) -> bool:
        if found := rule(state, silent):
            state.pos = found.stop
            if not silent and state.src is state.env["source"]:  # an image's label is parsed apart
                state.env["found"].append(found)
        return bool(found)

    return noting


def _wiki_link(state: StateInline, _: bool) -> _Found | None:
    link = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if link is None:
        return None
    if link[1] == "#":  # Logseq's tag of several words
        return _Found(*link.span(), f"#{link[2]}", Mention("tag", link[2].strip(), f"#{link[2]}"))
    target, _bar, label = link[2].replace("\\|", "|").partition("|")
    note, *places = map(str.strip, target.split("#"))
    if link[1] and re.fullmatch(r"\d+(x\d+)?", label):  # an image's size
        label = ""
    headings = [place for place in places if not place.startswith(("^", "page="))]
    shown = label.replace("|", " ").strip() or " > ".join(filter(None, [note, *headings]))
    return _Found(*link.span(), shown, Mention("link", note, shown) if note else None)


def _markdown_link(state: StateInline, silent: bool) -> _Found | None:
    start, first_token = state.pos, len(state.tokens)
    if not rules_inline.link(state, silent):
        return None
    stop = state.pos
    if silent:
        return _Found(start, stop, "", None)
    href = next(str(t.attrs["href"]) for t in state.tokens[first_token:] if t.type == "link_open")
    label = state.src[start + 1 : state.md.helpers.parseLinkLabel(state, start, True)]
    if _ADDRESS.match(href):  # the address is worth keeping, since aria holds nothing that it leads to
        return _Found(start, stop, f"{label} ({href})" if label not in ("", href) else href, None)
    note = unquote(href.partition("#")[0]).removeprefix("[[").removesuffix("]]")
    return _Found(start, stop, label or note, Mention("link", note, label or note) if note else None)


def _tag(state: StateInline, _: bool) -> _Found | None:
    tag = _TAG.match(state.src, state.pos, state.posMax)
    if tag is None or state.linkLevel or _COLOUR.fullmatch(tag[1]) or not re.search(r"[^\d/_-]", tag[1]):
        return None
    return _Found(*tag.span(), tag[0], Mention("tag", tag[1].rstrip("/_"), tag[0]))
