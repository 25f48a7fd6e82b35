"""Renders a growing Markdown text on a terminal."""

import time
from typing import Self

from markdown_it import MarkdownIt
from rich.console import Console
from rich.live import Live
from rich.markdown import Markdown
from rich.segment import Segment, Segments
from rich.spinner import Spinner

from aria_cli.cli import terminal

_REDRAW_S = 0.05
# HTML stays text, where rich would drop it. So do link definitions, which would swallow "[1]: notes.md".
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"]).disable("reference")


class MarkdownStream:
    """Prints finished blocks for good and redraws only the last, so a long answer scrolls like any output."""

    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._live = Live(
            Spinner("dots", style="dim"),
            console=self._console,
            transient=True,
            refresh_per_second=15,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._open = ""  # the text of the blocks that may still change
        self._started = False
        self._drawn = 0.0

    def __enter__(self) -> Self:
        self._live.start()
        terminal.interrupt_with(self._live.stop)
        return self

    def __exit__(self, *_: object) -> None:
        terminal.end_progress()
        self._print(self._open)

    def add(self, piece: str) -> None:
        self._open += piece
        if time.monotonic() - self._drawn < _REDRAW_S:
            return
        starts = [t.map[0] for t in _PARSER.parse(terminal.harmless(self._open)) if t.level == 0 and t.map]
        lines = self._open.split("\n")
        if len(starts) > 1 and starts[-1] < len(lines) - 1:  # a block's first line decides what it is
            done, self._open = "\n".join(lines[: starts[-1]]), "\n".join(lines[starts[-1] :])
            self._live.update("")
            self._print(done)
        tail = self._lines(self._open)[-max(self._console.height - 2, 1) :]
        self._live.update(Segments([segment for line in tail for segment in line][:-1]), refresh=True)
        self._live.start()  # again, if a notice or a question came in between
        terminal.interrupt_with(self._live.stop)
        self._drawn = time.monotonic()

    def _print(self, text: str) -> None:
        if lines := self._lines(text):
            self._console.print(Segments(segment for line in lines for segment in line), end="")
            self._started = True

    def _lines(self, text: str) -> list[list[Segment]]:
        """The rendered lines, each with its line end, after a blank one if a block came before."""
        markdown = Markdown("", code_theme="ansi_dark", hyperlinks=False)
        markdown.parsed = _PARSER.parse(terminal.harmless(text))
        for token in markdown.parsed:
            for child in token.children or ():
                if child.type == "softbreak":  # in a chat, a new line means a new line
                    child.type = "hardbreak"
        lines = [_trimmed(line) for line in self._console.render_lines(markdown, pad=False)]
        while lines and not lines[0]:
            del lines[0]
        while lines and not lines[-1]:
            del lines[-1]
        if lines and self._started:
            lines.insert(0, [])
        return [[*line, Segment.line()] for line in lines]


def _trimmed(line: list[Segment]) -> list[Segment]:
    """The line without the padding that would be copied along with it."""
    while line and not line[-1].text.strip():
        line.pop()
    return [*line[:-1], Segment(line[-1].text.rstrip(), line[-1].style)] if line else []
