"""Well-formed HTML to Markdown: markdownify, taught what it would lose or misread."""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import ATX, MarkdownConverter

from aria_cli.importing.formats import formulas, html_tables
from aria_cli.importing.formats.markdown import escaped, unescaped
from aria_cli.language.lines import one_line

# They part paragraphs as a div does.
_BLOCKS = [
    "address", "aside", "center", "dd", "details", "dt", "fieldset", "figure", "footer", "form", "header",
    "hr", "legend", "main", "summary",
]  # fmt: skip
_UNREAD_INPUTS = ("hidden", "password", "submit", "button", "reset", "image", "file")


def to_markdown(html: str) -> str:
    """The page's headings, lists, quotations and code as Markdown, and all else as escaped text."""
    soup = BeautifulSoup(html, "html.parser")
    for element in soup.find_all(["table", *_BLOCKS]):
        if element.name == "table":
            html_tables.dissolve_if_layout(element)
        else:
            element.name = "div"
    converter = _Converter(
        heading_style=ATX, bullets="-", wrap=True, wrap_width=None, strip=["b", "strong", "video", "tr"]
    )
    return str(converter.convert_soup(soup))


class _Converter(MarkdownConverter):
    """markdownify calls `convert_TAG` with an element and the Markdown of what is in it."""

    def escape(self, text: str, parent_tags: Any = None) -> str:
        return escaped(text.replace("\xad", ""))

    def convert_sup(self, el: Tag, text: str, **_: Any) -> str:
        return escaped(formulas.raised(unescaped(text)))

    def convert_sub(self, el: Tag, text: str, **_: Any) -> str:
        return escaped(formulas.lowered(unescaped(text)))

    def convert_math(self, el: Tag, text: str, **_: Any) -> str:
        return escaped(formulas.from_mathml(el))

    def convert_script(self, el: Tag, text: str, **_: Any) -> str:
        return text  # only a formula's source is left by now

    def convert_img(self, el: Tag, text: str, **_: Any) -> str:
        return _spaced(str(el.get("alt", "")))

    def convert_input(self, el: Tag, text: str, **_: Any) -> str:
        kind = str(el.get("type", "")).lower()
        if kind in ("checkbox", "radio"):
            return escaped("[x] " if el.has_attr("checked") else "[ ] ")
        return "" if kind in _UNREAD_INPUTS else _spaced(str(el.get("value", "")))

    def convert_select(self, el: Tag, text: str, **_: Any) -> str:
        return _spaced(", ".join(option.get_text() for option in el.find_all("option", selected=True)))

    def convert_pre(self, el: Tag, text: str, **_: Any) -> str:
        code = text.strip("\n")
        if el.find_parent(["td", "th", "pre"]):
            return _spaced(code)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        return f"\n\n{fence}\n{code}\n{fence}\n\n" if code.strip() else ""

    def convert_td(self, el: Tag, text: str, **_: Any) -> str:
        el[html_tables.TEXT] = one_line(unescaped(text))
        return ""

    convert_th = convert_td

    def convert_table(self, el: Tag, text: str, **_: Any) -> str:
        caption = text.strip()
        return "\n\n".join(["", *filter(None, [caption, *map(escaped, html_tables.lines(el))]), ""])


def _spaced(text: str) -> str:
    return f" {escaped(one_line(text))} " if text.strip() else ""
