"""What was stored in any released format opens whole. The files in `formats/` never change."""

import json
import shutil

import pytest

from aria_cli import Aria
from aria_cli.store.migrating import current_version
from tests.support.formats import FOLDER, LAST_DAY, log_bytes, seen


def known_part(now, then):
    """`now` without the fields that were added since."""
    if isinstance(then, dict):
        return {name: known_part(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("suffix", [".db", ".jsonl"])
@pytest.mark.parametrize("version", range(1, current_version() + 1))
def test_a_released_database_or_export_opens_whole(version, suffix, home, on_disk):
    home.mkdir()
    released = FOLDER / f"{version}{suffix}"
    if suffix == ".db":
        shutil.copyfile(released, home / "aria.db")
        (home / "aria.db").chmod(0o600)
    expected = json.loads(released.with_suffix(".json").read_text())

    with Aria.open(home, clock=lambda: LAST_DAY) as aria:
        if suffix == ".jsonl":
            assert not aria.import_path(released).failed
        assert known_part(seen(aria), expected) == expected
        assert aria.doctor().ok
        assert aria.recall("游泳")[0].kind == "claim"  # by keyword
        assert "Small pets" in aria.recall("may I have a dog or cat?", kinds=["chunk"])[0].text  # by vector
        assert aria.recall("lithium") == []  # suspended
        aria.import_bytes(log_bytes(), "log.jsonl")
        assert not on_disk("quokka")  # forgotten
