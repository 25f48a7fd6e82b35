"""A page's characters as words and lines, in the order in which the file gives them."""

import unicodedata
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from functools import reduce
from itertools import groupby

from pypdfium2 import PdfPage, PdfTextPage, raw

from aria_cli.importing.formats import formulas
from aria_cli.importing.formats.pdf.layout import Box, Line, Word

_HYPHEN_AT_LINE_END = 2  # PDFium's code for it
_NOWHERE = Box(0, 0, 0, 0)
_SPACE, _LINE_END = Word(" ", _NOWHERE), Word("\n", _NOWHERE)
_EXPONENT = frozenset("0123456789+-−")


def lines_of(page: PdfPage, strokes: list[Box]) -> tuple[list[Line], float]:
    """The lines without what the strokes strike out, and the share of characters that have no letter."""
    with closing(page.get_textpage()) as text:
        characters = list(_characters(text))
    lost = sum(not character.text for character in characters)
    lines: list[Line] = []
    gap = "\n"
    for character in _letters_in_order(_unstruck(characters, strokes)):
        if character.text in (" ", "\n"):
            gap = max(gap, character.text, key=["", " ", "\n"].index)
        elif character.text:
            _append(lines, character, gap)
            gap = ""
    return [_words_in_order(line) for line in lines], lost / max(len(characters), 1)


def _append(lines: list[Line], character: Word, gap: str) -> None:
    if gap == "\n":
        # PDFium also ends a line before and after a superscript.
        last = lines[-1].words[-1].box if lines else _NOWHERE
        distance = character.box.left - last.right
        if not (character.box.is_level_with(last) and distance > -last.height / 4):
            lines.append(Line([character]))
            return
        gap = " " if distance > last.height / 8 else ""
    words = lines[-1].words
    if gap:
        words.append(character)
    else:
        words[-1] = words[-1].followed_by(character, "")


def _characters(text: PdfTextPage) -> Iterator[Word]:
    """Each character with its box. Its text is empty if its font names no letter for it."""
    rectangle = raw.FS_RECTF()
    base: tuple[int, Box] | None = None  # the last character that could bear an exponent
    for at in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text.raw, at)
        letter = "-" if code == _HYPHEN_AT_LINE_END else chr(code) if code <= 0x10FFFF else ""
        if letter.isspace():
            yield _LINE_END if letter in "\r\n" else _SPACE
            continue
        raw.FPDFText_GetLooseCharBox(text.raw, at, rectangle)
        box = Box(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
        if letter in _EXPONENT and base and _is_raised(text, at, box, *base):
            letter = letter if code == _HYPHEN_AT_LINE_END else formulas.raised(letter + "0")[0]
        else:
            base = at, box
        if not " " < letter <= "~":
            letter = "" if raw.FPDFText_HasUnicodeMapError(text.raw, at) == 1 else _plain(letter)
        yield Word(letter, box)
        if code == _HYPHEN_AT_LINE_END:
            yield _LINE_END


def _plain(letter: str) -> str:
    """A ligature or an Arabic letter's joined form as its letters; nothing for a control code."""
    if "\ufb00" <= letter <= "\ufdff" or "\ufe70" <= letter <= "\ufefc":
        return unicodedata.normalize("NFKC", letter)
    return "" if letter < " " or letter in "\ufffd\ufffe" else letter


def _is_raised(text: PdfTextPage, at: int, box: Box, base_at: int, base: Box) -> bool:
    if box.height > 0.85 * base.height or not -base.height / 4 < box.left - base.right < 2 * base.height:
        return False
    return 0.15 * base.height < _baseline(text, at) - _baseline(text, base_at) < 0.6 * base.height


def _baseline(text: PdfTextPage, at: int) -> float:
    x, y = c_double(), c_double()
    raw.FPDFText_GetCharOrigin(text.raw, at, x, y)
    return y.value


def _unstruck(characters: list[Word], strokes: list[Box]) -> list[Word]:
    """A stroke strikes out the characters that it runs through, if it starts and ends with them."""
    by_height: dict[int, list[int]] = {}
    for at, (_, box) in enumerate(characters if strokes else ()):
        if 0 < box.height < 100:
            for y in range(round(box.bottom + 0.33 * box.height), round(box.bottom + 0.6 * box.height) + 1):
                by_height.setdefault(y, []).append(at)
    struck: set[int] = set()
    for stroke in strokes:
        level = {at: characters[at].box for at in by_height.get(round((stroke.top + stroke.bottom) / 2), ())}
        crossed = {
            at: box for at, box in level.items() if 2 * box.shared_width(stroke) > box.right - box.left
        }
        if len(crossed) > 1:
            first, last = min(crossed.values()), max(crossed.values())
            if max(abs(first.left - stroke.left), abs(last.right - stroke.right)) < first.height / 2:
                struck.update(crossed)
    return [character for at, character in enumerate(characters) if at not in struck]


def _letters_in_order(characters: list[Word]) -> Iterator[Word]:
    """PDFium gives some right-to-left words backwards, but the places of their letters tell the order."""
    for is_leftwards, run in groupby(_glyphs(characters), key=lambda glyph: _is_leftwards(glyph.text)):
        letters = list(run)
        if is_leftwards:
            letters.sort(key=lambda glyph: glyph.box.left + glyph.box.right, reverse=True)
        yield from letters


def _words_in_order(line: Line) -> Line:
    """Likewise for the words of a line that mixes directions. It runs as most of its words do."""
    leftwards = sum(_is_leftwards(word.text) for word in line.words)
    if not leftwards:
        return line
    runs_left = leftwards > sum(word.text[0].isalpha() for word in line.words) / 2
    placed = sorted(line.words, key=lambda word: word.box.left, reverse=runs_left)
    words: list[Word] = []
    for is_leftwards, run in groupby(placed, key=lambda word: _is_leftwards(word.text)):
        group = list(run)
        words += group if is_leftwards == runs_left else [reduce(Word.followed_by, reversed(group))]
    return Line(words)


def _glyphs(characters: list[Word]) -> Iterator[Word]:
    """Joins the characters that share one place: the halves of an emoji, or the letters of a ligature."""
    for box, group in groupby(characters, key=lambda character: character.box):
        pieces = list(group)
        if len(pieces) == 1 or box is _NOWHERE:
            yield from pieces
        else:
            units = "".join(piece.text for piece in pieces).encode("utf-16", "surrogatepass")
            text = units.decode("utf-16", "ignore")
            yield Word(text[::-1] if _is_leftwards(text) else text, box)


def _is_leftwards(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
