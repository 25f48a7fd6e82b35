"""The numbers that Word shows before clauses and list items. A file holds only the rules for them."""

import re
from xml.etree.ElementTree import Element

from aria_cli.importing.formats.word.markup import attribute, number, value
from aria_cli.importing.formats.word.styles import Styles

BULLET = "•"

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_CHINESE = " 一二三四五六七八九"


class Numbering:
    """Counts the paragraphs that it is shown, in order."""

    def __init__(self, part: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {attribute(found, "numId"): found for found in part.iterfind("{*}num")}
        self._schemes = {attribute(s, "abstractNumId"): s for s in part.iterfind("{*}abstractNum")}
        self._counts: dict[Element, dict[int, int]] = {}  # lists of one scheme go on counting together
        self._begun: set[tuple[Element, int]] = set()

    def label(self, paragraph: Element) -> str:
        """What stands before the paragraph: "2.1", "Article IV", `BULLET`, or nothing."""
        listed = self._lists.get(self._styles.of_paragraph(paragraph, "pPr/numPr/numId") or "")
        if listed is None or (scheme := self._scheme(listed)) is None:
            return ""
        overrides = {_depth(override): override for override in listed.iterfind("{*}lvlOverride")}
        levels = {
            _depth(level): level for level in [*scheme.iterfind("{*}lvl"), *listed.iterfind("*/{*}lvl")]
        }
        depth = number(self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl"))
        if depth not in levels:
            return ""
        counts = self._counts.setdefault(scheme, {})
        restart = value(overrides[depth], "startOverride") if depth in overrides else None
        if restart and (listed, depth) not in self._begun:
            counts[depth] = number(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else number(value(levels[depth], "start"), 1)
        self._begun.add((listed, depth))
        for deeper in [at for at in counts if at > depth]:
            del counts[deeper]
        return _label(levels, counts, depth)

    def _scheme(self, listed: Element) -> Element | None:
        scheme = self._schemes.get(value(listed, "abstractNumId") or "")
        if scheme is not None and (link := value(scheme, "numStyleLink")):
            return next((s for s in self._schemes.values() if value(s, "styleLink") == link), None)
        return scheme


def _depth(element: Element) -> int:
    return number(attribute(element, "ilvl"))


def _label(levels: dict[int, Element], counts: dict[int, int], depth: int) -> str:
    level = levels[depth]
    if value(level, "numFmt") == "bullet":
        return BULLET
    in_digits = value(level, "isLgl") is not None

    def spell(placeholder: re.Match[str]) -> str:
        at = int(placeholder[1]) - 1
        other = levels.get(at, level)
        count = counts.get(at, number(value(other, "start"), 1))
        return str(count) if in_digits else _spelled(count, value(other, "numFmt") or "")

    pattern = value(level, "lvlText")
    return re.sub("%([1-9])", spell, f"%{depth + 1}." if pattern is None else pattern).strip()


def _spelled(count: int, style: str) -> str:
    """A count in one of Word's number formats, and in digits for the rare ones."""
    if style == "none":
        return ""
    if style == "decimalZero":
        return f"{count:02}"
    if style.startswith(("chineseCounting", "japaneseCounting", "taiwaneseCounting")) and 0 < count < 100:
        tens, units = divmod(count, 10)
        return (f"{_CHINESE[tens]}十".removeprefix("一") if tens else "") + _CHINESE[units].strip()
    spelled = ""
    if style.endswith("Letter") and 0 < count < 800:
        spelled = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    elif style.endswith("Roman") and count < 4000:
        for worth, letters in _ROMAN:
            times, count = divmod(count, worth)
            spelled += letters * times
    return (spelled.upper() if style.startswith("upper") else spelled) or str(count)
