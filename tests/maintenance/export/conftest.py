import pytest

from aria_cli import Aria
from aria_cli.store import exported


@pytest.fixture
def other(tmp_path, clock):
    """A second, empty store."""
    with Aria.open(tmp_path / "other", clock=clock) as opened:
        yield opened


@pytest.fixture(scope="session")
def rows():
    """Every row of every table that an export should hold."""

    def read(aria):
        store = aria._store
        return {name: store.run(f"SELECT * FROM {name} NOT INDEXED") for name in exported.exported(store)}

    return read
