"""Two homes and one folder, through the command line alone."""

import pytest

from tests.support.devices import PASSPHRASE


@pytest.fixture
def on(cli, judge, tmp_path, monkeypatch, clock):
    """Runs a command on a machine: `on("laptop", "todo")`."""
    monkeypatch.setenv("ARIA_PASSPHRASE", PASSPHRASE)

    def run(name, *arguments, **options):
        monkeypatch.setenv("ARIA_HOME", str(tmp_path / name))
        clock.advance(seconds=1)
        return cli(*arguments, **options)

    return run


@pytest.fixture
def shared(on, tmp_path):
    for name in ("laptop", "desktop"):
        assert on(name, "devices", "join", tmp_path / "shared", "--name", name).code == 0
    return tmp_path / "shared"


def test_once_joined_it_needs_no_thought(on, shared, clock):
    on("laptop", "todo", "add", "ring the vet at 3pm")
    assert "ring the vet" in on("desktop", "todo").out
    on("desktop", "todo", "done", "vet")
    clock.advance(hours=6)
    assert on("laptop", "remind").out == ""

    on("laptop", "chat", stdin="My locker code is quokka.\n")
    assert "quokka" in on("desktop", "memories").out
    on("desktop", "forget", "quokka", "--yes")
    assert (
        on("desktop", "devices").out
        == "desktop  this device\nlaptop   last seen 2026-03-04 16:00, owes a forget\n"
    )
    assert on("laptop", "recall", "locker", "--json").json == []
    assert [one["owes_forget"] for one in on("desktop", "devices", "list", "--json").json] == [False, False]


def test_with_nothing_new_nothing_is_written(on, shared):
    on("laptop", "remember", "I keep bees")
    on("desktop", "sync"), on("laptop", "sync")
    before = sorted(shared.iterdir())
    for name in ("laptop", "desktop"):
        for command in ("todo", "remind", "sync", "devices"):
            assert on(name, command).code == 0
    assert sorted(shared.iterdir()) == before


@pytest.mark.parametrize("command", ["sync", "dream"])
def test_sync_and_dream_say_when_the_folder_is_away(on, shared, command):
    shared.rename(shared.with_name("away"))
    assert on("laptop", "remember", "I keep bees").err == ""
    result = on("laptop", command)
    assert result.code == 0 and "Cannot exchange" in result.err

    shared.with_name("away").rename(shared)
    on("laptop", command)
    assert "bees" in on("desktop", "memories").out


def test_joining_and_removing_refuse_what_cannot_be(on, shared, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert on("other", "devices", "join", tmp_path / "file").code == 1
    assert on("other", "devices", "join", tmp_path).code == 2  # it holds the home
    assert on("other", "devices", "remove", "laptop").code == 1
    assert "laptop, desktop" in on("laptop", "devices", "remove", "phone").err
    for passphrase, code in (("wrong", 1), (" ", 2)):
        monkeypatch.setenv("ARIA_PASSPHRASE", passphrase)
        assert on("other", "devices", "join", shared).code == code
    monkeypatch.delenv("ARIA_PASSPHRASE")
    assert "ARIA_PASSPHRASE" in on("other", "devices", "join", shared).err
    assert on("other", "devices", "--json").json == []


def test_an_export_holds_nothing_of_the_group(on, shared, tmp_path):
    on("laptop", "remember", "I keep bees")
    on("desktop", "export", tmp_path / "all.jsonl")
    on("other", "import", tmp_path / "all.jsonl")
    assert "bees" in on("other", "memories").out
    assert on("other", "devices", "--json").json == []
    assert str(shared) not in (tmp_path / "all.jsonl").read_text()
