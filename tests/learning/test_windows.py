"""From when until when a statement holds, given what the judge takes it for."""

from datetime import date
from pathlib import Path

import pytest

from aria_cli.learning.validity import window

KINDS = {"beginning": "lasting", "ending": "temporary", "spans": "temporary", "unbounded": "lasting"}


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("data").glob("*.txt")), ids=lambda path: path.stem
)
def test_the_first_and_last_day(path):
    cases = [line.split(" | ") for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    found = [
        [text, *(str(day or "-") for day in window(text, date(2026, 3, 4), KINDS[path.stem])[:2])]
        for text, _, _ in cases
    ]
    assert found == cases
