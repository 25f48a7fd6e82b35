"""Word documents. mammoth makes HTML of them, once what it would drop has been written out as plain text."""

import io
import re
import zipfile
from dataclasses import replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import mammoth

from aria_cli import limits
from aria_cli.documents.content import Content
from aria_cli.importing.formats import html
from aria_cli.importing.formats.word.markup import name_of, text_of
from aria_cli.importing.formats.word.numbering import Numbering
from aria_cli.importing.formats.word.rewriting import BULLET_STYLE, Rewriter
from aria_cli.importing.formats.word.styles import Styles

_STORY = re.compile(r"word/(document|footnotes|endnotes|comments|header|footer)\d*\.xml")
_STYLE_MAP = "\n".join(
    [
        *(f"p.Heading{level} => h{level}:fresh" for level in range(1, 7)),
        f"p.{BULLET_STYLE} => ul > li:fresh",
        "comment-reference => sup",
    ]
)
_LINK_BACK = re.compile(r'<a href="#(?:footnote|endnote|comment)-ref-[^"]*">↑</a>')


def read(data: bytes) -> Content:
    """The document as it reads with its tracked changes accepted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        limits.check("Unpacked, it", size, limits.DOCUMENT_BYTES, "bytes", "Split it into smaller files.")
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))}

    styles = Styles(_take(parts, "word/styles"))
    rewriter = Rewriter(styles, Numbering(_take(parts, "word/numbering"), styles))
    stories = {name: ElementTree.fromstring(parts[name]) for name in sorted(parts) if _STORY.fullmatch(name)}
    body = next(stories[name] for name in stories if "document" in name).findall("{*}body")[0]
    opening = next((block for block in body if text_of(block).strip()), body)
    title = " ".join(text_of(opening).split()) if name_of(opening) == "p" and styles.level(opening) else ""
    for story in stories.values():
        rewriter.rewrite(story)
    body[:] = [*_margin(stories, "header"), *body, *_margin(stories, "footer")]
    parts |= {name: ElementTree.tostring(story, "utf-8") for name, story in stories.items()}

    properties = _take(parts, "docProps/core")
    return replace(
        html.read(_as_html(parts)),
        title=title or properties.findtext("{*}title", "").replace("Word Document", ""),
        tags=tuple(filter(None, map(str.strip, re.split("[,;]", properties.findtext("{*}keywords", ""))))),
        warning=rewriter.warning(),
    )


def _take(parts: dict[str, bytes], stem: str) -> Element:
    """Parse a part that mammoth then has no use for. Its name may end in a number, and it may be absent."""
    name = next((name for name in parts if re.fullmatch(rf"{stem}\d*\.xml", name)), None)
    return Element("absent") if name is None else ElementTree.fromstring(parts.pop(name))


def _margin(stories: dict[str, Element], kind: str) -> list[Element]:
    """The blocks of the page headers or footers, each once, without a bare page number."""
    blocks = {text_of(block): block for name, story in stories.items() if kind in name for block in story}
    return [block for text, block in blocks.items() if len(text.strip()) > 3 or any(map(str.isalpha, text))]


def _as_html(parts: dict[str, bytes]) -> str:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    result = mammoth.convert_to_html(
        packed, style_map=_STYLE_MAP, include_default_style_map=False, include_embedded_style_map=False
    )
    return _LINK_BACK.sub("", result.value)
