"""Takes back all that a message or an action did, from the record of the rows that it changed."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from aria_cli.claims import lifecycle, queries, rejections, sayings
from aria_cli.claims.claim import EVENT, JOINT, Claim
from aria_cli.errors import AriaError, UsageError
from aria_cli.language.lines import one_line
from aria_cli.language.phrases import table
from aria_cli.learning import proposals
from aria_cli.learning.outcomes import Proposal, quoted
from aria_cli.privacy import marking
from aria_cli.store import hiding, items, markers, reverting, undo_log
from aria_cli.store.ids import key_of
from aria_cli.store.items import Item
from aria_cli.store.reverting import RowChange
from aria_cli.store.store import Store
from aria_cli.store.undo_log import Record

_MEND_BY_HAND = "Put it right with: aria memories edit"


@dataclass(slots=True)
class Change:
    """What was done within `Aria.undoable()`. It is filled in when the block is left."""

    number: int | None = None  # for `Aria.undo`; None if nothing changed
    added: tuple[str, ...] = ()  # the ids of the new claims
    notices: list[str] = field(default_factory=list)  # what the listener would have been told


@dataclass(frozen=True, slots=True)
class Undone:
    """What was taken back."""

    message: str | None = None  # the words that no longer count
    removed: tuple[Claim, ...] = ()
    restored: tuple[Claim, ...] = ()  # as they are again
    withdrawn: tuple[Proposal, ...] = ()
    waiting: tuple[Proposal, ...] = ()  # for review, again

    def notices(self, language: str = "en", *, ids: bool = True) -> list[str]:
        """One line for each thing that went or came back."""
        wording = table("replies", language)
        lines = [wording["undone"].format(text=claim.text) for claim in self.removed]
        if self.message and not lines:
            lines.append(wording["undone"].format(text=one_line(self.message, 300)))
        for claim in self.restored:
            details = "; ".join(filter(None, [claim.id if ids else "", claim.status_label()]))
            line = wording["restored"].format(text=claim.text)
            lines.append(f"{line} ({details})" if details else line)
        for name, offers in (("withdrawn", self.withdrawn), ("waiting_again", self.waiting)):
            lines += [wording[name].format(text=quoted(offer.text)) for offer in offers]
        return lines


@contextmanager
def undoable(
    store: Store, conversation: str | None = None, message: Item | None = None, *, states: bool = False
) -> Iterator[Change]:
    """Record what the block changes, also if it fails. A message that `states` something always counts."""
    change, forgotten = Change(), markers.count(store)
    changes: list[RowChange] = []
    try:
        with reverting.recording(store) as changes:
            yield change
    finally:
        changes = [one for one in changes if one.table != "unjudged"]  # what was read stays read
        change.added = tuple(claim.id for claim in queries.by_keys(store, _added(changes)).values())
        if states or _is_notable(changes):
            with store.write():
                # The record would write down again words that may have been forgotten meanwhile.
                is_risky = any(map(reverting.loses_words, changes)) and markers.count(store) != forgotten
                if not is_risky and (message is None or items.by_keys(store, [message.key])):
                    claims = queries.by_keys(store, reverting.items_in(store, changes))
                    events = {key: len(sayings.events(store, key)) for key in claims}
                    change.number = undo_log.add(
                        store, changes, events, conversation, message and message.key
                    )


def undo(store: Store, number: int) -> Undone:
    """Take back one change."""
    with store.write():
        if not (records := undo_log.numbered(store, number)):
            raise AriaError("That can no longer be undone.")
        undone = _take_back(store, records)
    return _indexed(store, undone)


def undo_message(store: Store, message: int) -> Undone | None:
    """Take back all that a message did. None if it neither stated nor changed anything."""
    with store.write():
        if not (records := undo_log.of_message(store, message)):
            return None
        undone = _take_back(store, records)
    return _indexed(store, undone)


def changed_anything(store: Store, message: int) -> bool:
    return any(_is_notable(record.changes) for record in undo_log.of_message(store, message))


def undo_last(store: Store, conversations: Collection[str], *, of_claims: bool = False) -> Undone:
    """Take back the last thing that was stated or changed in a chat; with `of_claims`, changed in a claim."""
    for record in undo_log.in_conversations(store, conversations):
        if not of_claims or _changed_claims(store, record):
            return (record.message and undo_message(store, record.message)) or undo(store, record.number)
    raise UsageError("There is nothing to undo: this chat has saved nothing.", "See: aria memories list")


def _indexed(store: Store, undone: Undone) -> Undone:
    if undone.restored:  # one may have its former words again
        store.vectors.fill()
        marking.read_new(store)
    return undone


def _take_back(store: Store, records: Sequence[Record]) -> Undone:
    changes = [change for record in records for change in record.changes]
    keys, added = sorted(reverting.items_in(store, changes)), _added(changes)
    changed = {key for record in records for key in _changed_claims(store, record)}
    claims, offers = queries.by_keys(store, sorted(changed)), _offers(store, keys)
    message = items.by_keys(store, [records[0].message or 0]).get(records[0].message or 0)
    hidden = hiding.echoes(store, [*added, message.key] if message else added)
    for record in records:
        _refuse_if_overtaken(store, record)
        try:
            items.delete(store, hiding.derived_from(store, _added(record.changes)) - _formers(changes))
            reverting.revert(store, record.changes)
        except reverting.SourceGoneError:
            raise AriaError("Cannot undo that: part of it has been deleted.", _MEND_BY_HAND) from None
        undo_log.remove(store, record.number)
    if any(change.table == "hides" for change in changes):
        lifecycle.hide_again(store)
    now, offers_now = queries.by_keys(store, keys), _offers(store, keys)
    joined = [now[key].text for key in claims if key in now and now[key].text != claims[key].text]
    removed = [claim for key, claim in claims.items() if key not in now and not _is_part(claim, joined)]
    if message:
        hiding.retract(store, message, hidden)
        for claim in removed:
            # The same words on another day are another event, or another errand.
            if claim.type != EVENT and claim.schedule is None:
                rejections.decline(store, claim.text)
    return Undone(
        message and message.text,
        tuple(removed),
        tuple(now[key] for key in now if key in changed and _differs(now[key], claims.get(key), removed)),
        tuple(offer for key, offer in offers.items() if key not in offers_now and key in added),
        tuple(offer for key, offer in offers_now.items() if key not in offers),
    )


def _refuse_if_overtaken(store: Store, record: Record) -> None:
    """Undoing must lose nothing that the user has done since."""
    added = _added(record.changes)
    for key, claim in queries.by_keys(store, _changed_claims(store, record)).items():
        since = set(sayings.events(store, key)[record.events.get(key, 0) :]) - {"classified", "repeated"}
        if "replaced" in since and claim.replaced_by:
            cause = f"Cannot undo that: {claim.replaced_by} has replaced {quoted(claim.text)} since."
            raise AriaError(cause, _MEND_BY_HAND)
        if since and key not in added:
            raise AriaError(f"Cannot undo that: {quoted(claim.text)} has changed since.", _MEND_BY_HAND)


def _is_notable(changes: Sequence[RowChange]) -> bool:
    """Whether a claim or proposal came, went or has more history, beyond any bookkeeping."""
    return any(change.table in ("items", "claim_events") for change in changes)


def _added(changes: Sequence[RowChange]) -> list[int]:
    return sorted(
        one.after["key"] for one in changes if one.table == "items" and one.after and not one.before
    )


def _formers(changes: Sequence[RowChange]) -> set[int]:
    return {change.former for change in changes if change.former}


def _changed_claims(store: Store, record: Record) -> list[int]:
    """Without those that an offer merely names."""
    own = [change for change in record.changes if change.table not in ("links", "proposals", "hides")]
    return list(queries.by_keys(store, reverting.items_in(store, own)))


def _offers(store: Store, keys: Collection[int]) -> dict[int, Proposal]:
    return {key_of(offer.id): offer for offer in proposals.waiting(store) if key_of(offer.id) in keys}


def _is_part(claim: Claim, wholes: Sequence[str]) -> bool:
    """Whether it was only split off a claim that is whole again."""
    return any(claim.text.rpartition(JOINT)[2] in whole for whole in wholes)


def _differs(now: Claim, was: Claim | None, removed: Sequence[Claim]) -> bool:
    """Whether it is worth naming: it reads differently, or it is all that was touched."""
    return not removed or was is None or replace(now, source=was.source) != was
