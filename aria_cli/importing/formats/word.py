"""Word documents: paragraphs, headings, tables, text boxes and notes."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from aria_cli import limits
from aria_cli.documents.content import Block, Content, under_headings
from aria_cli.importing.formats import tables

_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_PARAGRAPH, _TABLE, _TEXT, _VALUE = qn("w:p"), qn("w:tbl"), qn("w:t"), qn("w:val")
_UNSEEN = {qn("w:pPr"), qn("w:del"), qn("w:moveFrom")}


def read(data: bytes) -> Content:
    """The document as it reads with its tracked changes accepted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        limits.check("Unpacked, it", size, limits.DOCUMENT_BYTES, "bytes", "Split it into smaller files.")
        notes = [name for name in archive.namelist() if re.fullmatch(r"word/(foot|end)notes\.xml", name)]
        parts = [parse_xml(archive.read(name)) for name in notes]
    document = docx.Document(io.BytesIO(data))
    levels = {style.style_id: _level(style) for style in document.styles}
    blocks = [block for part in [document.element.body, *parts] for block in _blocks(part, levels)]
    properties = document.core_properties
    title = next((block.title for block in blocks[:1] if block.level), "")
    return Content(
        under_headings(blocks),
        title=title or properties.title.replace("Word Document", ""),
        tags=tuple(filter(None, map(str.strip, re.split("[,;]", properties.keywords)))),
    )


def _level(style: Any) -> int:
    """The heading level of a style. Built-in styles are stored under English names in every language."""
    if found := re.fullmatch(r"title|heading ([1-9])", (style.name or "").lower()):
        return int(found[1] or 0) + 1
    outline = style.element.xpath("w:pPr/w:outlineLvl/@w:val")
    return int(outline[0]) + 2 if outline and outline[0] in list("012345678") else 0


def _blocks(parent: Any, levels: dict[str, int]) -> Iterator[Block]:
    for element in parent:
        if element.tag == _PARAGRAPH:
            style = element.find(f"{qn('w:pPr')}/{qn('w:pStyle')}")
            if text := _text(element).strip():
                yield Block(text, 0 if style is None else levels.get(style.get(_VALUE), 0), text)
        elif element.tag == _TABLE:
            rows = [[text for cell in row.tc_lst for text in _spread(cell)] for row in element.tr_lst]
            # Two columns are as often a form, with the names down the side, as a table with a header.
            has_header = any(len(row) > 2 for row in rows) or element.xpath("w:tr/w:trPr/w:tblHeader")
            yield from map(
                Block, tables.labelled(rows) if has_header else ["\n".join(map(tables.bare, rows))]
            )
        else:
            yield from _blocks(element, levels)


def _spread(cell: Any) -> list[str]:
    return [_text(cell), *[""] * (min(cell.grid_span, 64) - 1)]


def _text(element: Any) -> str:
    if element.tag == _TEXT:
        return str(element.text or "")
    if element.tag in _UNSEEN or str(element.tag).endswith("}Fallback"):  # a second copy, for old readers
        return ""
    inner = _CHARACTERS.get(element.tag) or "".join(map(_text, element))
    return inner + "\n" if element.tag == _PARAGRAPH else inner
