"""The text leaves the file's bytes, or the user learns what is left to do."""

import shutil
from types import SimpleNamespace

import apsw
import pytest

from aria_cli import Aria
from aria_cli.forgetting import erasing
from aria_cli.store import index, scrubbing
from aria_cli.store.connection import explain
from aria_cli.store.database import Database
from tests.support.files import write
from tests.support.logs import said, write_log

pytestmark = pytest.mark.usefixtures("judge")


def test_the_words_of_a_deleted_note_leave_the_log_while_the_store_is_open(cli, aria, tmp_path, on_disk):
    folder = write(tmp_path / "in", {"a.md": "The safe opens with quokka.", "b.md": "The hose is green."})
    aria.import_path(folder)
    (folder / "a.md").unlink()
    aria.sync()
    assert on_disk("quokka")

    assert "nothing to erase" in cli("forget", "quokka", "--yes").err

    assert not on_disk("quokka")


def test_a_rewrite_that_fills_the_disk_says_what_is_done_and_frees_the_log(
    cli, aria, home, on_disk, monkeypatch
):
    aria.remember("My locker code is quokka")
    run = Database.run

    def filling(store, sql, parameters=()):
        rows = run(store, sql, parameters)
        if sql == "VACUUM":  # the log now holds a copy of the file, as when the disk fills near the end
            raise explain(apsw.FullError(), store.home.database)
        return rows

    with monkeypatch.context() as patched:
        patched.setattr(Database, "run", filling)
        result = cli("forget", "quokka", "--yes")

    assert (
        result.code == 1 and "is forgotten" in result.err and "is full" in result.err and "MB" in result.err
    )
    assert (home / "aria.db-wal").stat().st_size == 0
    assert cli("memories", "list", "--json").json == [] and not on_disk("quokka")


def test_no_rewrite_is_tried_while_there_is_no_room_for_it(cli, monkeypatch):
    cli("remember", "My locker code is quokka")
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000))
        assert "is forgotten" in cli("forget", "quokka", "--yes").err
        listed = cli("memories", "list", "--json")
        assert listed.json == [] and "free space" in listed.err
    assert "free space" not in cli("memories", "list").err


@pytest.mark.parametrize("killed", [False, True])
def test_many_messages_go_in_steps_that_the_next_command_can_finish(
    cli, judge, aria, tmp_path, on_disk, monkeypatch, killed
):
    judge.accepts("feed the quokka", "fed the quokka")
    monkeypatch.setattr(erasing, "_DELETED_AT_ONCE", 2)
    monkeypatch.setattr(scrubbing, "_DELETED_AT_ONCE", 3)
    aria.import_path(write_log(tmp_path / "log.jsonl", *["I fed the quokka."] * 4, "It rained."))
    aria.ask("When did I feed the quokka?")
    aria.dream(weekly=True)

    with monkeypatch.context() as patched:
        if killed:
            patched.setattr(scrubbing, "scrub", lambda *_, **__: None)
        aria.forget("quokka")
    assert on_disk("quokka") == killed and not any("quokka" in hit.text for hit in aria.recall("quokka"))

    cli("memories", "list")
    assert not on_disk("quokka") and said(aria) == ["It rained."]
    assert aria._store.damage() == index.check(aria._store) == []


def test_another_command_leaves_a_running_scrub_alone(aria, home):
    store = aria._store
    with scrubbing.alone(store):
        scrubbing.schedule(store)
        Aria.open(home).close()
        assert store.get_meta("scrub_step") == "rewrite"
    Aria.open(home).close()
    assert store.get_meta("scrub_step") is None
