"""What this device knows of itself and of the others. It is in the store, to commit with the data."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime

from aria_cli.store.store import Store

_META = "devices"
_CLOCK_CHARS = 13


@dataclass(slots=True)
class Peer:
    name: str
    chain: list[int]  # the numbers of its files that were taken in, less those that later ones replaced
    seen: float
    forgets: list[str]  # those that it had carried out by then


@dataclass(slots=True)
class State:
    id: str
    name: str
    inode: int  # of the database, which a copy does not share
    place: str  # a digest of the machine's name and the database's path
    number: int = 0  # of the last file that it has begun to write
    clock: int = 0  # milliseconds, but never behind any stamp that it has seen
    written: float = 0  # when it last wrote a file
    peers: dict[str, Peer] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    predecessors: list[str] = field(default_factory=list)  # what it was before it was restored from a backup
    is_joining: bool = False  # the requests to forget that it finds at first were made before it came
    has_news: bool = False  # its name or the removed devices have changed since it wrote

    def taken(self, device: str) -> int:
        """The number of the last of a device's files that was taken in."""
        return self.peers[device].chain[-1] if device in self.peers else 0

    def next_stamp(self, now: datetime) -> str:
        """A stamp that sorts after all that this device knows of, whatever its clock says."""
        self.clock = max(self.clock + 1, int(now.timestamp() * 1000))
        return f"{self.clock:0{_CLOCK_CHARS}x}{self.id[:6]}"


def new_id() -> str:
    return os.urandom(6).hex()


def load(store: Store) -> State | None:
    if (text := store.get_meta(_META)) is None:
        return None
    saved = json.loads(text)
    return State(**saved | {"peers": {id: Peer(**peer) for id, peer in saved["peers"].items()}})


def drop(store: Store) -> None:
    store.set_meta(_META, None)


@contextmanager
def changing(store: Store, state: State) -> Iterator[None]:
    """A write transaction that takes in the state: if it fails, that is as it was too."""
    try:
        with store.write():
            yield
            store.set_meta(_META, json.dumps(asdict(state)))
    except Exception:
        if saved := load(store):
            for one in fields(state):
                setattr(state, one.name, getattr(saved, one.name))
        raise
