"""Brings old chats into the conversation log: only what is new, and nothing that was forgotten."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from aria_cli import limits
from aria_cli.conversations import log
from aria_cli.importing.chats import detecting
from aria_cli.importing.chats.records import PROFILE, Failure, ImportedMessage
from aria_cli.language.sameness import same
from aria_cli.store import cutting, format_1, hiding, items, markers
from aria_cli.store.store import Store

# One transaction holds this much: enough to make commits cheap, and brief enough not to stall a chat.
_BATCH_MESSAGES = 1_000
_BATCH_CHARS = 1_000_000
_FAILURES_NAMED = 20
# Reading a message costs the judge over ten times what embedding it costs.
_FEWEST_READ, _ONE_READ_IN = 100, 100


@dataclass(slots=True)
class ChatCounts:
    """What one file gave. `added` and `unchanged` count messages; forgotten ones count as unchanged."""

    added: int = 0
    unchanged: int = 0
    withheld: list[datetime | None] = field(
        default_factory=list
    )  # messages that were left out, or lack a part
    conversations: int = 0
    proposals: int = 0
    failed: list[Failure] = field(default_factory=list)


def recognise(path: Path) -> bool:
    """Whether the file holds chats, going by its content."""
    return detecting.recognise(path)


def is_export_clutter(path: Path) -> bool:
    """Whether the file is a copy of the chats or account details, beside an unzipped export."""
    return detecting.is_export_clutter(path)


def import_chats(store: Store, path: Path, source: str | None = None, *, again: bool = False) -> ChatCounts:
    """Add the file's new messages and propose their facts. `source` names a file that is only temporary.

    With `again`, what was forgotten comes too. Killed halfway, it keeps whole batches, and the next
    run does the rest.
    """
    run = _Import(store, path, source, again)
    task = f"Reading {Path(source or path).name}"
    for batch in _batches(run.screened(detecting.read(path))):
        with store.write():
            for said in batch:
                run.add(said)
        store.listener.progress(task, run.counts.added + run.counts.unchanged, None)
    store.listener.progress(task, 1, 1)
    counts = run.finish()
    hiding.extend(store)
    counts.proposals = _propose(store, counts.added) + _propose_from_profiles(store, run.profiles)
    store.vectors.fill()
    return counts


def _propose(store: Store, added: int) -> int:
    """Propose the facts in the likeliest of the messages, and count them. Dreams read the rest."""
    from aria_cli.learning.catching_up import read_messages

    store.vectors.fill()
    learned, left = read_messages(store, max(_FEWEST_READ, added // _ONE_READ_IN))
    if left and added:
        store.listener.notice(f"{left:,} more messages may hold facts. `aria dream` looks through them.")
    return len(learned)


def _propose_from_profiles(store: Store, profiles: Iterable[str]) -> int:
    from aria_cli.learning.extraction import candidates
    from aria_cli.learning.proposals import propose
    from aria_cli.understanding.reader import read

    if store.settings.learning.mode == "off":
        return 0
    count = 0
    for fact in [fact.text for profile in profiles for fact in candidates(store, read(store, profile))]:
        # No message holds these words, so forgetting the proposal would leave nothing to keep them out.
        origin = f"profile:{format_1.sentence_origin(fact)}"
        with store.write():
            if not markers.is_marked(store, origin):
                count += bool(propose(store, fact, "It is in your custom instructions."))
                markers.mark(store, [origin])
    return count


class _Import:
    def __init__(self, store: Store, path: Path, source: str | None, again: bool) -> None:
        self._again = again
        self._last_positions: dict[str, int] = {}
        self.counts = ChatCounts()
        self.profiles: dict[str, None] = {}
        self._store = store
        self._path = path
        self._source = items.storable(source or str(path.absolute()))
        self._failures = 0
        self._undated = 0
        self._last_times: dict[str, datetime | None] = {}
        self._grown: set[str] = set()

    def screened(self, entries: Iterable[ImportedMessage | Failure]) -> Iterator[ImportedMessage]:
        """The messages that can be stored. The failures are counted."""
        for entry in entries:
            if isinstance(entry, Failure):
                self._fail(Failure(entry.source.replace(str(self._path), self._source, 1), entry.reason))
            elif len(entry.text) > limits.MESSAGE_CHARS:
                reason = f"is past the limit of {limits.MESSAGE_CHARS:,} characters. Import it as a document."
                self._fail(
                    Failure(self._source, f"The message {(entry.source_id or 'without an id')[:60]} {reason}")
                )
            elif entry.role == PROFILE:
                self.profiles[entry.text] = None
            else:
                yield entry

    def add(self, said: ImportedMessage) -> None:
        store, thread = self._store, said.thread
        time = self._last_times[thread.origin] = said.time or self._last_times.get(thread.origin)
        for stored in items.select(store, "origin = ?", [said.origin]):
            self._last_positions[thread.origin] = stored.position
            self._compare(stored, items.storable(said.text))
            return
        if self._again:
            markers.unmark(store, said.origin)
            markers.unmark(store, thread.origin)
        was_forgotten = markers.marked(store, [said.origin, thread.origin])
        text = "" if was_forgotten else self._allowed(said.text)
        if text != said.text:
            self.counts.withheld.append(time)
        if not text:
            self.counts.unchanged += 1
            return
        conversation = log.start(store, origin=thread.origin, source=self._source)
        if conversation not in self._grown:
            self._grown.add(conversation)
            self._add_title(conversation, said, time)
        message = log.append(
            store,
            conversation,
            said.role,
            text,
            time=time,
            name=said.name,
            model=said.model and items.storable(said.model),
            origin=said.origin,
            source_id=said.source_id and items.storable(said.source_id),
        )
        if self._again:
            after = self._last_positions.get(thread.origin, 0)
            self._last_positions[thread.origin] = log.move_into_gap(store, message, after)
        self.counts.added += 1
        self._undated += time is None

    def finish(self) -> ChatCounts:
        counts = self.counts
        counts.conversations = len(self._grown)
        if self._failures > _FAILURES_NAMED:
            more = self._failures - _FAILURES_NAMED
            counts.failed.append(Failure(self._source, f"{more:,} more records could not be read."))
        if self._undated:
            self._store.listener.notice(f"{self._source}: messages without a time are dated today.")
        if not (counts.added or counts.unchanged or counts.failed):
            counts.failed.append(Failure(self._source, "It holds no messages."))
        return counts

    def _compare(self, stored: items.Item, text: str) -> None:
        """Count a message that is known. If a part of it was forgotten, `again` makes it whole."""
        is_whole = same(stored.text, text)
        if self._again and not is_whole:
            cutting.rewrite(self._store, stored, text, stored.label)
            self.counts.added += 1
        else:
            self.counts.unchanged += 1
            if not is_whole:
                self.counts.withheld.append(stored.time)

    def _allowed(self, text: str) -> str:
        return text if self._again else markers.without_forgotten(self._store, text)

    def _add_title(self, conversation: str, said: ImportedMessage, time: datetime | None) -> None:
        # Only to a new conversation: one that has lost its title may have had it forgotten.
        title = self._allowed(said.thread.title[:1000])
        if title and not log.messages(self._store, conversation, last=1):
            items.add(self._store, "title", title, time=time, thread=conversation)

    def _fail(self, failure: Failure) -> None:
        self._failures += 1
        if self._failures <= _FAILURES_NAMED:
            self.counts.failed.append(failure)


def _batches(messages: Iterable[ImportedMessage]) -> Iterator[list[ImportedMessage]]:
    batch: list[ImportedMessage] = []
    chars = 0
    for said in messages:
        batch.append(said)
        chars += len(said.text)
        if len(batch) >= _BATCH_MESSAGES or chars >= _BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch
