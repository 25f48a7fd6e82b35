"""A file's bytes as text, and what the user should know about how they were read."""

import re
from pathlib import Path
from typing import TextIO

from aria_cli.decoding import decode, encoding_of
from aria_cli.documents.content import UnreadableError, check_length

SAMPLE_BYTES = 200_000

_CONTROL_CODE = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")


def text_of(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and a warning if its encoding had to be guessed or does not fit."""
    used = encoding or encoding_of(data)
    text = decode(data, used)
    if is_binary(text) or text.startswith("{\\rtf"):
        raise UnreadableError(
            "It is not in a format that aria reads.", "Save it as text, Markdown, HTML, CSV, PDF or DOCX."
        )
    check_length(len(text))
    warning = "" if encoding else guess_warning(used, data)
    if not warning and _is_misfit(used, data):
        warning = f"Some of it is not valid {used}, and shows as \ufffd."
    return re.sub("[\0\x1a\ufeff]", "", text), warning


def guess_warning(found: str, data: bytes) -> str:
    """What to tell the user of the encoding that was found. Unicode and plain ASCII leave no doubt."""
    if found.startswith("utf") or decode(data, found).isascii():
        return ""
    return f"Its encoding was guessed to be {found}."


def shows_its_encoding(data: bytes) -> bool:
    """Whether the bytes are plainly Unicode, so that nothing has to be guessed."""
    found = encoding_of(data)
    return not guess_warning(found, data) and not _is_misfit(found, data)


def is_binary(text: str) -> bool:
    """Whether what was decoded was never text."""
    head = text[:4000].rstrip("\0")
    return len(_CONTROL_CODE.findall(head)) > max(len(head) // 50, 1)


def open_text(path: Path) -> TextIO:
    """A file that may be too large to hold, as a stream of text."""
    with path.open("rb") as file:
        encoding = encoding_of(file.read(SAMPLE_BYTES))
    return path.open(encoding=encoding, errors="replace")


def _is_misfit(encoding: str, data: bytes) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return True
    return False
