"""The records of a JSON array or of JSON Lines, one at a time, so that a file's size costs no memory."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from aria_cli import limits

_READ_CHARS = 1 << 16
_GAP = re.compile(r"[\s,\ufeff\x1e]*")
_MAX_BAD_IN_A_ROW = 100
# Unlike the streaming parsers, this one takes the lone surrogates and NaN that real exports hold.
_DECODER = json.JSONDecoder()


class Record(NamedTuple):
    where: str  # "line 3", or "record 3" in an array
    value: Any
    fault: str = ""


class _UnreadableError(Exception):
    pass


def records(stream: TextIO) -> Iterator[Record]:
    """Each record, or the fault in its place. Reading goes on after a bad line; a broken array ends there."""
    window = _Window(stream)
    count = bad_in_a_row = 0
    in_array = False
    while char := window.peek():
        if char == ("]" if in_array else "["):
            in_array = not in_array
            window.advance(window.at + 1)
            continue
        if char in "#/`":  # a comment, or the fence of a Markdown code block
            window.skip_line()
            continue
        count += 1
        where = f"record {count}" if in_array else f"line {window.line}"
        try:
            value = window.decode()
        except _UnreadableError as error:
            bad_in_a_row += 1
            if in_array or bad_in_a_row >= _MAX_BAD_IN_A_ROW:
                yield Record(where, None, f"{error}, so the rest of the file was not read")
                return
            yield Record(where, None, str(error))
            window.skip_line()
        else:
            bad_in_a_row = 0
            yield Record(where, value)
    if in_array:
        yield Record(f"record {count + 1}", None, "the file is cut off here")


class _Window:
    """The part of the text that is in memory."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._text = ""
        self.at = 0
        self.line = 1

    def advance(self, to: int) -> None:
        self.line += self._text.count("\n", self.at, to)
        self.at = to

    def peek(self) -> str:
        """The first character of the next record. Empty at the end."""
        while True:
            gap = _GAP.match(self._text, self.at)
            self.advance(gap.end() if gap else self.at)
            if self.at < len(self._text) or not self._read_more():
                return self._text[self.at : self.at + 1]

    def skip_line(self) -> None:
        while (end := self._text.find("\n", self.at)) < 0:
            self.at = len(self._text)
            if not self._read_more():
                return
        self.advance(end)

    def decode(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self.at)
            except json.JSONDecodeError as error:
                # The longest token that the window's edge can cut is a pair of \uXXXX escapes.
                at_edge = error.msg.startswith("Unterminated") or error.pos >= len(self._text) - 12
                if at_edge and len(self._text) - self.at > limits.DOCUMENT_CHARS:
                    raise _UnreadableError(
                        f"it is past the limit of {limits.DOCUMENT_CHARS:,} characters"
                    ) from None
                if not (at_edge and self._read_more()):
                    problem = "it is not valid JSON, or is cut off" if at_edge else "it is not valid JSON"
                    raise _UnreadableError(problem) from None
            except RecursionError:
                raise _UnreadableError(f"it is nested more than {limits.NESTING_DEPTH} deep") from None
            except ValueError:
                raise _UnreadableError("it holds a number with thousands of digits") from None
            else:
                self.advance(end)
                return value

    def _read_more(self) -> bool:
        # Doubling keeps the repeated attempts at one long record linear in all.
        held = len(self._text) - self.at
        more = self._stream.read(max(_READ_CHARS, min(held, limits.DOCUMENT_CHARS - held)))
        if more:
            self._text, self.at = self._text[self.at :] + more, 0
        return bool(more)
