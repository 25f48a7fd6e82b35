"""Lets the user edit a text in their own editor, and keeps the edits if they cannot be used."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from aria_cli.cli.terminal import note
from aria_cli.errors import AriaError, UsageError

_NOT_FOUND = (126, 127)  # the shell's exit codes for a program that it cannot start


class Editor:
    """Edits a text in a file that only the user can read, and that `close` deletes."""

    def __init__(self, name: str) -> None:
        self._path = Path(tempfile.mkdtemp(prefix="aria-"), name)
        self._untouched: bytes | None = None

    def edit(self, text: str) -> str:
        """The text as the user saved it. A second call goes on from their edits."""
        if self._untouched is None:
            self._path.write_text(text, encoding="utf-8")
            self._untouched = self._path.read_bytes()
        return _edited(self._path)

    def has_edits(self) -> bool:
        saved = self._path.read_bytes() if self._path.is_file() else b""
        return bool(saved.strip()) and saved != self._untouched

    def close(self, *, keep_edits: bool) -> None:
        if keep_edits and self.has_edits():
            note((f"Your edits are kept in {self._path}", ""))
        else:
            shutil.rmtree(self._path.parent, ignore_errors=True)  # with the editor's swap and backup files


def _edited(path: Path) -> str:
    """The file's text, once the editor has been closed."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    # As in git, the setting is a shell command such as "code --wait", and the path is only its argument.
    command = (
        f'{editor} "{path}"' if os.name == "nt" else ["/bin/sh", "-c", f'{editor} "$@"', editor, str(path)]
    )
    handler = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is meant for the editor
    try:
        code = subprocess.run(command, shell=os.name == "nt", check=False).returncode
    finally:
        signal.signal(signal.SIGINT, handler)
    if code in _NOT_FOUND:
        raise AriaError(f"Cannot start the editor {editor!r}.", "Set VISUAL or EDITOR to one that you have.")
    if code:
        raise AriaError(f"The editor ended with code {code}, so nothing was changed.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError("The file was not saved as UTF-8.", "Save it in that encoding.") from None
