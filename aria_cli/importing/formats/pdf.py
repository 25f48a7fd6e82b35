"""PDFs with embedded text, page by page."""

import io
import logging
import re
import unicodedata

from pypdf import PdfReader

from aria_cli import limits
from aria_cli.documents.content import Content, LockedError, Passage, UnreadableError, check_length
from aria_cli.errors import Remedy
from aria_cli.language.tokens import UNSPACED

# pypdf logs each repair it makes, which Python would print for want of a handler.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]++)[-\xad]\n([^\W\d_]++)")
_LIST_ITEM = re.compile(r"[-–•●▪*]|\(?\w{1,2}[.)] ")
_UNSPACED = re.compile(f"[{UNSPACED}，、]")


def read(data: bytes, password: str | None = None) -> Content:
    """A passage for each page that has text."""
    reader = PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt("") and not (password and reader.decrypt(password)):
        raise LockedError(
            "The password does not open this PDF." if password else "This PDF needs a password.",
            Remedy.GIVE_PASSWORD,
        )
    limits.check("This PDF", len(reader.pages), limits.PDF_PAGES, "pages", "Split it into smaller files.")
    texts, size = [], 0
    for page in reader.pages:
        texts.append(
            _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), page.extract_text())
        )
        check_length(size := size + len(texts[-1]))
    compounds = {word.lower() for text in texts for word in re.findall(r"\b\w++-\w++", text)}
    passages = [
        Passage(_unwrapped(text, compounds), page=number)
        for number, text in enumerate(texts, 1)
        if text.strip()
    ]
    if not passages:
        raise UnreadableError(
            "This PDF has no text to extract: it looks scanned, and needs OCR.",
            "Add a text layer, for example with ocrmypdf, and import the result.",
        )
    if 2 * (blank := len(texts) - len(passages)) > len(texts):
        return Content(
            passages, warning=f"{blank:,} of its {len(texts):,} pages have no text, and may need OCR."
        )
    return Content(passages)


def _is_row(line: str) -> bool:
    """Whether a line has so many numbers that it is likely from a table."""
    cells = line.split()
    return 4 * sum(any(map(str.isdigit, cell)) for cell in cells) >= len(cells)


def _unwrapped(text: str, compounds: set[str]) -> str:
    """A page's lines joined into paragraphs, so that its words and sentences are whole."""

    def rejoin(found: re.Match[str]) -> str:
        hyphenated = f"{found[1]}-{found[2]}"
        return hyphenated if hyphenated.lower() in compounds or found[2][0].isupper() else found[1] + found[2]

    lines = [" ".join(line.split()) for line in text.splitlines()]
    lengths = sorted(map(len, lines))
    full = max(0.75 * lengths[len(lengths) * 3 // 4], 25)
    joined = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not line or not following or _LIST_ITEM.match(following) or line.endswith(("-", "\xad")):
            gap = "\n"
        elif line.endswith(tuple(".!?:。！？")):
            gap = " " if len(line) >= full else "\n\n"
        elif following[0].islower() or (len(line) >= full and not (_is_row(line) and _is_row(following))):
            gap = "" if _UNSPACED.match(line[-1]) else " "
        else:
            gap = "\n"
        joined += [line, gap]
    return _BROKEN_WORD.sub(rejoin, "".join(joined)).strip()
