"""Words and lines with their places on a page, in points from its bottom left corner."""

from dataclasses import dataclass
from typing import NamedTuple

_COLUMN_GAP = 0.8  # of a line's height: wider than the spaces of justified text


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def is_level_with(self, other: "Box") -> bool:
        """Whether the two stand on one line."""
        return 2 * (min(self.top, other.top) - max(self.bottom, other.bottom)) > min(
            self.height, other.height
        )

    def shared_width(self, other: "Box") -> float:
        """How far the two overlap from side to side. Below zero, it is the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


class Word(NamedTuple):
    text: str
    box: Box

    def followed_by(self, other: "Word", space: str = " ") -> "Word":
        left, right = min(self.box.left, other.box.left), max(self.box.right, other.box.right)
        return Word(self.text + space + other.text, Box(left, self.box.bottom, right, self.box.top))


@dataclass(slots=True)
class Line:
    words: list[Word]
    is_filled_in: bool = False  # it holds an entry of a form

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def box(self) -> Box:
        return self.words[0].followed_by(self.words[-1]).box

    def cells(self) -> list[Word]:
        """Its words, joined wherever no wide gap parts them."""
        cells = self.words[:1]
        for word in self.words[1:]:
            if -word.box.shared_width(cells[-1].box) > _COLUMN_GAP * word.box.height:
                cells.append(word)
            else:
                cells[-1] = cells[-1].followed_by(word)
        return cells
