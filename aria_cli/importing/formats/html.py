"""Web pages: the text a reader sees, without scripts, menus and what is struck out."""

import html
import re
from collections import Counter
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from aria_cli import limits
from aria_cli.documents.content import Content
from aria_cli.importing.formats import html_converter, markdown
from aria_cli.language.timestamps import parse_date

_UNSEEN = (
    'script:not([type^="math/tex"]), style, template, noscript, svg, iframe, nav, [role=navigation],'
    ' [hidden], [style*="display:none" i], [style*="display: none" i], rp, datalist'
)
_STRUCK = 'del, s, strike, [style*="line-through" i]'
# KaTeX, MathJax and MediaWiki give each formula several times.
_SECOND_COPIES = (
    ".katex-html, mjx-math, span.MathJax, span.MathJax_CHTML, .MathJax_Preview, .mwe-math-element math"
)
_CHECKBOXES = {
    "[x] ": ".checkbox-on, [role=checkbox][aria-checked=true]",
    "[ ] ": ".checkbox-off, [role=checkbox][aria-checked=false]",
}
_MERE_STYLE = "a, code, em, font, i, kbd, mark, samp, small, span, u"
_WITHIN_A_LINE = ("b", "strong", "ruby", "rb", "q", "cite", "sup", "sub")
_PAGE_BREAKS = r"[epub\:type~=pagebreak], [role=doc-pagebreak]"
_PAGE_NUMBER_CHARS = 12
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_CONVERTER_DEPTH = 100  # it recurses
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)[^<>]*+(?<!/)>")
_NEVER_NESTED = {
    "a", "area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta",
    "option", "p", "param", "source", "td", "th", "tr", "track", "wbr",
}  # fmt: skip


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
    page = parse(from_xhtml(text) if text.startswith("<?xml") else text)
    title = page.css_first("head > title")
    content = markdown.read_converted(_as_markdown(page))
    return replace(
        content,
        title=(" ".join(title.text().split()) if title else "") or content.title,
        date=parse_date(_meta(page, "article:published_time") or _meta(page, "date")),
        tags=tuple(filter(None, map(str.strip, _meta(page, "keywords").split(",")))),
    )


def from_xhtml(text: str) -> str:
    """HTML drops a CDATA section, and takes an empty <title/> for an opening tag that swallows the page."""
    text = _CDATA.sub(lambda section: html.escape(section[1], quote=False), text)
    return re.sub(r"<(title|script|style|textarea|iframe|a|span|div)\b([^<>]*)/>", r"<\1\2></\1>", text)


def _move_readings(page: LexborHTMLParser) -> None:
    """Put the readings of ruby text at the end of their paragraph, where they break no word."""
    for ruby in page.css("ruby"):
        readings = ruby.css("rt")
        said = "".join(reading.text(strip=True) for reading in readings)
        for reading in reversed(readings):
            reading.remove()
        block = ruby.parent
        while block and block.tag in _WITHIN_A_LINE:
            block = block.parent
        if block and said:
            block.insert_child(f" ({said})")


def _as_markdown(page: LexborHTMLParser) -> str:
    for node in reversed(page.css(f"{_UNSEEN}, {_STRUCK}, {_SECOND_COPIES}")):
        if node.tag not in ("html", "body"):  # some pages hide themselves until their scripts have run
            node.remove()
    for node in reversed(page.css(_PAGE_BREAKS)):
        if len(node.text(strip=True)) <= _PAGE_NUMBER_CHARS:
            node.remove()
    for mark, selector in _CHECKBOXES.items():
        for node in page.css(selector):
            node.insert_before(mark)
            node.unwrap(delete_empty=True)
    for node in page.css(_MERE_STYLE):
        node.unwrap(delete_empty=True)
    _move_readings(page)
    for tag, depth in ("div", _CONVERTER_DEPTH - 30), ("*", _CONVERTER_DEPTH):  # spares tables and lists
        for node in page.css("* > " * depth + tag):
            node.insert_before(" ")
            node.unwrap(delete_empty=True)
    return html_converter.to_markdown(page.body.html or "") if page.body else ""


def _meta(page: LexborHTMLParser, name: str) -> str:
    node = page.css_first(f'meta[name="{name}" i], meta[property="{name}" i]')
    return (node.attributes.get("content") or "") if node else ""
