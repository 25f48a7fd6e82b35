"""The real judge on the committed suites. The floors lie well under the figures in docs/benchmarks.md."""

from pathlib import Path

import pytest

from benchmarks.quality import __main__ as quality

SUITES = Path(quality.__file__).with_name("suites")


@pytest.mark.parametrize(
    ("suite", "floors"),
    [
        ("messages.json", {"caught": 0.85, "ignored": 0.8}),
        ("diaries/beekeeper.json", {"computed": 0.6, "right": 0.6, "kept": 0.88, "retired": 0.6}),
        ("desks/choir-secretary.json", {"right": 0.75, "declined": 0.6, "computed": 1}),
    ],
)
def test_a_suite_keeps_its_floors(suite, floors, capsys):
    quality.main([str(SUITES / suite)])
    figures = dict(pair.split("=") for pair in capsys.readouterr().out.split() if "=" in pair)
    assert {name: figures[name] for name, floor in floors.items() if float(figures[name]) < floor} == {}
