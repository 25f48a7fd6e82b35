"""Writes an export."""

from dataclasses import dataclass
from pathlib import Path

from aria_cli.errors import UsageError
from aria_cli.importing.exports import lines
from aria_cli.maintenance.export import json_lines, markdown
from aria_cli.store.destination import private_file
from aria_cli.store.store import Store

_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".md": "markdown", ".markdown": "markdown"}


@dataclass(frozen=True, slots=True)
class Exported:
    path: Path
    format: str
    claims: int
    messages: int
    documents: int


def export(store: Store, path: Path, *, force: bool = False) -> Exported:
    """Write one moment of the store, in the format that the file's ending names."""
    format = _FORMATS.get(path.suffix.lower())
    if format is None:
        raise UsageError(
            f"Cannot tell the format from the name {path.name!r}.",
            "End it in .jsonl for an export that aria can restore, or in .md for one to read.",
        )
    source = json_lines if format == "jsonl" else markdown
    is_earlier_export = lines.is_export if format == "jsonl" else markdown.is_export
    with (
        private_file(store, path, replaces=is_earlier_export, force=force) as draft,
        draft.open("w", encoding="utf-8", newline="\n") as file,
        store.read(),
    ):
        file.writelines(source.written(store))
        counts = [
            store.value(f"SELECT count(*) FROM {table}") for table in ("claims", "messages", "documents")
        ]
    return Exported(path, format, *counts)
