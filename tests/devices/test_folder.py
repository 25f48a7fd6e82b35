"""Whatever happens to the folder or to a home, nothing is lost."""

import os
import shutil
import threading

import pytest

from aria_cli import AriaError
from aria_cli.devices import automatic, folder, sending
from aria_cli.store import items
from tests.support.devices import PASSPHRASE


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: b"", "has not fully arrived"),
        (lambda data: data[:50], "has not fully arrived"),
        (lambda data: data[:-1], "has not fully arrived"),
        (lambda data: flip(data, 100), "damaged"),
        (lambda data: flip(data, 20), "another passphrase"),
        (lambda data: data[:12] + b"\2" + data[13:], "newer aria"),
    ],
)
def test_a_bad_file_is_named_and_tried_again(pair, spoil, why):
    laptop, desktop = pair
    for text in ("I keep bees", "I play the oboe"):
        laptop.remember(text)
        laptop.carry_to(desktop)
    file = desktop.folder / laptop.own_files()[-2].name
    whole = file.read_bytes()
    file.write_bytes(spoil(whole))

    [problem] = desktop.exchange().problems
    assert file.name in problem and why in problem and problem in desktop.notices
    assert desktop.statuses() == {}
    file.write_bytes(whole)
    desktop.reopen()
    assert len(desktop.statuses()) == 2


def test_a_file_of_a_newer_format_waits_for_an_upgrade(pair, monkeypatch):
    laptop, desktop = pair
    laptop.remember("I keep bees")
    monkeypatch.setattr(sending, "current_version", lambda: 99)
    assert "newer aria" in laptop.send_to(desktop).problems[0]
    assert desktop.statuses() == {}


def test_files_of_another_group_or_program_are_left_alone(pair, machine):
    laptop, _ = pair
    stranger = machine("stranger", joined=False)
    stranger.remember("I keep bees")
    stranger.join_devices(stranger.folder, "quite another passphrase")
    (laptop.folder / "shopping.txt").write_text("eggs")

    problems = stranger.send_to(laptop).problems
    assert "another passphrase" in problems[0] and "shopping.txt" in problems[1]
    assert laptop.statuses() == {}
    assert len(list(laptop.folder.glob(f"{stranger.id_of_device}*"))) == 1


@pytest.mark.parametrize("fate", ["emptied", "damaged", "missing"])
def test_a_folder_that_loses_files_deletes_nothing_and_is_filled_again(pair, machine, fate):
    laptop, desktop = pair
    laptop.remember("I keep bees")
    laptop.exchange()
    if fate == "damaged":
        first = laptop.own_files()[0]
        first.write_bytes(flip(first.read_bytes(), 100))
    else:
        shutil.rmtree(laptop.folder)
    if fate == "missing":
        laptop.remember("I keep bees")
        laptop.reopen()
        assert not laptop.notices and not laptop.exchange().reached
        assert str(laptop.folder) in laptop.notices[0] and not laptop.folder.exists()
    laptop.folder.mkdir(exist_ok=True)

    late = machine("late")
    laptop.settle_with(desktop, late)
    assert list(laptop.statuses()) == list(desktop.statuses()) == list(late.statuses()) == ["I keep bees"]


def test_a_folder_that_hangs_holds_up_one_command_briefly_and_the_next_not_at_all(pair, monkeypatch, clock):
    laptop, desktop = pair
    calls, called, released = [], threading.Event(), threading.Event()
    with monkeypatch.context() as patched:
        patched.setattr(automatic, "_PATIENCE_S", 0.01)
        patched.setattr(folder.Folder, "_list", lambda _: calls.append(1) or called.set() or released.wait())
        laptop.remember("I keep bees")
        laptop.reopen()
        laptop.reopen()
        assert called.wait(60)  # its thread may start late
    released.set()
    assert len(calls) == 1

    clock.advance(minutes=2)
    laptop.reopen()
    shutil.copytree(laptop.folder, desktop.folder, dirs_exist_ok=True)
    desktop.reopen()
    assert list(desktop.statuses()) == ["I keep bees"]


