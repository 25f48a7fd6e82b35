"""Commands that need no model, against a minimal typer program that prints its help."""

import sys

from harness import ARIA, alternating, finish, process, ratio, scratch

from aria_cli import Aria

MINIMAL = '''
import typer
app = typer.Typer({options})
@app.command()
def hello(name: str):
    """Say hello."""
app()
'''

with scratch(), Aria.open() as aria:
    for number in range(50):
        aria.remember(f"Box {number} in the cellar holds {number + 2} jars")
    usual, plain, *times = alternating(
        process(sys.executable, "-c", MINIMAL.format(options=""), "--help"),
        process(sys.executable, "-c", MINIMAL.format(options="rich_markup_mode=None"), "--help"),
        process(*ARIA, "--help"),
        process(*ARIA, "memories", "list"),
    )
    for name, time_s in zip(("aria --help", "aria memories list"), times, strict=True):
        ratio(name, time_s, usual, 1.5)
    print(f"     (with typer's rich help turned off, the minimal program takes {plain:.3g} s)")
finish()
