"""What was stored in any released format opens whole. The files in `formats/` never change."""

import json
import shutil
from contextlib import contextmanager

import pytest

from aria_cli import Aria
from aria_cli.plain import plain
from aria_cli.store.migrating import current_version
from tests.support.formats import FOLDER, LAST_DAY, log_bytes, seen


def known_part(now, then):
    """`now` without the fields that were added since."""
    if isinstance(then, dict):
        return {name: known_part(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now


@contextmanager
def opened(released, home):
    """aria on a released database or export, and what that must show."""
    home.mkdir()
    if released.suffix == ".db":
        shutil.copyfile(released, home / "aria.db")
        (home / "aria.db").chmod(0o600)
    with Aria.open(home, clock=lambda: LAST_DAY) as aria:
        if released.suffix == ".jsonl":
            assert not aria.import_path(released).failed
        yield aria, json.loads(released.with_suffix(".json").read_text())


@pytest.mark.parametrize("suffix", [".db", ".jsonl"])
@pytest.mark.parametrize("version", range(1, current_version() + 1))
def test_a_released_database_or_export_opens_whole(version, suffix, home, on_disk):
    with opened(FOLDER / f"{version}{suffix}", home) as (aria, expected):
        assert known_part(seen(aria), expected) == expected
        assert aria.doctor().ok
        assert aria.recall("游泳")[0].kind == "claim"  # by keyword
        assert "Small pets" in aria.recall("may I have a dog or cat?", kinds=["chunk"])[0].text  # by vector
        assert aria.recall("lithium") == []  # suspended
        aria.import_bytes(log_bytes(), "log.jsonl")
        assert not on_disk("quokka")  # forgotten


@pytest.mark.parametrize("suffix", [".db", ".jsonl"])
def test_a_well_used_store_of_format_2_opens_whole(suffix, home, on_disk):
    """It has an agenda, proposals, merges, mail, a calendar, contacts, old chats and forgotten text."""
    with opened(FOLDER / f"2-rich{suffix}", home) as (aria, expected):
        found = seen(aria) | plain({"todo": aria.todo(all=True), "agenda": aria.agenda(14)})
        assert known_part(found, expected) == expected
        assert aria.doctor().ok
        assert "85 pounds" in aria.recall("boiler service", kinds=["chunk"])[0].text
        assert aria.recall("lithium") == []  # suspended
        aria.import_bytes(log_bytes(), "log.jsonl")
        aria.import_bytes(b"The spare gate key hangs behind the wombat statue. It is blue.", "gate.md")
        aria.import_bytes(b"The padlock word is numbat for now. It is rusty.", "padlock.md")
        assert not any(map(on_disk, ["quokka", "wombat", "numbat"]))  # forgotten