def test_the_chain_stays_short_and_each_file_small(pair):
    laptop, desktop = pair
    with laptop._store.write():  # of a kind that takes no time to embed
        items.add(laptop._store, "material", os.urandom(300_000).hex())
    laptop.send_to(desktop)
    for number in range(40):
        before = set(laptop.own_files())
        laptop.remember(f"Hive {number} is calm")
        laptop.keep_up()
        [written] = set(laptop.own_files()) - before
        assert written.stat().st_size < 20_000 and len(laptop.own_files()) <= 32
    laptop.send_to(desktop)
    assert len(desktop.statuses()) == 40


def test_the_folder_shows_no_words_and_only_its_owner_reads_the_key(pair):
    laptop, _ = pair
    laptop.remember("I keep bees")
    laptop.exchange()
    for file in laptop.folder.iterdir():
        assert not any(
            word in file.name.encode() + file.read_bytes() for word in (b"bees", b"laptop", b"\x1f\x8b\x08")
        )
    assert (laptop.home / "aria.db.key").stat().st_mode & 0o777 == 0o600
    assert not laptop.holds(PASSPHRASE)


def test_a_wrong_passphrase_changes_nothing(pair, machine):
    late = machine("late", joined=False)
    late.remember("I keep bees")
    pair[0].carry_to(late)
    before = [sorted(place.iterdir()) for place in (late.home, late.folder)], late._store.db.total_changes()
    with pytest.raises(AriaError, match="not the passphrase"):
        late.join_devices(late.folder, "wrong")
    assert (
        [sorted(place.iterdir()) for place in (late.home, late.folder)],
        late._store.db.total_changes(),
    ) == before


def test_a_copied_home_becomes_a_device_of_its_own(pair, machine):
    laptop, desktop = pair
    laptop.remember("I keep bees")
    laptop.close()
    copy = machine("copy", joined=False)
    copy.close()
    shutil.copytree(laptop.home, copy.home, dirs_exist_ok=True)
    copy.folder = laptop.folder  # the same path, as on a second machine
    for one in (laptop, copy):
        one.reopen()
        one.remember(f"The {one.name} is grey")
    laptop.exchange(), copy.exchange(), laptop.exchange()
    laptop.send_to(desktop)

    assert "new device" in copy.notices[0]
    assert len(desktop.statuses()) == 3 and copy.memory() == desktop.memory()
    assert [one.name for one in laptop.devices()] == ["laptop", "desktop", "laptop-2"]


@pytest.mark.parametrize("put_back", [shutil.copyfile, os.replace])
def test_a_restored_backup_catches_up_and_leaves_no_ghost(pair, tmp_path, put_back):
    laptop, desktop = pair
    laptop.remember("My locker code is quokka")
    laptop.exchange()
    laptop.backup(tmp_path / "backup.db")
    laptop.forget("quokka")
    laptop.remember("I keep bees")
    laptop.close()
    put_back(tmp_path / "backup.db", laptop.home / "aria.db")
    laptop.reopen()
    laptop.remember("I play the oboe")
    laptop.settle_with(desktop)

    assert "new device" in laptop.notices[0]
    assert set(laptop.statuses()) == set(desktop.statuses()) == {"I keep bees", "I play the oboe"}
    assert not laptop.holds("quokka")
    assert [one.name for one in desktop.devices()] == ["desktop", "laptop"]


def test_a_machine_that_leaves_keeps_its_memory_and_can_come_back(pair):
    laptop, desktop = pair
    laptop.remember("I keep bees")
    laptop.remove_device("laptop")
    shutil.copytree(laptop.folder, desktop.folder, dirs_exist_ok=True)
    assert [one.name for one in desktop.devices()] == ["desktop"]
    assert sorted(desktop.folder.iterdir()) == sorted(desktop.own_files())
    assert (laptop.devices(), laptop.exchange()) == ([], None)

    desktop.carry_to(laptop)
    laptop.join()
    laptop.settle_with(desktop)
    assert list(laptop.memory()["claims"].values()) == [1] and laptop.memory() == desktop.memory()


def test_a_new_passphrase_takes_a_new_folder(pair, tmp_path):
    laptop, desktop = pair
    for one in pair:
        one.remember(f"The {one.name} is grey")
        one.join_devices(tmp_path / "new", "quite another passphrase")
    laptop.exchange()
    assert len(laptop.statuses()) == 2 and laptop.memory() == desktop.memory()
    assert "no longer uses" in laptop.notices[0]
