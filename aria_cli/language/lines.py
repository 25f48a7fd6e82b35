"""Text as one line of a list or a notice."""


def one_line(text: str, chars: int | None = None) -> str:
    """The text on one line, at most `chars` long."""
    if chars is None:
        return " ".join(text.split())
    line = " ".join(text[: 10 * chars + 1_000].split())
    return line if len(line) <= chars else line[: max(chars - 1, 1)].rstrip() + "…"
