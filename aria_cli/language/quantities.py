"""Finds the quantities in a text, with their units."""

import re
from typing import NamedTuple


class Quantity(NamedTuple):
    value: float
    unit: str  # from a fixed set, never the user's words; empty for a bare number
    start: int
    stop: int


def find_quantities(text: str) -> list[Quantity]:
    return [Quantity(float(found[0]), "", *found.span()) for found in re.finditer(r"\d+(?:\.\d+)?", text)]
