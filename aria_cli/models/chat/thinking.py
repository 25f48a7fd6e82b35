"""Keeps a reasoning model's thinking out of its reply."""

import re
from collections.abc import Iterable, Iterator

_NAMES = ("think", "thinking", "thought", "reasoning")
_OPENING = re.compile(f"<({'|'.join(_NAMES)})>", re.IGNORECASE)
_STRAY_CLOSING = re.compile(r"(?<!`)</think>(?!`)", re.IGNORECASE)


def without_thinking(pieces: Iterable[str]) -> Iterator[str]:
    """The stream without `<think>` blocks and leading space, wherever the pieces split the tags."""
    pending, last, closing = "", "", None
    for piece in pieces:
        pending += piece
        while pending:
            if closing:
                ended = closing.search(pending)
                if not ended:
                    pending = pending[-len(closing.pattern) :]
                    break
                pending, closing = pending[ended.end() :], None
                continue
            found = _OPENING.search(pending)
            stop = found.start() if found else _start_of_unfinished_tag(pending)
            if found and (pending[:stop] or last).endswith("`"):  # the tag is being talked about
                stop, found = found.end(), None
            text = pending[:stop] if last else pending[:stop].lstrip()
            pending = pending[found.end() if found else stop :]
            if text:
                last = text
                yield text
            if found:
                closing = re.compile(f"</{found[1]}>", re.IGNORECASE)
            elif not stop:
                break
    if pending and not closing:
        yield pending


def after_thinking(reply: str) -> str:
    """A whole reply without thinking whose opening tag was part of the model's prompt template."""
    return _STRAY_CLOSING.split(reply)[-1].strip()


def _start_of_unfinished_tag(text: str) -> int:
    start = text.rfind("<")
    unfinished = start >= 0 and any(f"<{name}>".startswith(text[start:].lower()) for name in _NAMES)
    return start if unfinished else len(text)
