"""Writes this device's chain of files, and keeps it short and whole."""

from collections.abc import Iterator
from typing import NamedTuple

from aria_cli.devices import forgets, names, parcels, records, stamping
from aria_cli.devices.folder import File, Folder, file_name
from aria_cli.devices.keys import Keys
from aria_cli.devices.layout import layout_of
from aria_cli.devices.parcels import Header
from aria_cli.devices.records import Record
from aria_cli.devices.state import State, changing
from aria_cli.store import markers, scrubbing, tracking
from aria_cli.store.migrating import current_version
from aria_cli.store.store import Store

_LONGEST_CHAIN = 32
_SMALL_BYTES = 250_000  # so many bytes of the last files may be written again as one, by any command
_SIGN_OF_LIFE_S = 12 * 3600


class _Sent(NamedTuple):
    number: int
    after: int
    checksum: str
    size: int


def send(store: Store, state: State, keys: Keys, folder: Folder, *, thorough: bool) -> bool:
    """Write a file if one is due, and tell whether it was. `thorough` also checks and tidies the rest."""
    chain = [
        _Sent(*row)
        for row in store.run("SELECT number, after, checksum, size FROM sent WHERE current ORDER BY 1")
    ]
    whole = _whole_part(chain, state, folder, thorough=thorough)
    with changing(store, state):
        stamping.stamp(store, state)
        is_quiet = thorough and abs(store.now().timestamp() - state.written) > _SIGN_OF_LIFE_S
        is_due = not chain or whole != chain or state.has_news or is_quiet or tracking.is_unsent(store)
        if scrubbing.is_deleting(store):  # what is forgotten is only hidden so far
            return False
        if is_due:
            kept = [] if forgets.are_unsent(store) else _worth_keeping(whole, thorough=thorough)
            state.number += 1
            header = _header(store, state, kept[-1].number if kept else 0)
            data = parcels.pack(keys, header, _records(store, header.after))
            sent = _Sent(header.number, header.after, parcels.checksum(data), len(data))
            store.run("INSERT INTO sent (number, after, checksum, size) VALUES (?, ?, ?, ?)", sent)
    if is_due:
        folder.write(file_name(state.id, *sent[:3]), data)
        chain = [*kept, sent]
        with changing(store, state):
            store.run("UPDATE sent SET current = (number = ?) WHERE number > ?", (sent.number, sent.after))
            forgets.note_sent(store, header.forgets)
            state.written, state.has_news = header.time, False
    current = {file_name(state.id, *one[:3]) for one in chain}
    for file in folder.files():
        if file.name not in current and _is_obsolete(file, state):
            folder.delete(file)
    return bool(is_due)


def strangers(store: Store, state: State, folder: Folder) -> list[File]:
    """The files in this device's name that its store knows nothing of."""
    sql = "SELECT 1 FROM sent WHERE number = ? AND checksum = ?"
    return [file for file in folder.files(state.id) if not store.value(sql, (file.number, file.checksum))]


def _is_obsolete(file: File, state: State) -> bool:
    """Another device's old files count too, since not every sync tool carries its deletion of them."""
    if file.device == state.id or file.device in state.removed:
        return True
    return 0 < file.number < state.taken(file.device) and file.number not in state.peers[file.device].chain


def _whole_part(chain: list[_Sent], state: State, folder: Folder, *, thorough: bool) -> list[_Sent]:
    """The chain up to the first file that the folder has lost or damaged."""
    present = {file.name: file for file in folder.files(state.id)}
    for at, sent in enumerate(chain):
        file = present.get(file_name(state.id, *sent[:3]))
        if (
            not file
            or file.size != sent.size
            or (thorough and parcels.checksum(folder.read(file)) != sent.checksum)
        ):
            return chain[:at]
    return chain


def _worth_keeping(chain: list[_Sent], *, thorough: bool) -> list[_Sent]:
    """The start of the chain that the next file follows. It takes the place of the rest."""
    later_bytes = sum(sent.size for sent in chain[1:])
    if thorough and later_bytes > max(_SMALL_BYTES, chain[0].size if chain else 0):
        return []
    if len(chain) < _LONGEST_CHAIN:
        return chain
    kept, room = list(chain), later_bytes if thorough else _SMALL_BYTES
    while len(kept) > 1 and kept[-1].size <= room:
        room -= kept.pop().size
    return kept


def _header(store: Store, state: State, after: int) -> Header:
    # A forget is news only in a file that holds everything.
    known = {id: None if after else request for id, request in forgets.known(store).items()}
    now, salts = store.now().timestamp(), markers.salts(store).hex()
    return Header(
        current_version(),
        state.id,
        state.number,
        after,
        state.name,
        now,
        state.clock,
        salts,
        known,
        state.removed,
    )


def _records(store: Store, after: int) -> Iterator[Record]:
    layout = layout_of(store)
    for owner in layout.owners:
        for page in names.changed_after(store, after, owner, deleted=True):
            yield from (Record(entry.name, owner, None, removed=entry.version.removed) for entry in page)
    for owner in layout.owners:
        for page in names.changed_after(store, after, owner, deleted=False):
            found = records.read(store, owner, [entry.key for entry in page])
            for name, _, key, version in page:
                rows = {row: values.shared for row, values in found[key].items()}
                # A row that is left out for what it refers to must not look deleted.
                stamps = {
                    at: stamp for at, stamp in version.stamps.items() if at in rows or at not in version.sums
                }
                yield Record(
                    name, owner, rows, stamps, version.edits, key=None if layout.is_keyed(owner) else key
                )
