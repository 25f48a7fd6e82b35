from functools import cache, partial

import pytest

from aria_cli import Listener
from aria_cli.devices import automatic, sealing
from aria_cli.models.embedding import loading
from tests.support.devices import Machine

_embedder = cache(partial(loading.load, url="", listener=Listener()))


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    """Keys are cheap to make, and the many stores of these tests share one embedder."""
    monkeypatch.setattr(sealing, "_MEMORY_BYTES", 2**16)
    monkeypatch.setattr(loading, "load", lambda choice, *_: _embedder(choice))


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A busy computer is not taken for a folder that hangs."""
    monkeypatch.setattr(automatic, "_PATIENCE_S", 60.0)


@pytest.fixture
def machine(tmp_path, clock, judge):
    """Makes a machine with a home and a copy of the folder of its own."""
    made = []

    def make(name, *, joined=True):
        made.append(Machine(tmp_path, name, clock))
        if joined:
            made[-1].join()
        return made[-1]

    yield make
    for one in made:
        one.close()


@pytest.fixture
def pair(machine):
    """Two machines that have met."""
    laptop, desktop = machine("laptop"), machine("desktop")
    laptop.settle_with(desktop)
    return laptop, desktop
