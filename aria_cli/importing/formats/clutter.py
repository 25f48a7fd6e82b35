"""The names that an import passes over, in a folder or in a zip."""

_CLUTTER = (
    "node_modules",
    "__MACOSX",
    "__pycache__",
    "$RECYCLE.BIN",
    "lost+found",
    "Thumbs.db",
    "desktop.ini",
)


def is_clutter(name: str, folder_name: str) -> bool:
    """Whether a file or folder is hidden, is a program's own, or holds Logseq's old copies of notes."""
    is_old_copies = name in ("bak", "version-files") and folder_name == "logseq"
    return name.startswith((".", "~$")) or name in _CLUTTER or is_old_copies
