"""What lies over a page's text: the entries of a form, typed notes, and strokes through words."""

from collections.abc import Callable, Iterator
from ctypes import POINTER, c_ushort, cast, create_string_buffer
from typing import Any

from pypdfium2 import PdfPage, raw

from aria_cli.importing.formats.pdf.layout import Box, Line, Word
from aria_cli.language.lines import one_line

_STROKE_POINTS = 2.5  # the thickest, with the margin that PDFium adds
_NOT_NOTES = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)


def strokes(page: PdfPage) -> list[Box]:
    """The thin level lines that are drawn on the page, and those that a reader has struck out text with."""
    drawn = (Box(*path.get_bounds()) for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1))
    found = [box for box in drawn if box.height <= _STROKE_POINTS < box.right - box.left]
    for annotation, kind, _ in _annotations(page):
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            quad = raw.FS_QUADPOINTSF()
            for at in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                found.append(Box(min(xs), min(ys), max(xs), max(ys)))
    return found


def fill_in(page: PdfPage, lines: list[Line]) -> None:
    """Put each entry beside its label, and each comment at the end."""
    printed = [(line, line.box) for line in lines]
    for annotation, kind, box in _annotations(page):
        if kind == raw.FPDF_ANNOT_WIDGET:
            name, text = _field(page, annotation)
        else:
            name, text = "Comment", _text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
        if not text or kind in _NOT_NOTES:
            continue
        is_entry = kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT)
        if not (is_entry and _place(Word(text, box), printed)):
            lines.append(Line([Word(f"{name}: {text}" if name else text, box)], is_filled_in=True))


def _annotations(page: PdfPage) -> Iterator[tuple[Any, int, Box]]:
    """Each visible annotation, with its kind and its place."""
    for at in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, place = raw.FPDFPage_GetAnnot(page, at), raw.FS_RECTF()
        try:
            hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
            if raw.FPDFAnnot_GetRect(annotation, place) and not hidden:
                (left, right), (bottom, top) = (
                    sorted([place.left, place.right]),
                    sorted([place.bottom, place.top]),
                )
                yield annotation, raw.FPDFAnnot_GetSubtype(annotation), Box(left, bottom, right, top)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _field(page: PdfPage, widget: Any) -> tuple[str, str]:
    """A field's name and what was entered."""
    form = page.formenv
    if not form:  # tools that merge or split files keep the fields but lose the form
        return _text(raw.FPDFAnnot_GetStringValue, widget, b"T"), _text(
            raw.FPDFAnnot_GetStringValue, widget, b"V"
        )
    name = _text(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
    name = (name or _text(raw.FPDFAnnot_GetFormFieldName, form, widget)).rstrip(":")
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
        return name, "[x]" if raw.FPDFAnnot_IsChecked(form, widget) else "[ ]"
    options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
    chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, widget, at)]
    labels = ", ".join(_text(raw.FPDFAnnot_GetOptionLabel, form, widget, at) for at in chosen)
    return name, labels or _text(raw.FPDFAnnot_GetFormFieldValue, form, widget)


def _text(getter: Callable[..., int], *arguments: Any) -> str:
    """PDFium gives a string's size when asked without a buffer, and then the string in UTF-16."""
    size = getter(*arguments, None, 0)
    buffer = create_string_buffer(size)
    getter(*arguments, cast(buffer, POINTER(c_ushort)), size)
    return one_line(buffer.raw.decode("utf-16-le", "replace").replace("\0", ""))


def _place(entry: Word, printed: list[tuple[Line, Box]]) -> bool:
    """Put an entry into the line beside it, or else after the label right above it."""
    box = entry.box
    is_tick = entry.text in ("[x]", "[ ]")  # only a tick comes before its label
    beside = [(line, at) for line, at in printed if at.is_level_with(box) and (is_tick or at.left < box.left)]
    above = [
        (line, cell)
        for line, at in printed
        if -at.height / 2 < at.bottom - box.top < at.height
        for cell in line.cells()
        if abs(cell.box.left - box.left) < at.height
    ]
    if beside:
        line, at = max(beside, key=lambda found: (found[1].shared_width(box), found[1].top))
        after = sum(word.box.left < box.left for word in line.words)
        # A field is as wide as it may be, and a table's column is told by where the text is.
        right = min(box.right, box.left + len(entry.text) * at.height / 2)
        line.words.insert(after, Word(entry.text, Box(box.left, at.bottom, right, at.top)))
    elif above:
        line, label = above[0]
        after = sum(word.box.left < label.box.right for word in line.words)
        line.words[after - 1] = line.words[after - 1].followed_by(
            Word(entry.text, label.box), " " if label.text.endswith(":") else ": "
        )
    else:
        return False
    line.is_filled_in = True
    return True
