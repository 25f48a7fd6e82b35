"""One run of import or sync: its options, its tally, and the steps that every way in shares."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from aria_cli.decoding import checked_encoding
from aria_cli.documents import forgotten, guides, roots, staying_out, storing
from aria_cli.documents.content import Content, LockedError, UnreadableError
from aria_cli.documents.roots import Standing
from aria_cli.documents.storing import Draft, Entry
from aria_cli.errors import AriaError, Remedy, StoreError, UsageError
from aria_cli.importing import withholding
from aria_cli.importing.formats import readers
from aria_cli.importing.formats.decoding import shows_its_encoding
from aria_cli.importing.report import Caveat, ImportFailure, ImportReport, Outcome, Withheld, report_of
from aria_cli.store.store import Store

Password = str | Callable[[str], str | None] | None

_PASSWORD_TRIES = 3
DATA_SUFFIXES = (".json", ".jsonl", ".ndjson", ".zip", ".db", ".sqlite", ".sqlite3")


@dataclass(frozen=True, slots=True)
class Options:
    """What an import was asked for. None leaves a folder as an earlier import set it."""

    collection: str | None = None
    pin: bool | None = None
    catalogue: bool | None = None
    claims: bool = False
    again: bool = False
    password: Password = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.encoding:
            object.__setattr__(self, "encoding", checked_encoding(self.encoding))
        if self.pin and self.catalogue:
            raise UsageError("A document cannot be both pinned and a catalogue.", "Choose one of the two.")
        if self.claims and (self.pin or self.catalogue or self.collection):
            raise UsageError(
                "Claims are not pinned, catalogued or put in collections.", "Use --claims alone."
            )

    @property
    def standing(self) -> Standing | None:
        if self.pin is None and self.catalogue is None:
            return None
        return "pinned" if self.pin else "catalogue" if self.catalogue else "ordinary"


class Batch:
    def __init__(self, store: Store, options: Options, *, dry_run: bool = False) -> None:
        self.store = store
        self.options = options
        self.dry_run = dry_run
        self.counts: Counter[Outcome] = Counter()
        self.failed: list[ImportFailure] = []
        self.withheld: list[Withheld] = []
        self.warnings: list[Caveat] = []
        self.left_out = 0  # files and members that the user has removed
        self.other_types: Counter[str] = Counter()  # the extensions of the files that were skipped
        self._attachments = 0
        self._password = options.password if isinstance(options.password, str) else None

    @contextmanager
    def attempt(self, source: str) -> Iterator[None]:
        """Let one source fail alone. A failure of the store itself ends the batch."""
        try:
            yield
        except StoreError:
            raise
        except AriaError as error:
            self.fail(source, str(error), error.remedy)
        except OSError as error:
            self.fail(source, f"{error.strerror or error}.")

    def fail(self, source: str, reason: str, remedy: str = "") -> None:
        self.failed.append(ImportFailure(roots.shown(source), reason, remedy))

    def take_named(self, path: Path) -> bool:
        """Import a file that the user named, if it is an export or holds chats rather than a document."""
        readers.regular(path)
        if is_own_database(self.store, str(path.resolve())):
            raise UnreadableError("This is the database that aria is using.", "Name another file.")
        if _is_export(path):
            self._restore(path)
            return True
        if readers.format_of(path.name) != "EPUB" and self.take_chats(path) is not None:
            return True
        refuse_other_data(path.name)
        return False

    def take_chats(self, path: Path, name: str | None = None) -> int | None:
        """Import the file's chats and count its messages; None if it holds neither chats nor an export.

        `name` is for a temporary file that stands in for a pipe or an upload.
        """
        from aria_cli.importing.chats import merging

        if _is_export(path):  # it would make claims, so only a file that the user names is restored
            reason = "is an aria export. To restore it, name the file: aria import FILE"
            if name:
                raise UnreadableError(f"It {reason}")
            self.store.listener.notice(f"{roots.shown(str(path))} {reason}")
            self.counts["skipped"] += 1
            return 0
        if not merging.recognise(path):
            return None
        if self.dry_run:
            self.counts["updated"] += 1
            return 0
        source = name or roots.shown(str(path.absolute()))
        counts = merging.import_chats(self.store, path, source, again=self.options.again)
        self.withheld += withholding.of_messages(source, counts.withheld)
        self.counts["added"] += counts.added
        self.counts["messages"] += counts.added
        self.counts["unchanged"] += counts.unchanged
        self.counts["proposals"] += counts.proposals
        for failure in counts.failed:
            self.fail(failure.source, failure.reason)
        return counts.added + counts.unchanged

    def _restore(self, path: Path) -> None:
        from aria_cli.importing.exports.restoring import restore

        restored = restore(self.store, path, again=self.options.again)
        self.withheld += withholding.of_export(roots.shown(str(path)), restored.withheld)
        self.counts["added"] += restored.added
        self.counts["unchanged"] += restored.unchanged
        self.counts["skipped"] += restored.left_out
        self.counts["claims"] += restored.claims
        self.counts["messages"] += restored.messages

    def keeps_out(self, entry: Entry, draft: Draft | None = None, place: str = "") -> bool:
        """Whether this is a forgotten document that the user has not asked to have again.

        Ask before reading it, which may spare that, and again with its draft.
        """
        if not staying_out.is_forgotten(self.store, entry, draft):
            return False
        if self.options.again:
            staying_out.allow_again(self.store, entry, draft)
            return False
        if draft and not self.dry_run:
            staying_out.follow(self.store, entry, draft)
        self.withheld.append(withholding.of_document(entry.source, place))
        self.counts["skipped"] += 1
        return True

    def put(self, entry: Entry, draft: Draft) -> int:
        """Store a document without what was forgotten, note what that was, and return its key."""
        stored = storing.put(self.store, entry, draft, again=self.options.again)
        self.withheld += withholding.of_parts(entry.source, stored.withheld, changed=stored.changed)
        return stored.key

    def restores(self, key: int) -> bool:
        """Whether an unchanged document must be read anew, to bring back what was forgotten of it."""
        return self.options.again and forgotten.lacking(self.store, key) > 0

    def note_gaps(self, source: str, key: int) -> None:
        """Note what an unchanged document still lacks of its file."""
        if count := forgotten.lacking(self.store, key):
            self.withheld += withholding.of_parts(source, forgotten.places_lacking(self.store, key), count)

    def is_current(self, key: int, digest: str | None, entry: Entry) -> bool:
        """Whether a document with this digest is what reading the entry would give."""
        return (
            digest == entry.digest and storing.is_read_as(self.store, key, entry) and not self.restores(key)
        )

    def encoding_for(self, data: bytes, entry: Entry, *, named: bool) -> str | None:
        """The user's encoding. Unless it was named just now for this very file, it only replaces a guess."""
        if entry.encoding and ((named and self.options.encoding) or not shows_its_encoding(data)):
            return entry.encoding
        return None

    def warn(self, source: str, reason: str, remedy: str = "") -> None:
        if reason:
            self.warnings.append(Caveat(source, f"{reason} {remedy}".strip()))
            self.store.listener.advise(f"{source}: {reason}", remedy)

    def read(self, data: bytes, name: str, default: str = "text", encoding: str | None = None) -> Content:
        """A file's content, with a notice if part of it could not be read."""
        content = self._unlock(data, name, default, encoding)
        self.note_unread(content, name)
        return content

    def note_unread(self, content: Content, name: str) -> None:
        self._attachments += content.attachments
        self.warn(name, content.warning, content.remedy)

    def skip_junk(self) -> None:
        self.counts.update(["skipped", "junk"])

    def skip_other_type(self, path: str) -> None:
        self.counts["skipped"] += 1
        self.other_types[roots.shown(readers.suffix_of(path)) or "no extension"] += 1

    def _unlock(self, data: bytes, name: str, default: str, encoding: str | None) -> Content:
        """A password that opened one PDF is tried on the next before asking."""
        ask = self.options.password
        for _ in range(_PASSWORD_TRIES if callable(ask) else 0):
            try:
                return readers.read(data, name, self._password, default, encoding)
            except LockedError:
                self._password = ask(name) if callable(ask) else None
                if not self._password:
                    break
        return readers.read(data, name, self._password, default, encoding)

    def finish(self) -> ImportReport:
        """Write the guides and vectors that are missing, including those a killed run left, and report."""
        if self._attachments:
            self.store.listener.notice(
                f"Mail attachments are named but not read ({self._attachments:,}). Save one to import it."
            )
        if not self.dry_run:
            guides.write_missing(self.store)
            self.store.vectors.fill(backlog=True)
        withholding.tell(self.store.listener, self.withheld)
        return report_of(self.counts, self.failed, self.withheld, self.warnings)


def _is_export(path: Path) -> bool:
    from aria_cli.importing.exports.lines import is_export

    return is_export(path)


def refuse_other_data(name: str) -> None:
    """Raw JSON is never indexed as if it were a document."""
    if readers.suffix_of(name) in DATA_SUFFIXES and readers.suffix_of(name) != ".zip":
        raise UnreadableError(
            "It is not a conversation log or an export that aria knows, or it is cut short.",
            Remedy.IMPORT_OTHER_DATA,
        )


def is_own_database(store: Store, path: str) -> bool:
    """Closing a file that SQLite has open would drop its locks, so these are never read."""
    name = store.home.database.name
    return name in path and path.startswith(str(store.home.database.resolve()))
