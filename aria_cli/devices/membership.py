"""Joining, listing and removing devices."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from aria_cli.devices import automatic, exchanging, forgets, keys, layout, sealing, sending
from aria_cli.devices import state as states
from aria_cli.devices.exchanging import Exchange
from aria_cli.devices.folder import Folder
from aria_cli.devices.keys import Keys
from aria_cli.devices.state import State, changing
from aria_cli.errors import AriaError, NotFoundError, UsageError
from aria_cli.language.lines import one_line
from aria_cli.store import items
from aria_cli.store.store import Store

_NAME_CHARS = 40
_SHORT_PASSPHRASE = 12


@dataclass(frozen=True, slots=True)
class Device:
    name: str
    id: str
    this: bool
    last_seen: datetime
    owes_forget: bool  # its store or its files may still hold something that was forgotten

    def status_label(self) -> str:
        seen = "this device" if self.this else f"last seen {self.last_seen:%Y-%m-%d %H:%M}"
        return f"{seen}, owes a forget" if self.owes_forget else seen


@dataclass(frozen=True, slots=True)
class Joined:
    folder: Path
    name: str  # of this device
    started: bool  # the folder held no group yet
    received: int
    devices: tuple[Device, ...]


def join(store: Store, folder: str | os.PathLike[str], passphrase: str, name: str | None = None) -> Joined:
    """Start or join the group in a folder, and exchange. A wrong passphrase changes nothing."""
    path = _checked(store, os.fspath(folder))
    if not passphrase.strip():
        raise UsageError("The passphrase is empty.", "Choose a few words, and give the same on every device.")
    if name is not None and not name.strip():
        raise UsageError("The device's name is empty.", "Give one such as laptop, or leave it out.")
    own = sealing.new_keys(str(path), passphrase)
    try:
        salt = _salt_of_group(own, automatic.open_folder(own)) if path.exists() else None
        path.mkdir(parents=True, exist_ok=True)
        if not os.access(path, os.W_OK):
            raise PermissionError(0, "Permission denied")
    except OSError as error:
        raise AriaError(
            f"Cannot use {path}: {error.strerror}.", "Name a folder that you can write to."
        ) from error
    if salt is None and len(passphrase) < _SHORT_PASSPHRASE:
        store.listener.notice("So short a passphrase can be guessed by anyone who gets a copy of the folder.")
    with exchanging.alone(store):
        is_new = states.load(store) is None
        state = exchanging.prepared(store)
        with changing(store, state):
            _leave_another_group(store, state, own)
            state.is_joining |= is_new and salt is not None
            state.name, state.has_news = one_line(name or state.name, _NAME_CHARS), True
        keys.save(store, own._replace(salt=salt or own.salt))
    done = automatic.exchange(store) or Exchange(reached=False)
    store.vectors.fill(backlog=True)
    group = listed(store)
    return Joined(path, group[0].name, salt is None, done.received, tuple(group))


def listed(store: Store) -> list[Device]:
    """This device, then the others by name. Empty if it has not joined."""
    if keys.load(store) is None or (state := states.load(store)) is None:
        return []
    known = forgets.known(store).keys()
    others = [
        Device(peer.name, id, False, items.local_time(peer.seen), not known <= set(peer.forgets))
        for id, peer in state.peers.items()
        if id not in state.removed
    ]
    this = Device(state.name, state.id, True, store.now(), forgets.are_unsent(store))
    return [this, *sorted(others, key=lambda device: (device.name, device.id))]


def remove(store: Store, name_or_id: str) -> Device:
    """Take in a device's files and delete them. Given this device, leave the group."""
    if (own := keys.load(store)) is None:
        raise NotFoundError("This device has joined no others.", "Join them with: aria devices join FOLDER")
    with exchanging.alone(store):
        try:
            folder = automatic.open_folder(own)
            exchanging.run(store, own, folder, thorough=False)
            device, state = _named(store, name_or_id), exchanging.prepared(store)
            with changing(store, state):
                state.removed.append(device.id)
                state.has_news = True
            sending.send(store, state, own, folder, thorough=False)
        except OSError as error:
            device = _named(store, name_or_id)
            if not device.this:
                raise AriaError(
                    f"Cannot delete the files of {device.name} in {own.folder}: {error.strerror}.",
                    "Try again when the folder is there.",
                ) from error
            store.listener.notice(
                f"{own.folder} cannot be reached, so remove {device.name} on another device too."
            )
        if device.this:
            _leave(store)
    return device


def _checked(store: Store, given: str) -> Path:
    if not given.strip():
        raise UsageError("The folder's name is empty.", "Name a folder that your sync tool carries.")
    path = Path(given).expanduser().absolute()
    if store.home.database.resolve().is_relative_to(path.resolve()):
        raise UsageError(
            f"{path} holds aria's database and would hold its key, and neither may be carried.",
            f"Name a folder of its own, such as {path / 'aria-devices'}",
        )
    return path


def _salt_of_group(own: Keys, folder: Folder) -> str | None:
    """None if the folder holds no group yet."""
    files = [file for file in folder.files() if not file.is_draft]
    starts: Counter[bytes] = Counter()
    faults = set()
    for file in files:
        try:
            sealing.salt_of(start := folder.read(file, sealing.PREFIX_BYTES))
            starts[start] += 1
        except sealing.UnreadableFileError as error:
            faults.add(str(error))
    for start, _ in starts.most_common():
        if sealing.fits(own, start):
            return sealing.salt_of(start)
    if starts:
        raise AriaError(
            f"That is not the passphrase of the devices in {folder.path}. Nothing was changed.",
            "Try again. If it is lost, join all your devices to a new folder: each has the whole memory.",
        )
    if faults:
        raise AriaError(
            f"No file in {folder.path} can be read: {min(faults)}.", "Nothing was changed. Try again later."
        )
    return None


def _leave_another_group(store: Store, state: State, own: Keys) -> None:
    with suppress(AriaError):
        earlier = keys.load(store)
        if earlier and earlier.folder != own.folder and Path(earlier.folder).exists():
            store.listener.notice(
                f"aria no longer uses {earlier.folder}, and `aria forget` does not reach it. Delete it."
            )
        if earlier and earlier.secret == own.secret:
            return
    store.run("UPDATE sent SET current = 0")  # its files are under another key


def _named(store: Store, name_or_id: str) -> Device:
    devices, wanted = listed(store), name_or_id.strip().casefold()
    found = [device for device in devices if wanted in (device.name.casefold(), device.id)]
    if not found:
        known = ", ".join(device.name for device in devices)
        raise NotFoundError(f"There is no device called {name_or_id}.", f"The devices are: {known}")
    if len(found) > 1:
        ids = ", ".join(device.id for device in found)
        raise UsageError(f"Several devices are called {name_or_id}.", f"Give one of their ids: {ids}")
    return found[0]


def _leave(store: Store) -> None:
    keys.path_of(store).unlink()
    with store.write():
        layout.untrack(store)
        states.drop(store)
        store.run("DELETE FROM names; DELETE FROM changes; DELETE FROM forgets; DELETE FROM sent")
