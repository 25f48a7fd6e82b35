"""Rewrites what mammoth would drop or misread as the plain paragraphs and text that it shows."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement

from aria_cli.importing.formats import formulas
from aria_cli.importing.formats.word.markup import attribute, name_of, number, text_of, value
from aria_cli.importing.formats.word.numbering import BULLET, Numbering
from aria_cli.importing.formats.word.styles import Styles

BULLET_STYLE = "Bullet"

_WRAPPERS = (
    "AlternateContent", "bdo", "customXml", "dir", "fldSimple", "hyperlink", "moveTo", "oMathPara", "ruby",
    "rubyBase",
)  # fmt: skip
_UNSEEN_RUNS = ("rPr/strike", "rPr/dstrike", "rPr/vanish")
_UNREADABLE = {
    "blip": "picture",
    "imagedata": "picture",
    "chart": "chart",
    "relIds": "diagram",
    "OLEObject": "embedded file",
    "altChunk": "embedded file",
}


class Rewriter:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering
        self._unread: Counter[str] = Counter()
        self._namespace = ""

    def rewrite(self, story: Element) -> None:
        """Change the body, the notes or a page header in place."""
        self._namespace = story.tag.removesuffix(name_of(story))
        before = self._unread["picture"]
        self._rewrite_children(story, None)
        if name_of(story) in ("hdr", "ftr"):  # a logo is no loss
            self._unread["picture"] = before

    def warning(self) -> str:
        """What was met that holds no text to read."""
        counted = [f"{n:,} {what}{'s' if n > 1 else ''}" for what, n in self._unread.items() if n]
        return f"It holds what aria cannot read: {', '.join(counted)}." if counted else ""

    def _rewrite_children(self, parent: Element, style: str | None) -> None:
        parent[:] = [new for child in parent for new in self._rewritten(child, style)]

    def _rewritten(self, element: Element, style: str | None) -> list[Element]:
        name = name_of(element)
        if name.endswith("Pr"):
            return [element]
        if name in _UNREADABLE:
            self._unread[_UNREADABLE[name]] += 1
            return []
        if name == "moveFrom" or (name == "r" and self._is_unseen(element, style)):
            return []
        if name == "oMath":
            return [self._run(formulas.from_word(element))]
        if name == "AlternateContent":  # the same thing twice, in a newer form and an older
            element[:] = [child for form in element.findall("{*}Fallback") or element[:1] for child in form]
        label = self._label(element) if name == "p" else ""
        shown = self._shown_text(element) if name in ("drawing", "fldChar") else ""
        self._rewrite_children(element, value(element, "pPr/pStyle") if name == "p" else style)
        if name == "p":
            self._finish_paragraph(element, label)
        elif name == "tr":  # it may start some columns in
            skipped = min(number(value(element, "trPr/gridBefore")), 63)
            element[:0] = [Element(self._namespace + "tc") for _ in range(skipped)]
        elif name == "drawing":  # mammoth reads text boxes only in the older form
            return [*self._run(shown), self._text_boxes(element)]
        return list(element) if name in _WRAPPERS else [element, *(self._run(shown) if shown else ())]

    def _is_unseen(self, run: Element, style: str | None) -> bool:
        """Whether a run is struck out or hidden."""
        return any(self._styles.of_run(run, style, path) in ("", "1", "true", "on") for path in _UNSEEN_RUNS)

    def _label(self, paragraph: Element) -> str:
        is_deleted = any(value(paragraph, f"pPr/rPr/{mark}") is not None for mark in ("del", "moveFrom"))
        return "" if is_deleted else self._numbering.label(paragraph)

    def _shown_text(self, element: Element) -> str:
        """A picture's description, or what is chosen in an old-style drop-down list."""
        choices = [attribute(entry, "val") for entry in element.iterfind("*/{*}ddList/{*}listEntry")]
        chosen = choices[number(value(element, "ffData/ddList/result")) :][:1]
        described = [f" {text} " for about in element.iterfind("*/{*}docPr") if (text := about.get("descr"))]
        return "".join(chosen + described)

    def _finish_paragraph(self, paragraph: Element, label: str) -> None:
        level = min(self._styles.level(paragraph), 6)
        properties = Element(self._namespace + "pPr")
        if style := f"Heading{level}" if level else BULLET_STYLE if label == BULLET else "":
            SubElement(properties, self._namespace + "pStyle", {self._namespace + "val": style})
        properties.extend(paragraph.findall("{*}pPr/{*}rPr"))  # tells whether its end was deleted
        numbered = (
            [self._run(f"{label} ")] if label not in ("", BULLET) and text_of(paragraph).strip() else []
        )
        paragraph[:] = [properties, *numbered, *(child for child in paragraph if name_of(child) != "pPr")]

    def _text_boxes(self, drawing: Element) -> Element:
        holder = Element(self._namespace + "pict")
        holder.extend(drawing.findall(".//{*}txbxContent"))
        return holder

    def _run(self, text: str) -> Element:
        run = Element(self._namespace + "r")
        SubElement(run, self._namespace + "t").text = text
        return run
