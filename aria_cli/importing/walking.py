"""Lists a folder's files, leaving out what is hidden, ignored or reached twice."""

import os
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from aria_cli import limits
from aria_cli.decoding import decode
from aria_cli.documents.roots import is_within
from aria_cli.importing.formats.clutter import is_clutter
from aria_cli.importing.formats.readers import is_maildir

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_IGNORE_FILES = (".gitignore", ".ariaignore")

_Rules = tuple[tuple[str, "GitIgnoreSpec"], ...]  # each with the folder it applies to, the outermost first


@dataclass
class Listing:
    files: dict[str, os.stat_result] = field(default_factory=dict)
    # What could not be looked into, with the reason if that is a failure. Nothing there counts as deleted.
    unseen: dict[str, str | None] = field(default_factory=dict)
    # Whether any file was there, even an ignored one. The mount point of an unplugged disk has none.
    occupied: bool = False


def walk(root: str, stop_at: Container[str] = ()) -> Listing:
    """The ordinary files below a folder, in order of name. The paths in `stop_at` are left to the caller."""
    listing = Listing()
    followed = [root]
    pending = [(root, _rules_above(Path(root)), 0)]
    while pending:
        folder, rules, depth = pending.pop()
        try:
            with os.scandir(folder) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
            for entry in entries:
                if entry.name in _IGNORE_FILES:
                    rules += _rules_in(Path(folder), Path(entry.path))
        except OSError as error:
            listing.unseen[folder] = f"{error.strerror}."
            continue
        below = []
        for entry in entries:
            if _is_passed_over(entry, folder):
                continue
            try:
                is_folder = entry.is_dir()
                listing.occupied |= entry.is_file() or (entry.path in stop_at and any(Path(entry).iterdir()))
                if entry.path in stop_at or _is_ignored(rules, entry.path, is_folder):
                    continue
                if entry.is_symlink() and not _follow(entry.path, followed):
                    continue
                if is_folder and depth >= limits.NESTING_DEPTH:
                    listing.unseen[entry.path] = (
                        f"It is past the limit of {limits.NESTING_DEPTH} nested folders."
                    )
                elif is_folder:
                    below.append((entry.path, rules, depth + 1))
                elif entry.is_file():
                    listing.files[entry.path] = entry.stat()
            except OSError as error:  # a link that leads nowhere may lead to an unplugged disk
                listing.unseen[entry.path] = None if entry.is_symlink() else f"{error.strerror}."
        pending += reversed(below)
    return listing


def _is_passed_over(entry: os.DirEntry[str], folder: str) -> bool:
    if entry.name == "tmp" and is_maildir(folder):  # messages that are still being delivered
        return True
    if not is_clutter(entry.name, folder.rpartition(os.sep)[2]):
        return False
    # A Maildir names its folders with a dot: .Sent
    return not (entry.name.startswith(".") and is_maildir(folder) and is_maildir(entry.path))


def _follow(link: str, followed: list[str]) -> bool:
    """Whether a link leads somewhere new, rather than into or above what is walked anyway."""
    target = os.path.realpath(link, strict=True)
    if any(is_within(target, folder) or is_within(folder, target) for folder in followed):
        return False
    followed.append(target)
    return True


def _is_ignored(rules: _Rules, path: str, is_folder: bool) -> bool:
    for folder, patterns in reversed(rules):
        verdict = patterns.check_file(path[len(folder) :].lstrip(os.sep) + ("/" if is_folder else "")).include
        if verdict is not None:
            return verdict
    return False


def _rules_above(root: Path) -> _Rules:
    """The rules of the git repository around the root, but for any that would ignore the root itself."""
    rules: _Rules = ()
    for folder in (root, *root.parents):
        try:
            for name in reversed(_IGNORE_FILES if folder != root else ()):
                rules = _rules_in(folder, folder / name) + rules
            if (folder / ".git").exists():
                rules = _rules_in(folder, folder / ".git/info/exclude") + rules
                return tuple(r for r in rules if r[0] == str(root) or not _is_ignored((r,), str(root), True))
        except OSError:
            break
    return ()


def _rules_in(folder: Path, file: Path) -> _Rules:
    if not file.is_file():
        return ()
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line])
        except Exception:  # git passes over a malformed pattern; pathspec raises errors of several kinds
            return False
        return True

    return ((str(folder), GitIgnoreSpec.from_lines(filter(is_valid, decode(file.read_bytes()).split("\n")))),)
