"""Brings the documents in step with the files below their roots."""

import os
from collections.abc import Mapping
from datetime import datetime
from itertools import takewhile
from pathlib import Path

from aria_cli.documents import bundled, removing, roots, staying_out, storing
from aria_cli.documents.content import READER_VERSION, LockedError, UnreadableError
from aria_cli.documents.roots import Root, is_within, shown
from aria_cli.documents.storing import Draft, Entry
from aria_cli.importing.batch import DATA_SUFFIXES, Batch, is_own_database
from aria_cli.importing.formats import mailboxes, readers
from aria_cli.importing.moves import Moves
from aria_cli.importing.survey import Found, survey
from aria_cli.store import items

_PINNABLE = ("Markdown", "text")


class FileSync:
    """Visits the named roots and those within them, or with None every root."""

    def __init__(self, batch: Batch, named: Mapping[str, Root] | None) -> None:
        self._batch = batch
        self._store = store = batch.store
        self._named = named or {}
        self._roots = roots.listed(store)
        for path, root in self._named.items():
            self._roots[path] = root.over(self._roots.get(path))
        folders = [root.path for root in self._named.values() if root.folder]
        wanted = [
            path
            for path in self._roots
            if named is None or path in named or any(is_within(path, folder) for folder in folders)
        ]
        self._tracked = roots.tracked(store)
        self._survey = survey(self._roots, wanted, self._tracked)
        self._moves = Moves(store, self._tracked, self._survey.deleted)

    def run(self) -> None:
        """Each file is one transaction, and deletions come last, when no move can explain them any more."""
        for root in self._named.values():
            removing.allow_again(self._store, root.path)
            if root.folder:
                roots.save(self._store, self._roots[root.path])
        for path, reason in self._survey.unreadable.items():
            self._batch.fail(path, reason)
        files, task = self._survey.files, "Importing" if self._named else "Syncing"
        for done, (path, found) in enumerate(files.items()):
            self._store.listener.progress(task, done, len(files))
            with self._batch.attempt(path):
                self._visit(path, found)
        self._store.listener.progress(task, len(files), len(files))
        for path in sorted(self._survey.deleted):
            self._delete(path)
        self._tell()

    def _visit(self, path: str, found: Found) -> None:
        known = self._tracked.get(path)
        stamp = roots.stamp_of(found.status)
        if known is None or known.stamp not in (stamp, _of_bundle(stamp)) or self._batch.options.again:
            self._examine(path, found)
        elif known.document is None and known.stamp == stamp and self._has_members(path):
            self._examine(path, found)  # an older reader read it
        elif known.document is None and self._named and known.stamp == _of_bundle(stamp):
            self._examine(path, found)  # its filing may change, and what failed or was junk may be read now
        elif known.document is None:
            self._batch.counts["unchanged"] += known.records
        elif (known.reader, known.encoding) != (READER_VERSION, found.encoding):
            self._examine(path, found)
        else:
            self._refile(path, known.document, found)

    def _has_members(self, path: str) -> bool:
        return bool(bundled.members(self._store, roots.origin_of(path)))

    def _refile(self, path: str, key: int, found: Found) -> None:
        """Count a file whose content is as it was. Its collection or standing may have changed."""
        known, filing = self._tracked.get(path), _filing(path, found)
        same = known is None or (known.collection, known.pinned, known.catalogue) == filing
        if not same and not self._batch.dry_run:
            storing.refile(self._store, key, *filing)
        if path in self._named:
            roots.save(self._store, self._roots[path])
        if self._named:
            self._batch.note_gaps(shown(path), key)
        self._batch.counts["unchanged" if same else "updated"] += 1

    def _examine(self, path: str, found: Found) -> None:
        suffix = readers.suffix_of(path)
        if path in self._roots:
            self._import_file(path, found)
        elif path not in self._tracked and self._stays_removed(path):
            self._batch.counts["skipped"] += 1
            self._batch.left_out += 1
        elif is_own_database(self._store, path) or (
            suffix in (".html", ".json") and _is_export_clutter(path)
        ):
            self._batch.counts["skipped"] += 1
        elif readers.format_of(path) or (not suffix and _bundle_of(path)):  # Thunderbird's mbox has no suffix
            self._import_file(path, found)
        elif suffix not in DATA_SUFFIXES or not self._import_chats(path, found):
            self._batch.skip_other_type(path)

    def _stays_removed(self, path: str) -> bool:
        removed = removing.removed_paths(self._store, path, self._roots)
        if not self._batch.options.again:
            return bool(removed)
        for above in removed:
            removing.allow_again(self._store, above)
        return False

    def _import_chats(self, path: str, found: Found) -> bool:
        stamp, failures = roots.settled_stamp(found.status), len(self._batch.failed)
        messages = self._batch.take_chats(Path(path))
        # A database's newest rows may be in a file beside it, so its own stamp tells nothing.
        whole = "json" in readers.suffix_of(path) or readers.suffix_of(path) == ".zip"
        if messages and whole and failures == len(self._batch.failed):
            roots.track(self._store, path, stamp, None, messages)
        return messages is not None

    def _import_file(self, path: str, found: Found) -> None:
        if kind := _bundle_of(path):
            self._import_bundle(path, found, kind)
        elif self._is_junk_message(path):
            self._batch.skip_junk()
            if path in self._tracked:
                self._survey.deleted.add(path)
        else:
            self._import_document(path, found)

    def _import_bundle(self, path: str, found: Found, kind: str) -> None:
        from aria_cli.importing.bundles import BundleImport

        stamp = roots.settled_stamp(found.status)
        whole = Entry(
            roots.origin_of(path),
            shown(path),
            "",
            self._date(found),
            *_filing(path, found),
            encoding=found.encoding,
        )
        orphans = {} if path in self._tracked else self._moves.orphans()
        # Until the end it is tracked with a stamp that matches nothing, so a sync finishes a killed import.
        reading = BundleImport(self._batch, whole, orphans, lambda: self._track_bundle(path, "", 0))
        with Path(path).open("rb") as stream:
            held = reading.run(stream, kind, is_junk=kind == "mbox" and self._is_filed_as_junk(path, kind))
        self._track_bundle(path, _of_bundle(stamp), held)

    def _is_junk_message(self, path: str) -> bool:
        if path in self._roots or readers.format_of(path) != "mail":
            return False
        return self._is_filed_as_junk(path, "mail") or mailboxes.is_marked_as_junk(readers.load(Path(path)))

    def _is_filed_as_junk(self, path: str, kind: str) -> bool:
        """Only the names below what the user has named count."""
        below = takewhile(lambda above: above not in self._roots, roots.upwards(path))
        return mailboxes.is_filed_as_junk([Path(one).name for one in below][::-1], kind)

    def _track_bundle(self, path: str, stamp: str, documents: int) -> None:
        if not self._batch.dry_run:
            with self._store.write():
                roots.track(self._store, path, stamp, None, documents)
                if path in self._named:
                    roots.save(self._store, self._roots[path])

    def _date(self, found: Found) -> datetime:
        # A file from a machine with a wrong clock must not stay the newest for years.
        return items.local_time(max(min(found.status.st_mtime, self._store.now().timestamp()), 86_400))

    def _import_document(self, path: str, found: Found) -> None:
        store, batch, named = self._store, self._batch, path in self._named
        origin = roots.origin_of(path)
        stamp = roots.settled_stamp(found.status)
        data = readers.load(Path(path))
        if data.lstrip()[:3].startswith((b'{"', b'[{"')) and not named and self._import_chats(path, found):
            return
        # Empty notes differ by their names alone.
        content_digest = storing.digest_of(data if data.strip() else os.fsencode(Path(path).name))
        entry = Entry(
            origin,
            shown(path),
            content_digest,
            self._date(found),
            *_filing(path, found),
            encoding=found.encoding,
        )
        key, digest = storing.find(store, origin) or (None, None)
        if key and (batch.is_current(key, digest, entry) or self._is_as_last_read(path, key, entry)):
            self._refile(path, key, found)
            self._track(path, stamp, entry, key)
        elif batch.keeps_out(entry):
            return
        elif key and digest == entry.digest and readers.format_of(path) == "PDF":
            self._reread_pdf(path, stamp, entry, data, key, found)
        elif key is None and (before := self._moves.same_bytes(entry.digest)):
            kind = readers.format_of(path)
            # A note's name may give its date, and all the text of one that has only properties.
            reads_alike = kind == readers.format_of(before) and (
                kind != "Markdown" or Path(path).name == Path(before).name
            )
            reads_alike &= storing.is_read_as(store, self._tracked[before].document or 0, entry)
            self._write(path, stamp, entry, None if reads_alike else self._draft(path, entry, data), before)
        elif draft := self._draft(path, entry, data):
            if not batch.keeps_out(entry, draft):
                self._write(path, stamp, entry, draft, None if key else self._moves.edited(draft))
        elif key:
            self._survey.deleted.add(path)
        elif named:
            raise UnreadableError("It holds no text.", "Check that this is the file you meant.")
        else:
            self._batch.counts["skipped"] += 1

    def _is_as_last_read(self, path: str, key: int, entry: Entry) -> bool:
        """A file that was only touched must not undo an edit that came from another device's copy."""
        known = self._tracked.get(path)
        if known is None or known.document != key or self._batch.options.again:
            return False
        return self._batch.is_current(key, known.digest, entry)

    def _reread_pdf(self, path: str, stamp: str, entry: Entry, data: bytes, key: int, found: Found) -> None:
        """No password is stored, so an unchanged PDF that is locked must not fail every sync."""
        try:
            self._write(path, stamp, entry, self._draft(path, entry, data), None)
        except LockedError:
            self._batch.warn(
                entry.source, "It keeps its earlier reading until you import it with its password."
            )
            self._refile(path, key, found)

    def _draft(self, path: str, entry: Entry, data: bytes) -> Draft | None:
        encoding = self._batch.encoding_for(data, entry, named=path in self._named)
        return storing.draft_of(self._batch.read(data, entry.source, encoding=encoding), entry.source)

    def _write(self, path: str, stamp: str, entry: Entry, draft: Draft | None, before: str | None) -> None:
        """Store a new or edited file, or one that was moved from `before`. An unedited one needs no draft."""
        store = self._store
        is_update = bool(before) or path in self._tracked
        key = self._tracked[before].document if before else None
        if not self._batch.dry_run:
            with store.write():
                if before and key:
                    storing.move(store, key, entry, Path(shown(before)).stem, Path(entry.source).stem)
                    roots.drop(store, before)
                if draft and not staying_out.is_forgotten(store, entry):  # as it may be by now
                    key = self._batch.put(entry, draft)
                self._track(path, stamp, entry, key)
        if before:
            del self._tracked[before]
            self._batch.counts["moved"] += 1
        self._batch.counts["updated" if is_update else "added"] += 1

    def _track(self, path: str, stamp: str, entry: Entry, key: int | None) -> None:
        if key and not self._batch.dry_run:
            with self._store.write():
                roots.track(self._store, path, stamp, key, digest=entry.digest)
                if path in self._named:
                    roots.save(self._store, self._roots[path])

    def _delete(self, path: str) -> None:
        known = self._tracked.get(path)
        if known and known.document:
            self._batch.counts["removed"] += 1
        elif known:
            self._batch.counts["removed"] += len(bundled.members(self._store, roots.origin_of(path)))
        if not self._batch.dry_run:
            with self._store.write():
                # Looked up anew, since another process may have followed the file to a new path meanwhile.
                if found := storing.find(self._store, roots.origin_of(path)):
                    removing.withdraw(self._store, found[0])
                for member in bundled.members(self._store, roots.origin_of(path)).values():
                    removing.withdraw(self._store, member.key)
                roots.drop(self._store, path)
                if path in self._survey.files and path in self._roots:  # emptied, and may be filled again
                    roots.save(self._store, self._roots[path])

    def _tell(self) -> None:
        notice = self._store.listener.notice
        for root in self._survey.absent:
            if any(is_within(path, root.path) for path in self._tracked):
                notice(
                    f"{shown(root.path)} is missing or empty, so its documents were kept. If it is gone for"
                    " good, pass its path to: aria documents remove"
                )
            elif root.path in self._named:
                notice(f"{shown(root.path)} holds no files yet.")
        if not self._named:
            return
        if left_out := self._batch.left_out:
            notice(f"Left out {left_out:,} that you removed. To bring them back, add --again.")
        if others := self._batch.other_types:
            types = ", ".join(f"{suffix} ({count:,})" for suffix, count in others.most_common(6))
            notice(f"Skipped files of other types: {types}{', …' if len(others) > 6 else ''}.")
        if self._batch.options.pin and any(
            readers.format_of(path) not in (*_PINNABLE, None) for path in self._survey.files
        ):
            notice("Only Markdown and text are pinned. The other files are ordinary documents.")


def _filing(path: str, found: Found) -> tuple[str | None, bool, bool]:
    """A file's collection, whether it is pinned, and whether it is a catalogue."""
    pinned = found.standing == "pinned" and (readers.format_of(path) or "text") in _PINNABLE
    return found.collection, pinned, found.standing == "catalogue"


def _of_bundle(stamp: str) -> str:
    """A bundle has no one document to say which reader read it, so its stamp does."""
    return f"{stamp} {READER_VERSION}"


def _bundle_of(path: str) -> str | None:
    if readers.format_of(path):
        return readers.bundle_of(path, b"")
    readers.regular(Path(path))
    with Path(path).open("rb") as file:
        return readers.bundle_of(path, file.read(1_000))


def _is_export_clutter(path: str) -> bool:
    from aria_cli.importing.chats import merging

    return merging.is_export_clutter(Path(path))
