"""Takes in the other devices' files, each chain in its order."""

from collections.abc import Iterator

import apsw

from aria_cli.devices import forgets, parcels, stamping
from aria_cli.devices.folder import File, Folder
from aria_cli.devices.keys import Keys
from aria_cli.devices.parcels import Parcel
from aria_cli.devices.records import Record
from aria_cli.devices.sealing import UnreadableFileError
from aria_cli.devices.state import Peer, State, changing
from aria_cli.store import markers, scrubbing
from aria_cli.store.store import Store

_TASK = "Taking in"


class Receiver:
    def __init__(self, store: Store, state: State, keys: Keys, folder: Folder) -> None:
        self._store, self._state, self._keys, self._folder = store, state, keys, folder
        self.changed = 0
        self.skipped: dict[str, str] = {}  # why, by the file's name

    def run(self) -> None:
        devices = {file.device for file in self._folder.files()} - {self._state.id}
        ready = {device: parcel for device in sorted(devices) if (parcel := self._next(device))}
        while ready:
            # Whoever has forgotten most goes first, so that the files of the others are screened.
            device = max(ready, key=lambda one: len(ready[one].header.forgets))
            self._take(ready.pop(device))
            if parcel := self._next(device):
                ready[device] = parcel
        if self._state.is_joining and self._state.peers:
            with changing(self._store, self._state):
                self._state.is_joining = False

    def untaken(self, device: str | None = None) -> list[File]:
        """The files that may hold news, the latest first."""
        found = [
            file
            for file in self._folder.files(device)
            if file.device != self._state.id and not file.is_draft
            if file.number > self._state.taken(file.device)
        ]
        return sorted(found, key=lambda file: -file.number)

    def _next(self, device: str) -> Parcel | None:
        for file in self.untaken(device):
            if file.name not in self.skipped and file.after <= self._state.taken(device):
                try:
                    return parcels.unpack(self._keys, file, self._folder.read(file))
                except UnreadableFileError as error:
                    self.skipped[file.name] = str(error)
                except TimeoutError:
                    raise
                except FileNotFoundError:  # its device has replaced it meanwhile
                    continue
                except OSError as error:
                    self.skipped[file.name] = f"it cannot be read ({error.strerror})"
        return None

    def _take(self, parcel: Parcel) -> None:
        try:
            self._merge(parcel)
        except (KeyError, TypeError, apsw.ConstraintError, apsw.SQLError) as error:
            self.skipped[parcel.file.name] = f"it holds something that this aria cannot store ({error})"

    def _merge(self, parcel: Parcel) -> None:
        from aria_cli.devices.merging import Merge

        store, state, header = self._store, self._state, parcel.header
        known = forgets.known(store)
        new = {id: request for id, request in header.forgets.items() if id not in known}
        sweep = None
        if new:
            from aria_cli.devices.sweeping import Sweep

            with changing(store, state):
                stamping.stamp(store, state)
                sweep = Sweep(store, parcel.records(), bytes.fromhex(header.salts))
            sweep.run(() if state.is_joining else filter(None, new.values()))
        with changing(store, state):
            stamping.stamp(store, state)
            state.clock = max(state.clock, header.clock)
            # Read again, since another command may have forgotten something meanwhile.
            owed = [request for id, request in forgets.known(store).items() if id not in header.forgets]
            merge = Merge(store, state.number + 1, forgets.Screen(store, owed) if owed else None)
            merge.run(self._counted(parcel))
            markers.adopt(store, bytes.fromhex(header.salts))
            for id, request in new.items():
                forgets.add(store, id, request)
            if sweep:
                sweep.finish()
            if merge.changed:
                from aria_cli.devices.settling import settle

                settle(store, merge.new_items)
            stamping.stamp(store, state)
            seen = min(header.time, store.now().timestamp())
            earlier = state.peers[header.device].chain if header.after else []
            chain = [*(number for number in earlier if number <= header.after), header.number]
            state.peers[header.device] = Peer(header.name, chain, seen, list(header.forgets))
            state.has_news |= not set(header.removed) <= set(state.removed)
            state.removed = sorted({*state.removed, *header.removed})
        self.changed += merge.changed
        if sweep:
            scrubbing.resume(store)
            if sweep.went_further:
                store.listener.notice(
                    f"What you forgot on {header.name} was also erased from what was added here."
                )

    def _counted(self, parcel: Parcel) -> Iterator[Record]:
        try:
            for done, record in enumerate(parcel.records()):
                if done % 100 == 0:
                    self._store.listener.progress(_TASK, done, None)
                yield record
        finally:
            self._store.listener.progress(_TASK, 1, 1)
