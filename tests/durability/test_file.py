"""A file or disk in a bad state gets a clear message, and the file is left as it was."""

import os
import resource
import shutil
import stat
import subprocess

import apsw
import pytest

from aria_cli import Aria, AriaError
from aria_cli.store import migrating

pytestmark = pytest.mark.usefixtures("judge")


@pytest.fixture
def database(cli, home):
    cli("remember", "My bicycle is orange")
    return home / "aria.db"


def refused(cli, database, words):
    before = database.read_bytes()
    for arguments in (["remember", "I keep bees"], ["recall", "bicycle"], ["memories", "list"]):
        result = cli(*arguments)
        assert (result.code, result.out) == (1, "")
        assert words in result.err
    assert cli("doctor").code == 1
    assert database.read_bytes() == before


def test_the_files_are_readable_by_their_owner_only(aria, cli, home):
    aria.remember("My bicycle is orange")
    cli("config", "set", "chat.timeout", "5")
    assert {stat.S_IMODE(file.stat().st_mode) for file in home.iterdir()} == {0o600}


def test_a_file_from_a_newer_version(cli, database):
    db = apsw.Connection(str(database))
    db.pragma("user_version", 999)
    db.close()
    refused(cli, database, "newer aria")


def test_a_file_of_another_program(cli, database):
    database.unlink()
    db = apsw.Connection(str(database))
    db.execute("CREATE TABLE theirs (x)")
    db.close()
    refused(cli, database, "another program")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: b"x",
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xa5" * (len(data) - 8192),
    ],
    ids=["other bytes", "one byte", "cut short", "overwritten"],
)
def test_a_damaged_file(cli, database, damage):
    database.write_bytes(damage(database.read_bytes()))
    refused(cli, database, "damaged")


@pytest.mark.parametrize("text", ["[chat\nmodel = 1", "[chat]\ntimeout = 'soon'", "[chta]\nmodel = 'x'"])
def test_a_broken_config(cli, database, home, text):
    (home / "config.toml").write_text(text)
    refused(cli, database, "config.toml is not valid")
    assert (home / "config.toml").read_text() == text


def test_a_full_disk(cli, process, database):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    before = database.read_bytes()
    result = process("remember", "I keep bees. " * 700, preexec_fn=fill_disk)

    assert result.code == 1 and "full" in result.err
    assert database.read_bytes() == before
    assert [claim["text"] for claim in cli("memories", "list", "--json").json] == ["My bicycle is orange"]


def test_a_read_only_folder(command, program, database, home):
    bound_by_permissions = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    before = database.read_bytes()
    database.chmod(0o400)
    home.chmod(0o500)

    line = [*bound_by_permissions, *command, "remember", "I keep bees"]
    result = subprocess.run(line, capture_output=True, text=True)

    home.chmod(0o700)
    assert result.returncode == 1 and "writable" in result.stderr
    assert database.read_bytes() == before


@pytest.fixture
def next_migration(tmp_path, monkeypatch, database):
    folder = shutil.copytree(migrating.MIGRATIONS, tmp_path / "migrations")
    step = folder / f"{migrating.current_version() + 1:04}"
    step.mkdir()
    monkeypatch.setattr(migrating, "MIGRATIONS", folder)
    return step / "step.sql"


def test_a_migration_keeps_everything_and_leaves_no_copy(next_migration, home):
    next_migration.write_text("ALTER TABLE claims ADD COLUMN extra TEXT")
    with Aria.open(home) as aria:
        assert aria.recall("bicycle")
    assert [file.name for file in home.iterdir()] == ["aria.db"]


def test_a_failed_migration_changes_nothing(next_migration, home, monkeypatch):
    next_migration.write_text("DELETE FROM items; SELECT no_such_function()")
    with pytest.raises(AriaError, match="could not be upgraded"):
        Aria.open(home)
    monkeypatch.undo()
    with Aria.open(home) as aria:
        assert [claim.text for claim in aria.claims()] == ["My bicycle is orange"]
    assert [file.name for file in home.iterdir()] == ["aria.db"]
