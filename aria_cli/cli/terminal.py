"""Everything the command line prints or asks goes through here, so stored text is always just text."""

import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO, TypeVar

from aria_cli.errors import AriaError, UsageError
from aria_cli.language.lines import one_line
from aria_cli.listener import Listener

T = TypeVar("T")

# Control characters other than tab and newline, and the overrides that reorder text on screen.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_PROGRESS_DELAY_S = 0.3
_PROGRESS_LOG_INTERVAL_S = 10.0
_clear: Callable[[], None] | None = None


class Hyperlink(str):
    """Text that a terminal lets the user open, if it can."""

    address: str

    def __new__(cls, text: str, address: str) -> "Hyperlink":
        link = super().__new__(cls, text)
        link.address = address
        return link


def harmless(text: str) -> str:
    """The text with escape codes made visible instead of obeyed."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def width() -> int:
    return shutil.get_terminal_size((100, 24)).columns


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def say(*parts: str | tuple[str, str]) -> None:
    """Print one line of the result. A part is text, or (text, style)."""
    _write(sys.stdout, parts)


def note(*parts: str | tuple[str, str]) -> None:
    """Print a notice, which is not part of the result."""
    styled = [(part, "dim") if isinstance(part, str) else part for part in parts]
    if styled and sys.stderr.isatty():
        lead = sum(len(text) for text, _ in styled[:-1])
        styled[-1] = wrapped(styled[-1][0], lead), styled[-1][1]
    _write(sys.stderr, styled)


def wrapped(text: str, lead: int = 0) -> str:
    """The text broken between words to fit the terminal, after `lead` characters on its first line."""
    import textwrap

    wrapper = textwrap.TextWrapper(width(), break_long_words=False, break_on_hyphens=False)
    return "\n".join(wrapper.fill(line) for line in ("\0" * lead + text).split("\n"))[lead:]


def table(rows: Iterable[Sequence[str]]) -> None:
    """Print rows whose first cell is an id and whose last is text, wrapped to fit a terminal."""
    import textwrap

    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    indent = sum(widths[:-1]) + 2 * (len(widths) - 1)
    room = width() - indent
    for *lead, text in cells:
        if sys.stdout.isatty():
            gap = "\n" + " " * (indent if room >= 30 else 2)
            lines = textwrap.wrap(text, room if room >= 30 else max(width() - 2, 10))
            text = ("" if room >= 30 else gap) + gap.join(lines)
        say(*((cell.ljust(widths[n] + 2), "dim" if n else "cyan") for n, cell in enumerate(lead)), text)


def report(value: T, as_json: bool, show: Callable[[T], None]) -> None:
    """Print a result as JSON or for a person."""
    if as_json:
        say_json(value)
    else:
        show(value)


def say_json(value: object) -> None:
    """Print a value as one line of JSON, which is valid in any locale."""
    from aria_cli.plain import plain

    text = json.dumps(plain(value), ensure_ascii="utf" not in (sys.stdout.encoding or "utf").lower())
    end_progress()
    print(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def show_error(error: Exception) -> None:
    """Print cause and remedy, never a traceback."""
    if isinstance(error, AriaError):
        cause, remedy = error.cause, error.remedy
    elif isinstance(error, OSError) and error.strerror:
        cause = f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
        remedy = "Check the path, its permissions and the free space."
    else:
        cause = f"Something unexpected went wrong ({type(error).__name__}: {one_line(str(error), 200)})."
        remedy = "This is a bug. For the traceback, run the command again as: aria --debug …"
    note(("Error: ", "red"), (cause, ""))
    if remedy:
        note((remedy, ""))


def interactive() -> bool:
    """Whether there is a person to ask."""
    return sys.stdin is not None and sys.stdin.isatty()


def confirm(question: str) -> bool:
    """Ask for a yes. Without a terminal the answer is no."""
    if not interactive():
        return False
    _write(sys.stderr, [(question, "yellow"), " [y/N] "], end="")
    return sys.stdin.readline().strip().lower() in ("y", "yes", "j", "ja", "是")


def require_yes(question: str, yes: bool) -> bool:
    """Whether to go ahead: `--yes` was given or the user agrees. With neither possible it is wrong usage."""
    if not yes and not interactive():
        raise UsageError("Nothing was changed: there is no terminal to ask on.", "Add --yes to go ahead.")
    return yes or confirm(question)


def interrupt_with(clear: Callable[[], None]) -> None:
    """Name the function that takes a passing display off the screen before anything else is printed."""
    global _clear
    _clear = clear


def end_progress() -> None:
    """Clear the progress bar or spinner, if one is on screen."""
    global _clear
    clear, _clear = _clear, None
    if clear:
        clear()


class TerminalListener(Listener):
    """Shows each notice once, and progress for tasks that take a while."""

    def __init__(self) -> None:
        self._said: set[str] = set()
        self._due: dict[str, float] = {}

    def notice(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            note(text)

    def progress(self, task: str, done: int, total: int | None) -> None:
        live, now = sys.stderr.isatty(), time.monotonic()
        if done == total:
            if self._due.pop(task, None):
                end_progress()
        elif now >= self._due.setdefault(task, now + (_PROGRESS_DELAY_S if live else 2.0)):
            self._due[task] = now + (0.1 if live else _PROGRESS_LOG_INTERVAL_S)
            if total:
                filled = 20 * min(done, total) // total
                line = f"{task} [{'#' * filled}{'-' * (20 - filled)}] {done / total:.0%}"
            else:
                line = f"{task} {done:,}"
            if live:
                room = width() - 1
                end_progress()
                print("\r" + harmless(line)[:room].ljust(room), end="", file=sys.stderr, flush=True)
                interrupt_with(lambda: print("\r" + " " * room, end="\r", file=sys.stderr, flush=True))
            else:
                note(line)


def _write(stream: TextIO, parts: Iterable[str | tuple[str, str]], end: str = "\n") -> None:
    end_progress()
    colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    colour = colour and (os.name != "nt" or "WT_SESSION" in os.environ)  # the old console prints the codes
    pieces = []
    for part in parts:
        text, style = (part, "") if isinstance(part, str) else part
        shown = harmless(text)
        if colour and isinstance(text, Hyperlink) and os.environ.get("TERM") != "linux":  # it prints the code
            shown = _linked(shown, text.address)
        pieces.append(f"\x1b[{_STYLES[style]}m{shown}\x1b[0m" if colour and style else shown)
    print("".join(pieces), end=end, file=stream, flush=True)


def _linked(shown: str, address: str) -> str:
    """An OSC 8 hyperlink. Only printable ASCII goes into it, so no address can end the sequence early."""
    from urllib.parse import quote

    safe = quote(address, safe="%/:?#[]@!$&'()*+,;=", errors="replace")
    return f"\x1b]8;;{safe}\x1b\\{shown}\x1b]8;;\x1b\\"
