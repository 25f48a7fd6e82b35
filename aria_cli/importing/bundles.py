"""Brings a bundle's documents in step with it. A bundle is a file of many: a mailbox, a calendar, a zip."""

import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING, NamedTuple

from aria_cli import limits
from aria_cli.decoding import encoding_of
from aria_cli.documents import bundled, removing, staying_out, storing
from aria_cli.documents.bundled import Held
from aria_cli.documents.content import Content, UnreadableError
from aria_cli.documents.storing import Draft, Entry
from aria_cli.errors import AriaError, Remedy, StoreError
from aria_cli.importing.batch import Batch
from aria_cli.importing.formats import mailboxes, readers
from aria_cli.importing.formats.decoding import guess_warning
from aria_cli.importing.formats.members import Member

if TYPE_CHECKING:
    from aria_cli.importing.formats.zipped import Zipped

# One transaction holds this much: enough to make commits cheap, and brief enough not to stall a chat.
_BATCH_DOCUMENTS = 500
_BATCH_CHARS = 1_000_000
_FAILURES_NAMED = 20


class _Change(NamedTuple):
    entry: Entry
    draft: Draft | None  # None if only its filing or its place may have changed
    held: Held | None
    moved: bool


class BundleImport:
    """One reading of one bundle. `whole` says where it is from and how its documents are filed."""

    def __init__(
        self,
        batch: Batch,
        whole: Entry,
        orphans: Mapping[str, Held] | None = None,
        on_write: Callable[[], None] = lambda: None,
    ) -> None:
        """`orphans` are the members of bundles that have vanished, since this may be one of them, moved.

        `on_write` is called within each transaction that stores members.
        """
        self._on_write = on_write
        self._batch = batch
        self._store = batch.store
        self._whole = whole
        self._unseen = bundled.members(self._store, whole.origin)
        self._orphans = orphans or {}
        self._seen: Counter[str] = Counter()
        self._pending: list[_Change] = []
        self._pending_chars = 0
        self._failures = 0
        self._is_complete = True
        self._held = 0

    def run(self, stream: IO[bytes], kind: str, *, is_junk: bool = False) -> int:
        """Add, replace and remove documents, and return how many the bundle has in the store now.

        A member that cannot be read fails alone, and keeps its last good text. `is_junk` says that it is
        a mailbox of spam or deleted mail.
        """
        listener, source = self._store.listener, self._whole.source
        task, had_any = f"Reading {PurePosixPath(source).name}", bool(self._unseen)
        done = -1
        try:
            with readers.explained(kind):
                for done, member in enumerate(self._members(stream, kind)):
                    listener.progress(task, done, None)
                    if is_junk or member.is_junk:
                        self._batch.skip_junk()
                    else:
                        self._take(member)
        finally:
            listener.progress(task, 1, 1)
        self._flush()
        if self._is_complete:
            self._remove_unseen()
        if self._failures > _FAILURES_NAMED:
            self._batch.fail(source, f"{self._failures - _FAILURES_NAMED:,} more could not be read.")
        if not (done >= 0 or had_any or self._failures):
            if kind == "zip":
                raise UnreadableError("It holds no chats, and no file that aria reads.", "Check the archive.")
            listener.notice(f"{source} holds nothing yet.")
        return self._held

    def _members(self, stream: IO[bytes], kind: str) -> Iterator[Member]:
        if kind != "zip":
            yield from self._in_bundle(stream, kind, self._whole.source)
            return
        from aria_cli.importing.formats import zipped

        for file in zipped.files(stream):
            if inner := readers.format_of(file.path):
                failures = self._failures
                with self._failing_alone(file.path), readers.explained(inner):
                    yield from self._in_zip(file, inner)
                self._is_complete &= failures == self._failures
            else:
                self._batch.skip_other_type(file.path)

    def _in_bundle(self, stream: IO[bytes], kind: str, source: str) -> Iterator[Member]:
        if kind == "mbox":  # each message names its own encoding
            return readers.members(stream, kind)
        data = stream.read(limits.DOCUMENT_BYTES + 1)
        readers.check_size(len(data))
        encoding = self._batch.encoding_for(data, self._whole, named=False)
        if not encoding:
            self._batch.warn(source, guess_warning(encoding_of(data), data), Remedy.NAME_ENCODING)
        return readers.members(io.BytesIO(data), kind, encoding)

    def _in_zip(self, file: "Zipped", kind: str) -> Iterator[Member]:
        is_junk = kind in ("mail", "mbox") and mailboxes.is_filed_as_junk(file.path.split("/"), kind)
        with file.open() as stream:
            if kind in readers.BUNDLES:
                for member in self._in_bundle(stream, kind, f"{self._whole.source}/{file.path}"):
                    identity = member.identity and f"{file.path} {member.identity}"
                    yield member._replace(
                        identity=identity, path=file.path, date=file.date, is_junk=is_junk or member.is_junk
                    )
            else:
                readers.check_size(file.info.file_size)
                data = stream.read()
                encoding = self._batch.encoding_for(data, self._whole, named=False)
                read = partial(self._batch.read, data, f"{self._whole.source}/{file.path}", encoding=encoding)
                is_junk |= kind == "mail" and mailboxes.is_marked_as_junk(data)
                yield Member("", file.path, data, read, file.path, file.date, is_junk)

    def _take(self, member: Member) -> None:
        store, counts, digest = self._store, self._batch.counts, storing.digest_of(member.data)
        identity = member.identity or digest
        self._seen[identity] += 1  # two cards may bear one name
        name = storing.digest_of(f"{self._seen[identity]} {identity}".encode(errors="replace"))
        entry = replace(
            self._whole,
            origin=bundled.member_origin(self._whole.origin, name),
            source=f"{self._whole.source}/{member.path}" if member.path else self._whole.source,
            digest=digest,
            date=min(member.date or self._whole.date, self._whole.date),
        )
        place = member.place.partition(" (")[0]  # without its title, which is forgotten too
        own = self._unseen.pop(name, None)
        held = own or self._orphans.get(name)
        self._held += bool(held)
        if held and self._batch.is_current(held.key, held.digest, entry):
            self._batch.note_gaps(entry.source, held.key)
            self._queue(_Change(entry, None, held, moved=not own))
        elif not held and removing.is_removed(store, entry.origin) and not self._batch.options.again:
            counts["skipped"] += 1
            self._batch.left_out += 1
        elif not self._batch.keeps_out(entry, place=place):
            with self._failing_alone(member.path, member.place):
                draft = self._draft(member)
                if draft and not held and self._batch.keeps_out(entry, draft, place):
                    return
                if draft:
                    self._queue(_Change(entry, draft, held, moved=bool(held and not own)))
                    self._held += not held
                elif own:  # emptied
                    self._unseen[name] = own
                    self._held -= 1
                else:
                    counts["skipped"] += 1

    def _draft(self, member: Member) -> Draft | None:
        with readers.explained("in the form that its file promises"):
            content: Content = member.read()
        if member.place:
            self._batch.note_unread(content, self._whole.source)
        return storing.draft_of(content, "" if member.place else member.path)

    def _queue(self, change: _Change) -> None:
        self._pending.append(change)
        self._pending_chars += sum(len(part.text) for part in change.draft.parts) if change.draft else 0
        if len(self._pending) >= _BATCH_DOCUMENTS or self._pending_chars >= _BATCH_CHARS:
            self._flush()

    def _flush(self) -> None:
        changes, self._pending, self._pending_chars = self._pending, [], 0
        counts = self._batch.counts
        with self._store.write():
            for change in changes:
                refiled = not self._batch.dry_run and self._write(change)
                changed = refiled or change.moved or change.draft
                counts["added" if not change.held else "updated" if changed else "unchanged"] += 1
                counts["moved"] += change.moved
            if changes:
                self._on_write()

    def _write(self, change: _Change) -> bool:
        """Store one change, and tell whether the filing of a document that is otherwise the same changed."""
        store, (entry, draft, held, moved) = self._store, change
        if held and moved:
            storing.move(store, held.key, entry, "", "")
        if draft and not staying_out.is_forgotten(store, entry):  # as it may be by now
            if self._batch.options.again:
                removing.allow_origin_again(store, entry.origin)
            self._batch.put(entry, draft)
        elif held:
            return storing.refile(store, held.key, entry.collection, entry.pinned, entry.catalogue)
        return False

    def _remove_unseen(self) -> None:
        self._batch.counts["removed"] += len(self._unseen)
        if self._unseen and not self._batch.dry_run:
            with self._store.write():
                for held in self._unseen.values():
                    removing.withdraw(self._store, held.key)

    @contextmanager
    def _failing_alone(self, path: str, place: str = "") -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except AriaError as error:
            self._failures += 1
            if self._failures <= _FAILURES_NAMED:
                source = f"{self._whole.source}/{path}" if path else self._whole.source
                self._batch.fail(source, f"{place}: {error}" if place else str(error), error.remedy)
