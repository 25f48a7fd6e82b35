"""Commands that need no model, against a minimal typer program that prints its help, rich off."""

import sys

from harness import ARIA, alternating, finish, process, ratio, scratch

from aria_cli import Aria

MINIMAL = '''
import typer
app = typer.Typer(rich_markup_mode=None)
@app.command()
def hello(name: str):
    """Say hello."""
app()
'''

with scratch(), Aria.open() as aria:
    for number in range(50):
        aria.remember(f"Box {number} in the cellar holds {number + 2} jars")
    minimal_s, *times = alternating(
        process(sys.executable, "-c", MINIMAL, "--help"),
        process(*ARIA, "--help"),
        process(*ARIA, "memories", "list"),
    )
    for name, time_s in zip(("aria --help", "aria memories list"), times, strict=True):
        ratio(name, time_s, minimal_s, 1.5)
finish()
