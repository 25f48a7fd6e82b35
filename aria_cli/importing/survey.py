"""Compares the disk with what was imported: which files are there, and which were deleted."""

import os
import stat
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from aria_cli.documents.roots import Root, Standing, upwards
from aria_cli.importing.walking import walk


class Found(NamedTuple):
    """A file, and how its roots say to file it."""

    status: os.stat_result
    collection: str | None
    standing: Standing | None
    encoding: str | None


@dataclass
class Survey:
    files: dict[str, Found] = field(default_factory=dict)
    deleted: set[str] = field(default_factory=set)  # files that were read, and roots
    unreadable: dict[str, str] = field(default_factory=dict)
    absent: list[Root] = field(default_factory=list)  # missing or empty, and not taken for deleted


def survey(roots: Mapping[str, Root], wanted: Iterable[str], tracked: Iterable[str]) -> Survey:
    """Look at the wanted roots. Each file answers to the nearest root around it."""
    result = Survey()
    trusted: dict[str, bool] = {}  # whether a file that was not found below this path is deleted
    for root in (roots[path] for path in sorted(wanted)):
        around = list(upwards(root.path))
        layers = [roots[path] for path in around if path in roots]
        collection = next((layer.collection for layer in layers if layer.collection is not None), None)
        standing = next((layer.standing for layer in layers if layer.standing), None)
        encoding = next((layer.encoding for layer in layers if layer.encoding is not None), None)
        try:
            status = Path(root.path).stat()
        except (FileNotFoundError, NotADirectoryError):
            outer = next((trusted[path] for path in around[1:] if path in trusted), None)
            mirrored = standing == "pinned" and not root.folder and _holds_anything(around[1])
            trusted[root.path] = mirrored if outer is None else outer
            if trusted[root.path]:
                result.deleted.add(root.path)
            elif root.folder and outer is None:
                result.absent.append(root)
            continue
        except OSError as error:
            trusted[root.path], result.unreadable[root.path] = False, f"{error.strerror}."
            continue
        files, trusted[root.path] = {root.path: status}, True
        if stat.S_ISDIR(status.st_mode):
            listing = walk(root.path, roots)
            files, trusted[root.path] = listing.files, listing.occupied
            trusted |= dict.fromkeys(listing.unseen, False)
            result.unreadable |= {path: reason for path, reason in listing.unseen.items() if reason}
            if not listing.occupied and not listing.unseen:
                result.absent.append(root)
        result.files |= {
            path: Found(status, collection or None, standing, encoding or None)
            for path, status in files.items()
        }
    for path in tracked:
        if path not in result.files:
            nearest = next((above for above in upwards(path) if above in trusted or above in roots), "")
            if trusted.get(nearest):
                result.deleted.add(path)
    return result


def _holds_anything(folder: str) -> bool:
    try:
        return any(Path(folder).iterdir())
    except OSError:
        return False
