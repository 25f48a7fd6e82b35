"""What a paragraph or a run of text gets from its style."""

import re
from xml.etree.ElementTree import Element

from aria_cli.importing.formats.word.markup import attribute, number, value

_MAX_ANCESTORS = 20
_BODY_TEXT = 9  # the outline level of what is no heading


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in part.iterfind("{*}style")}
        self._inherited: dict[tuple[str | None, str], str | None] = {}

    def inherited(self, style_id: str | None, path: str) -> str | None:
        """A property of a style, or of the nearest style that it is based on."""
        if (style_id, path) not in self._inherited:
            found, style = None, self._styles.get(style_id or "")
            for _ in range(_MAX_ANCESTORS):
                if style is None or (found := value(style, path)) is not None:
                    break
                style = self._styles.get(value(style, "basedOn") or "")
            self._inherited[style_id, path] = found
        return self._inherited[style_id, path]

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        own = value(paragraph, path)
        return self.inherited(value(paragraph, "pPr/pStyle"), path) if own is None else own

    def of_run(self, run: Element, paragraph_style: str | None, path: str) -> str | None:
        styles = (value(run, "rPr/rStyle"), paragraph_style)
        found = (value(run, path), *(self.inherited(style, path) for style in styles))
        return next((text for text in found if text is not None), None)

    def level(self, paragraph: Element) -> int:
        """1 for the title, 2 for a top heading and so on, and 0 for text."""
        style_id = value(paragraph, "pPr/pStyle")
        # Built-in styles are stored under English names in every language.
        name = self.inherited(style_id, "name") or style_id or ""
        if found := re.fullmatch(r"title|heading ?([1-9])", name.lower()):
            return number(found[1]) + 1
        outline = number(self.of_paragraph(paragraph, "pPr/outlineLvl"), _BODY_TEXT)
        return outline + 2 if outline < _BODY_TEXT else 0
