"""Text as the judge's input: pieces of the base model's vocabulary, with marks that compare two texts.

The `tokenizers` library takes half a second to load this vocabulary, which every command would pay.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from aria_cli.language.spelling import one_edit_apart
from aria_cli.language.tokens import UNSPACED, fold
from aria_cli.models.judge.labels import TASKS

MAX_PIECES = 128  # up to here, the base model tells every distance between two pieces apart
START, SEPARATOR = 1, 2
# Each piece has one mark: how its word occurs in the other text. Each task has its own set.
ALONE, SIMILAR, SHARED = range(3)
MARKS = 3 * len(TASKS)

_WORD_START = "▁"
_LONGEST_PIECE = 16
_UNKNOWN_SCORE = -30.0
_KIN_LETTERS = 5


class Encoded(NamedTuple):
    ids: list[int]
    marks: list[int]
    spans: list[tuple[int, int]]  # where in the first text its pieces stand; they follow `START`


class Encoder:
    def __init__(self, pieces: Sequence[str], scores: Sequence[float]) -> None:
        self._ids = dict(zip(pieces, range(len(pieces)), strict=True))
        self._scores = scores
        self._split = lru_cache(maxsize=20_000)(self._likeliest_split)

    def encode(self, task: str, first: str, second: str | None = None) -> Encoded:
        """One text or a pair. What does not fit is cut from the end of the longer one."""
        ours, theirs = self._pieces(first), self._pieces(second or "")
        room = MAX_PIECES - 3
        ours = ours[: max(room - len(theirs), room // 2)]
        theirs = theirs[: room - len(ours)]
        ids, marks = [START], [ALONE]
        sides = [(ours, first, second or ""), *([] if second is None else [(theirs, second, first)])]
        for pieces, text, other in sides:
            by_character = _marks(text, other)
            ids += [*(piece for piece, _, _ in pieces), SEPARATOR]
            marks += [*(by_character[stop - 1] for _, _, stop in pieces), ALONE]
        offset = 3 * TASKS.index(task)
        return Encoded(ids, [offset + mark for mark in marks], [(start, stop) for _, start, stop in ours])

    def length(self, text: str) -> int:
        return len(self._pieces(text))

    def _pieces(self, text: str) -> list[tuple[int, int, int]]:
        return [
            (piece, word.start() + start, word.start() + stop)
            for word in re.finditer(r"\S{1,200}", text[: 12 * MAX_PIECES])
            for piece, start, stop in self._split(word[0])
        ]

    def _likeliest_split(self, word: str) -> list[tuple[int, int, int]]:
        """The pieces whose scores add up highest. A character that no piece holds is given as its bytes."""
        text = _WORD_START + "".join(map(_plain, word))
        best: list[tuple[float, int]] = [(0.0, 0)]
        for stop in range(1, len(text) + 1):
            options = [(best[stop - 1][0] + _UNKNOWN_SCORE, stop - 1)]
            for start in range(max(0, stop - _LONGEST_PIECE), stop):
                if (piece := self._ids.get(text[start:stop])) is not None:
                    options.append((best[start][0] + self._scores[piece], start))
            best.append(max(options))
        found: list[tuple[int, int, int]] = []
        stop = len(text)
        while stop:
            start = best[stop][1]
            names = [text[start:stop]]
            if names[0] not in self._ids:
                names = [f"<0x{byte:02X}>" for byte in names[0].encode(errors="replace")]
            found[:0] = [(self._ids[name], max(start - 1, 0), max(stop - 1, 1)) for name in names]
            stop = start
        return found


def _plain(character: str) -> str:
    """The character as the base model saw it, unless that would change the text's length."""
    plain = unicodedata.normalize("NFKC", character).replace("’", "'").replace("...", ":")
    return plain if len(plain) == 1 else character


def _marks(text: str, other: str) -> list[int]:
    """A mark for each character. A small model is poor at seeing that two rare words are the same."""
    marks = [ALONE] * len(text)
    if other:
        pattern = rf"[{UNSPACED}]|[^\W_{UNSPACED}]+"
        others = {fold(word) for word in re.findall(pattern, other[: 12 * MAX_PIECES])}
        for found in re.finditer(pattern, text[: 12 * MAX_PIECES]):
            word = fold(found[0])
            mark = SHARED if word in others else SIMILAR if any(_akin(word, o) for o in others) else ALONE
            marks[slice(*found.span())] = [mark] * len(found[0])
    return marks


def _akin(first: str, second: str) -> bool:
    """Whether one word is another form of the other, a part of it, or a slip of the finger."""
    short, long = sorted((first, second), key=len)
    if len(short) < 3 or not short.isalpha():
        return False
    if len(short) < _KIN_LETTERS:
        return long.startswith(short) and (len(long) - len(short) == 1 or len(short) > 3)
    return short in long or short[:_KIN_LETTERS] == long[:_KIN_LETTERS] or one_edit_apart(short, long)
