"""Web pages: the text a reader sees, without scripts and menus."""

import re
from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from aria_cli import limits
from aria_cli.documents.content import Block, Content, under_headings
from aria_cli.importing.formats import tables
from aria_cli.language.timestamps import parse_date

_UNSEEN = "script, style, template, noscript, svg, iframe, select, nav, [role=navigation], [hidden]"
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LINES = {"br", "li", "dt", "dd", "tr"}
_PARAGRAPHS = {
    "address", "article", "aside", "blockquote", "caption", "details", "div", "dl", "fieldset", "figcaption",
    "figure", "footer", "form", "header", "hr", "main", "ol", "p", "section", "summary", "table", "ul",
}  # fmt: skip
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)[^<>]*+(?<!/)>")
_NEVER_NESTED = {
    "a", "area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta",
    "option", "p", "param", "source", "td", "th", "tr", "track", "wbr",
}  # fmt: skip


def declared_encoding(data: bytes) -> str | None:
    """The encoding that a page names in its head."""
    found = re.search(rb"""(?:charset|encoding)\s*=\s*["']?([\w-]{2,30})""", data[:4096], re.IGNORECASE)
    return found[1].decode() if found else None


def parse(text: str) -> LexborHTMLParser:
    """The page as a tree. Its depth is checked first, since the parser's time grows with its square."""
    opened: list[str] = []
    counts: Counter[str] = Counter()
    for tag in _TAG.finditer(text):
        name = tag[2].lower()
        if tag[1] and counts[name]:
            while opened[-1] != name:
                counts[opened.pop()] -= 1
            counts[opened.pop()] -= 1
        elif not tag[1] and name not in _NEVER_NESTED:
            opened.append(name)
            counts[name] += 1
            limits.check("This page", len(opened), limits.HTML_DEPTH, "nested tags", "Save it as text.")
    return LexborHTMLParser(text)


def read(text: str) -> Content:
    """A page or a fragment of one, divided by its headings."""
    page = parse(text)
    title = page.css_first("head > title")
    for node in reversed(page.css(_UNSEEN)):
        node.decompose()
    blocks = list(_blocks(page.body)) if page.body else []
    named = " ".join(title.text().split()) if title else ""
    return Content(
        under_headings(blocks),
        title=named or next((block.title for block in blocks if block.level == 1), ""),
        date=parse_date(_meta(page, "article:published_time") or _meta(page, "date")),
        tags=tuple(filter(None, map(str.strip, _meta(page, "keywords").split(",")))),
    )


def _meta(page: LexborHTMLParser, name: str) -> str:
    node = page.css_first(f'meta[name="{name}" i], meta[property="{name}" i]')
    return (node.attributes.get("content") or "") if node else ""


def _blocks(root: LexborNode) -> Iterator[Block]:
    pieces: list[str] = []
    pending: list[LexborNode | Block | str] = [Block(""), *_children(root)]  # a stack, so depth costs nothing
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif isinstance(node, Block):
            lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
            if text := "\n".join(filter(None, lines)):
                yield Block(text, node.level, " ".join(text.strip("¶# ").split()))
            if node.text:
                yield node
            pieces.clear()
        else:
            pending += _opened(node)


def _opened(node: LexborNode) -> list[LexborNode | Block | str]:
    """What stands for a node on the stack, last first. A block ends the text before it."""
    tag = node.tag or ""
    if node.is_text_node:
        return [(node.text_content or "").replace("\n", " ").replace("\xad", "")]
    if tag == "pre":
        return [Block(node.text().strip("\n"))]
    if tag == "table" and (rows := _labelled_rows(node)):
        return [*map(Block, reversed(rows)), *node.css("caption")[:1], Block("")]
    if tag in _HEADINGS or tag in _PARAGRAPHS:
        return [Block("", _HEADINGS.get(tag, 0)), *_children(node), Block("")]
    if tag == "img":
        return [f" {node.attributes.get('alt') or ''} "]
    gap = "\n" if tag in _LINES else " " if tag in ("td", "th") else ""
    return [gap, *_children(node), gap]


def _children(node: LexborNode) -> list[LexborNode]:
    return [child for child in node.iter(include_text=True) if not child.is_comment_node][::-1]


def _labelled_rows(table: LexborNode) -> list[str]:
    """The rows of a table that has a header. One that only lays out a page gives none."""
    rows = [row for part in table.iter() for row in part.iter() if row.tag == "tr"]
    cells = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in rows]
    if not any(len(row) > 1 and all(cell.tag == "th" for cell in row[1:]) for row in cells[:3]):
        return []
    return tables.labelled([[text for cell in row for text in _spread(cell)] for row in cells])


def _spread(cell: LexborNode) -> list[str]:
    span = cell.attributes.get("colspan") or ""
    width = int(span) if span.isdecimal() and len(span) < 3 else 1
    return [cell.text(separator=" "), *[""] * (width - 1)]
