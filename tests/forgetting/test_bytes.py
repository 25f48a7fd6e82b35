"""The text leaves the file's bytes, or the user learns what is left to do."""

import shutil
from types import SimpleNamespace

import apsw

from aria_cli import Aria
from aria_cli.store import scrubbing
from aria_cli.store.connection import explain
from aria_cli.store.database import Database
from tests.support.files import write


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


def test_another_command_leaves_a_running_scrub_alone(aria, home):
    store = aria._store
    with scrubbing.alone(store):
        scrubbing.schedule(store)
        Aria.open(home).close()
        assert store.get_meta("scrub_step") == "rewrite"
    Aria.open(home).close()
    assert store.get_meta("scrub_step") is None
