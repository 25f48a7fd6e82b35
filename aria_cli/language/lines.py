"""Text as one line of a list or a notice."""

import re


def one_line(text: str, chars: int | None = None) -> str:
    """The text on one line, at most `chars` long."""
    if chars is None:
        return " ".join(text.split())
    line = " ".join(text[: 10 * chars + 1_000].split())
    return line if len(line) <= chars else line[: max(chars - 1, 1)].rstrip() + "…"


def without_controls(text: str) -> str:
    """The text less its control characters, and the overrides that reorder text on screen."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "", text)


def inert(line: str) -> str:
    """The line as Markdown that shows it, with no live HTML, image, link or block. Code stays readable."""
    line = re.sub(r"<(?=[A-Za-z/!?])", "&lt;", line)
    if re.search(r"\][(:\[]", line):
        line = re.sub(r"[\\\[\]]|(?<=\])\(", r"\\\g<0>", line)
    return re.sub(r"^(?:#+ |>|```|~~~)", r"\\\g<0>", line)
