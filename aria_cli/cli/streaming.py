"""Shows an answer while it arrives: as Markdown on a terminal, as it is when piped."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aria_cli.cli.terminal import end_progress, harmless


@contextmanager
def live_answer() -> Iterator[Callable[[str], None]]:
    """Gives the function to call with each piece of the answer."""
    end_progress()
    if sys.stdout.isatty():
        from aria_cli.cli.markdown import MarkdownStream

        with MarkdownStream() as stream:
            yield stream.add
        return
    last = "\n"

    def write(piece: str) -> None:
        nonlocal last
        last = piece or last
        print(harmless(piece), end="", flush=True)

    try:
        yield write
    finally:
        if not last.endswith("\n"):
            print(flush=True)
