"""Markdown: its headings divide it, and its text stays as written."""

import re
from collections.abc import Iterator
from dataclasses import replace

from aria_cli.documents.content import Block, Content, under_headings
from aria_cli.importing.formats import frontmatter

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(={2,}+|-{2,}+)\s*+")
_FENCE = re.compile(r"\s*+(`{3,}+(?!.*`)|~{3,}+)")
_NOT_A_TITLE = re.compile(r"\s*+(?:[-*+>|]|\d++[.)]\s)| {4}")
_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]|!?\[([^\[\]]*+)\]\([^()]*+\)")
# Pasted images and Excalidraw's drawings, which would make hundreds of chunks of noise.
_EMBEDDED_DATA = re.compile(
    r"(data:[\w/+.-]{1,60};base64,|```compressed-json)(?:\n*+[\w+/=]{100,}+)++", re.ASCII
)


def read(text: str) -> Content:
    """A note with what its frontmatter says. Its title is otherwise the heading that opens it."""
    about, body = frontmatter.split(text)
    blocks = [*(Block(passage.text + "\n") for passage in about.passages)]
    lines = list(_blocks(_EMBEDDED_DATA.sub(r"\1…", body).split("\n")))
    first = next((block for block in lines if block.text.strip()), Block(""))
    title = about.title or (first.title if first.level == 1 else "")
    return replace(about, passages=under_headings(blocks + lines, "\n"), title=title)


def unmarked(text: str) -> str:
    """A line as it reads: links by their labels, without emphasis."""
    return re.sub(r"[*`]+", "", _LINK.sub(lambda link: link[1] or link[2] or "", text)).strip()


def _blocks(lines: list[str]) -> Iterator[Block]:
    fence, at = "", 0
    while at < len(lines):
        line, block = lines[at], Block(lines[at])
        found = _FENCE.match(line)
        if fence:
            if found and found[1].startswith(fence) and not line[found.end() :].strip():
                fence = ""
        elif found:
            fence = found[1]
        elif heading := _HEADING.fullmatch(line):
            title = heading[2].rstrip()
            closed = title.rstrip("#").endswith(" ")  # "## Title ##", but not "## C#"
            block = Block(line, len(heading[1]), unmarked(title.rstrip("#") if closed else title))
        elif _is_underlined(lines, at):
            at += 1
            block = Block(f"{line}\n{lines[at]}", 1 if "=" in lines[at] else 2, unmarked(line))
        yield block
        at += 1


def _is_underlined(lines: list[str], at: int) -> bool:
    alone = lines[at].strip() and (at == 0 or not lines[at - 1].strip()) and at + 1 < len(lines)
    return bool(alone and _UNDERLINE.fullmatch(lines[at + 1]) and not _NOT_A_TITLE.match(lines[at]))
