"""Imports bytes that have no file behind them: a pipe, or an upload."""

import io
import tempfile
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Literal, get_args

from aria_cli.documents import bundled, library, storing
from aria_cli.documents.content import UnreadableError
from aria_cli.documents.storing import Draft, Entry
from aria_cli.errors import AriaError, Remedy, UsageError
from aria_cli.importing.batch import Batch, refuse_other_data
from aria_cli.importing.formats import readers
from aria_cli.importing.report import Outcome
from aria_cli.store import markers
from aria_cli.store.ids import make_id
from aria_cli.store.store import Store

UNNAMED = "stdin"

# What to do when a different document was uploaded under the same name before.
SameName = Literal["replace", "keep_both", "refuse"]


def take(batch: Batch, data: bytes, name: str | None, same_name: str = "replace") -> None:
    """Import a document, chats or a list of claims. Without a name, text is read as Markdown."""
    if same_name not in get_args(SameName):
        raise UsageError(
            f"same_name cannot be {same_name!r}.", f"Use one of: {', '.join(get_args(SameName))}."
        )
    readers.check_size(len(data))
    if batch.options.claims:
        from aria_cli.importing import claim_lists

        claim_lists.import_list(batch, data, name or UNNAMED)
    elif not _take_chats(batch, data, name or UNNAMED):
        refuse_other_data(name or UNNAMED)
        digest = storing.digest_of(data)
        if name and same_name != "replace":
            name = _name_that_replaces_nothing(batch, name, data, refuse=same_name == "refuse")
        take_bytes(batch, data, _origin(name) if name else f"pipe:{digest}", name or UNNAMED, name or "")


def done_so_far(batch: Batch) -> list[str]:
    """What an import that was stopped has changed all the same."""
    verbs: dict[Outcome, str] = {"updated": "replaced", "removed": "erased", "added": "added"}
    noun = "message" if batch.counts["messages"] else "document"
    return [
        f"It had already {verb} {number:,} {noun}{'s' if number > 1 else ''}."
        for outcome, verb in verbs.items()
        if (number := batch.counts[outcome])
    ]


def _take_chats(batch: Batch, data: bytes, name: str) -> bool:
    start = data[:256].translate(None, b" \t\r\n\0\xef\xbb\xbf\xff\xfe")
    if readers.format_of(name) not in (None, "text") or not start.startswith((b"{", b"[", b"PK", b"SQLite")):
        return False
    with tempfile.TemporaryDirectory() as folder:  # the chat readers stream from a file
        path = Path(folder, "chats")
        path.write_bytes(data)
        return batch.take_chats(path, name) is not None


def _name_that_replaces_nothing(batch: Batch, name: str, data: bytes, *, refuse: bool) -> str:
    """The name if it is free or holds these bytes. Else one such as "notes (2).md", unless `refuse`."""
    store, digest = batch.store, storing.digest_of(data)
    known = _known(store, _origin(name))
    if known is None or known[1] == digest:
        return name
    suffix = PureWindowsPath(name).suffix
    for number in count(2):
        numbered = f"{name.removesuffix(suffix)} ({number}){suffix}"
        found = _known(store, _origin(numbered))
        if found and found[1] == digest:
            return numbered
        if not found and not markers.is_marked(store, _origin(numbered)):
            break
    if refuse:
        held = _at_stake(batch, name, data, known[0])
        cause = f"aria has a different file under this name, which holds {held}."
        raise AriaError(cause, Remedy.REPLACE_OR_KEEP_BOTH)
    store.listener.notice(f"To keep both, this one is named {numbered}.")
    return numbered


def _at_stake(batch: Batch, name: str, data: bytes, key: int) -> str:
    """What the known file holds and, if that is many documents, how many of them these bytes would take."""
    store, kind = batch.store, readers.bundle_of(name, data)
    held = len(bundled.members(store, _origin(name)))
    if held < 2 or not kind:
        return f"“{library.get(store, make_id('document', key)).title}”"
    from aria_cli.importing.bundles import BundleImport

    trial = Batch(store, batch.options, dry_run=True)
    entry = Entry(
        _origin(name), name, "", store.now(), *_filing(batch, key), encoding=batch.options.encoding or None
    )
    BundleImport(trial, entry).run(io.BytesIO(data), kind)
    removed, updated, added = (trial.counts[outcome] for outcome in ("removed", "updated", "added"))
    return (
        f"{held:,} documents. This one would erase {removed:,} of them, change {updated:,} and add {added:,}"
    )


def _origin(name: str) -> str:
    return f"upload:{name}"


def _filing(batch: Batch, key: int | None) -> tuple[str | None, bool, bool]:
    """Collection, pinned and catalogue. What the options leave open stays as the known document has it."""
    options = batch.options
    collection, pinned, catalogue = options.collection, bool(options.pin), bool(options.catalogue)
    if key:
        known = library.get(batch.store, make_id("document", key))
        if collection is None:
            collection = known.collection
        if options.standing is None:
            pinned, catalogue = known.pinned, known.catalogue
    return collection or None, pinned, catalogue


def take_bytes(batch: Batch, data: bytes, origin: str, source: str, name: str) -> None:
    """Import a document or a bundle in place of any from the same origin. `name` tells its format."""
    store, digest = batch.store, storing.digest_of(data)
    key, stored = _known(store, origin) or (None, None)
    filing = _filing(batch, key)
    entry = Entry(origin, source, digest, store.now(), *filing, encoding=batch.options.encoding or None)
    if kind := readers.bundle_of(name, data):
        from aria_cli.importing.bundles import BundleImport

        BundleImport(batch, entry).run(io.BytesIO(data), kind)
        bundled.record_digest(store, origin, digest)
    elif key and batch.is_current(key, stored, entry):
        batch.note_gaps(source, key)
        batch.counts["updated" if storing.refile(store, key, *filing) else "unchanged"] += 1
    elif not batch.keeps_out(entry):
        content = batch.read(data, name or source, default="Markdown", encoding=entry.encoding)
        if not content.passages:
            raise UnreadableError("It holds no text.", "Check what was sent.")
        draft = Draft(content, PureWindowsPath(name).stem)
        if not batch.keeps_out(entry, draft):
            batch.put(entry, draft)
            batch.counts["updated" if key else "added"] += 1


def _known(store: Store, origin: str) -> tuple[int, str] | None:
    """The key of a document from this origin, and the digest of the bytes that it came in."""
    return storing.find(store, origin) or bundled.find(store, origin)
