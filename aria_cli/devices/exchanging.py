"""One exchange: take in what has arrived, then publish what has changed."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from aria_cli.devices import forgets, keys, layout, names, sending, stamping
from aria_cli.devices import state as states
from aria_cli.devices.folder import Folder
from aria_cli.devices.keys import Keys
from aria_cli.devices.receiving import Receiver
from aria_cli.devices.state import State, changing
from aria_cli.errors import StoreError
from aria_cli.store import locks, markers, scrubbing, tracking
from aria_cli.store.connection import BUSY_TIMEOUT_S
from aria_cli.store.store import Store

LOCK = "devices"
_STRAYS_NAMED = 3


@dataclass(frozen=True, slots=True)
class Exchange:
    reached: bool  # the folder was there
    received: int = 0  # how many claims, messages, documents and other records came, changed or went
    sent: bool = False
    problems: tuple[str, ...] = ()  # each was also a notice, and is tried again by the next exchange


@contextmanager
def alone(store: Store) -> Iterator[None]:
    with locks.held(store, LOCK, wait_s=BUSY_TIMEOUT_S) as held:
        if not held:
            raise StoreError(
                "Another aria is still exchanging with your devices.", "Let it finish, then try again."
            )
        yield


def run(store: Store, own: Keys, folder: Folder, *, thorough: bool) -> Exchange:
    """Call it with the lock held. `thorough` also checks this device's own files, and names every oddity."""
    state, salts = prepared(store), len(own.derived)
    if sending.strangers(store, state, folder):
        _start_anew(store, state)
    receiver = Receiver(store, state, own, folder)
    if not scrubbing.is_deleting(store):
        receiver.run()
    if state.id in state.removed:
        _start_anew(store, state)
    _review_group(store, state, receiver)
    problems = _problems(receiver, folder, thorough=thorough)
    for problem in problems:
        store.listener.notice(problem)
    sent = sending.send(store, state, own, folder, thorough=thorough)
    forgets.drop_requests(
        store, [peer.forgets for id, peer in state.peers.items() if id not in state.removed]
    )
    if len(own.derived) > salts:
        keys.save(store, own)
    return Exchange(True, receiver.changed, sent, tuple(problems))


def prepared(store: Store) -> State:
    """This device's state, with every change stamped. A copy of a store becomes a device of its own."""
    state = states.load(store) or State(
        states.new_id(), socket.gethostname().partition(".")[0] or "device", *_whereabouts(store)
    )
    if state.inode != _whereabouts(store)[0]:
        _start_anew(store, state)
    with changing(store, state):
        is_first = store.get_meta(tracking.TRACKED) is None
        layout.track(store)
        if is_first and markers.salts(store):  # what it forgot on its own holds for the others too
            tracking.note_forget(store)
        state.place = _whereabouts(store)[1]
        stamping.stamp(store, state)
    return state


def _whereabouts(store: Store) -> tuple[int, str]:
    path = store.home.database
    return path.stat().st_ino, names.digest(socket.gethostname(), os.path.realpath(path))


def _start_anew(store: Store, state: State) -> None:
    inode, place = _whereabouts(store)
    with changing(store, state):
        if place == state.place and state.id not in state.removed:
            state.predecessors.append(state.id)
        why = "was removed from the group" if state.id in state.removed else "is a copy or was restored"
        state.id, state.inode, state.place = states.new_id(), inode, place
        store.run("DELETE FROM sent")
    store.listener.notice(f"This memory {why}, so it goes on as a new device. See: aria devices list")


def _review_group(store: Store, state: State, receiver: Receiver) -> None:
    """Retire what this device was before a restore once its files are taken in, and keep its name its own."""
    retired = [id for id in state.predecessors if not receiver.untaken(id)]
    others = {
        id: peer.name for id, peer in state.peers.items() if id not in (*state.removed, *state.predecessors)
    }
    is_new = not store.value("SELECT 1 FROM sent WHERE current")
    yields = any(name == state.name and (is_new or id < state.id) for id, name in others.items())
    if retired or yields:
        with changing(store, state):
            state.removed += retired
            state.predecessors = [id for id in state.predecessors if id not in retired]
            if yields:
                state.name = next(
                    name for n in count(2) if (name := f"{state.name}-{n}") not in others.values()
                )
            state.has_news = True


def _problems(receiver: Receiver, folder: Folder, *, thorough: bool) -> list[str]:
    untaken = receiver.untaken()
    skipped = [file for file in untaken if file.name in receiver.skipped]
    found = [f"Skipped {folder.path / file.name} for now: {receiver.skipped[file.name]}." for file in skipped]
    if not thorough:
        return found
    if {file.device for file in untaken} - {file.device for file in skipped}:
        found.append(f"Some files in {folder.path} wait for an earlier one, which has not arrived yet.")
    if strays := folder.strays():
        named = ", ".join(strays[:_STRAYS_NAMED]) + (", …" if len(strays) > _STRAYS_NAMED else "")
        found.append(f"Skipped files in {folder.path} that none of your devices wrote: {named}")
    return found
