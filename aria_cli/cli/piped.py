"""Reads what was piped in, without hanging on a pipe that nobody writes to."""

import io
import os
import stat
import sys
import time

from aria_cli import limits
from aria_cli.cli.terminal import note
from aria_cli.errors import AriaError

# A pipe that is merely inherited, as under ssh or an editor, looks the same as one whose writer is slow.
WAIT_S = 3.0


def piped_text(*, wait: bool) -> str:
    """The text on stdin; empty for a terminal, or unless `wait` for a pipe that stays silent."""
    if sys.stdin is None or sys.stdin.isatty():
        return ""
    if not wait and not _has_input():
        note(
            f"Nothing came on stdin within {WAIT_S:g} seconds, so it was left out. To wait for it, add: -f -"
        )
        return ""
    most = 4 * limits.MESSAGE_CHARS
    data = sys.stdin.buffer.read(most + 1)
    limits.check("The piped text is too long: it", len(data), most, "bytes", "Import it instead.")
    if not data.strip():
        return ""
    from aria_cli.decoding import decode
    from aria_cli.importing.formats.decoding import is_binary

    text = decode(data)
    if is_binary(text) or data.startswith(b"%PDF"):
        raise AriaError("What was piped in is not text.", "Give the file with -f FILE.")
    return text


def _has_input() -> bool:
    """Whether reading would return without waiting on a silent writer. The end of input counts."""
    try:
        descriptor = sys.stdin.fileno()
    except io.UnsupportedOperation:
        return True
    mode = os.fstat(descriptor).st_mode
    if not (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)):
        return True
    if sys.platform == "win32":  # where select() takes only sockets
        import _winapi
        import msvcrt

        deadline = time.monotonic() + WAIT_S
        try:
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor), 0)[0]:
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.02)
        except OSError:  # the writer has closed it
            pass
        return True
    import select

    return bool(select.select([descriptor], [], [], WAIT_S)[0])
