"""Imports bytes that have no file behind them: a pipe, or an upload."""

import tempfile
from pathlib import Path, PureWindowsPath

from aria_cli.documents import storing
from aria_cli.documents.content import UnreadableError
from aria_cli.documents.storing import Draft, Entry
from aria_cli.importing.batch import Batch, refuse_other_data
from aria_cli.importing.formats import readers

UNNAMED = "stdin"


def take(batch: Batch, data: bytes, name: str | None) -> None:
    """Import a document, chats or a list of claims. Without a name, text is read as Markdown."""
    readers.check_size(len(data))
    if batch.options.claims:
        from aria_cli.importing import claim_lists

        claim_lists.import_list(batch, data, name or UNNAMED)
    elif not _take_chats(batch, data, name or UNNAMED):
        refuse_other_data(name or UNNAMED)
        _take_document(batch, data, name)


def _take_chats(batch: Batch, data: bytes, name: str) -> bool:
    start = data[:256].translate(None, b" \t\r\n\0\xef\xbb\xbf\xff\xfe")
    if readers.format_of(name) not in (None, "text") or not start.startswith((b"{", b"[", b"PK", b"SQLite")):
        return False
    with tempfile.TemporaryDirectory() as folder:  # the chat readers stream from a file
        path = Path(folder, "chats")
        path.write_bytes(data)
        return batch.take_chats(path, name) is not None


def _take_document(batch: Batch, data: bytes, name: str | None) -> None:
    store, options, digest = batch.store, batch.options, storing.digest_of(data)
    filing = (options.collection or None, bool(options.pin), bool(options.catalogue))
    entry = Entry(
        f"upload:{name}" if name else f"pipe:{digest}", name or UNNAMED, digest, store.now(), *filing
    )
    key, stored = storing.find(store, entry.origin) or (None, None)
    if key and stored == digest:
        asked = options.collection is not None or options.standing
        batch.counts["updated" if asked and storing.refile(store, key, *filing) else "unchanged"] += 1
    elif not batch.keeps_out(entry, named=True):
        content = batch.read(data, entry.source, default="Markdown")
        if not content.passages:
            raise UnreadableError("It holds no text.", "Check what was sent.")
        storing.put(store, entry, Draft(content, PureWindowsPath(name).stem if name else ""))
        batch.counts["updated" if key else "added"] += 1
