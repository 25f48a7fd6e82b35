"""What is forgotten on one machine leaves every store and every file, and nothing else goes with it."""

import shutil

import pytest

from tests.support.exports import line, write_log


def said(machine):
    return sorted(
        m.text for one in machine.conversations() for m in machine.messages(one.id) if m.role == "user"
    )


@pytest.mark.parametrize("by", ["words", "id"])
def test_it_goes_from_a_machine_that_went_on_using_it(pair, judge, by):
    laptop, desktop = pair
    laptop.ask("My locker code is quokka. My bike is blue.")
    laptop.send_to(desktop)
    judge.accepts("locker code", "quokka")
    assert "quokka" in desktop.ask("What is my locker code?").answer
    desktop.remember("I keep bees")
    desktop.exchange()
    laptop.forget("quokka" if by == "words" else laptop.claim_id("quokka"))

    desktop.send_to(laptop)  # it has not heard yet
    assert "I keep bees" in laptop.statuses()
    assert not [m for one in laptop.conversations() for m in laptop.messages(one.id) if "quokka" in m.text]
    assert [(one.name, one.owes_forget) for one in laptop.devices()] == [("laptop", False), ("desktop", True)]

    laptop.settle_with(desktop)
    assert not laptop.holds("quokka") and not desktop.holds("quokka")
    assert desktop.memory() == laptop.memory()
    assert set(desktop.statuses()) == {"My bike is blue.", "I keep bees"}
    assert said(desktop) == ["My bike is blue.", "What is my locker code?"]
    assert not any(one.owes_forget for one in laptop.devices() + desktop.devices())
    assert not laptop._store.run(
        "SELECT * FROM forgets WHERE request IS NOT NULL"
    )  # no digest of the word stays


@pytest.mark.parametrize(
    ("word", "text"), [("quokka", "Feed the  QUOKKA. Then rest."), ("袋鼠", "我喂袋鼠了。Then rest.")]
)
def test_words_go_even_from_what_the_forgetting_machine_never_saw(pair, word, text):
    laptop, desktop = pair
    laptop.remember(f"I like {word}")
    desktop.import_bytes(f"{text} The quokkas stay.".encode(), "chores.md")
    laptop.forget(word)
    laptop.settle_with(desktop)

    assert desktop.memory() == laptop.memory()
    assert [chunk.text for chunk in laptop.document("chores.md").contents] == ["Then rest. The quokkas stay."]


def test_words_that_matched_nothing_erase_nothing_elsewhere(pair):
    laptop, desktop = pair
    desktop.remember("I like the quokka")
    assert not laptop.forget("quokka")
    laptop.settle_with(desktop)
    assert list(laptop.statuses()) == ["I like the quokka"]


def test_two_machines_cut_one_message_in_different_places(pair, tmp_path):
    laptop, desktop = pair
    laptop.import_path(
        write_log(tmp_path / "log.jsonl", [line("Is a quokka tame? Is a hen? Is a numbat wild?")])
    )
    laptop.send_to(desktop)
    laptop.forget("quokka")
    desktop.forget("numbat")
    laptop.carry_to(desktop)
    desktop.carry_to(laptop)
    laptop.settle_with(desktop)

    assert said(laptop) == said(desktop) == ["Is a hen?"]
    assert not any(one.holds(word) for one in pair for word in ("quokka", "numbat"))


def test_a_forget_beats_a_change_made_meanwhile(pair):
    laptop, desktop = pair
    laptop.add_tasks("feed the quokka tomorrow")
    laptop.send_to(desktop)
    laptop.forget("quokka")
    desktop.snooze("feed", "friday")
    desktop.correct(desktop.claim_id("quokka"), "feed the quokka twice on friday")
    laptop.settle_with(desktop)
    assert laptop.statuses() == desktop.statuses() == {}
    assert not desktop.holds("quokka")


def test_what_is_said_again_afterwards_stays(machine):
    laptop, desktop, server = group = machine("laptop"), machine("desktop"), machine("server")
    laptop.remember("My locker code is quokka")
    laptop.settle_with(desktop, server)
    laptop.forget("quokka")
    laptop.send_to(desktop)
    desktop.remember("I keep bees")
    desktop.forget("bees")
    laptop.remember("My locker code is quokka")
    laptop.settle_with(desktop, server)
    assert [list(one.statuses()) for one in group] == [["My locker code is quokka"]] * 3


def test_a_scope_is_not_exceeded_elsewhere(pair):
    laptop, desktop = pair
    first = laptop.ask("Is a quokka tame?").conversation
    laptop.send_to(desktop)
    desktop.chat(resume=True).send("And is a quokka big?")
    desktop.ask("Is a quokka tame?")
    laptop.forget(laptop.plan_forget(conversation=first))
    laptop.settle_with(desktop)
    assert said(laptop) == said(desktop) == ["Is a quokka tame?"]


def test_a_conversation_that_was_emptied_keeps_what_was_added_meanwhile(pair, tmp_path):
    laptop, desktop = pair
    laptop.import_path(write_log(tmp_path / "log.jsonl", [line("Is a quokka tame?")]))
    laptop.send_to(desktop)
    desktop.import_path(
        write_log(tmp_path / "log.jsonl", [line("Is a quokka tame?"), line("Is a hen?", id="2")])
    )
    laptop.forget("quokka")
    laptop.settle_with(desktop)
    assert said(laptop) == said(desktop) == ["Is a hen?"]


@pytest.mark.parametrize("what", ["quokka", "the document"])
def test_a_file_does_not_bring_back_what_was_forgotten_elsewhere(pair, tmp_path, what):
    laptop, desktop = pair
    note = tmp_path / "codes.md"
    note.write_text("- shed\n- quokka\n- gate\n")
    laptop.import_path(note)
    laptop.send_to(desktop)
    desktop.forget(what if what == "quokka" else desktop.documents()[0].id)
    laptop.settle_with(desktop)
    note.write_text("- shed\n- quokka\n- gate\n- loft\n")
    laptop.sync()
    laptop.settle_with(desktop)

    assert not laptop.holds("quokka") and not desktop.holds("quokka")
    assert bool(desktop.recall("loft")) == (what == "quokka")


@pytest.mark.parametrize("imports_first", [True, False])
def test_a_later_machine_with_its_own_copy_of_a_file_does_not_bring_a_word_back(machine, imports_first):
    laptop, late = machine("laptop"), machine("late", joined=False)
    notes = [one.home.with_name("codes.md") for one in (laptop, late)]
    for note in notes:
        note.write_text("- shed\n- quokka\n- gate\n")
    laptop.import_path(notes[0])
    laptop.forget("quokka")
    laptop.carry_to(late)
    steps = [lambda: late.import_path(notes[1]), late.join]
    for step in steps if imports_first else steps[::-1]:
        step()
    laptop.settle_with(late)
    notes[1].write_text("- shed\n- quokka\n- gate\n- loft\n")
    late.sync()
    laptop.settle_with(late)

    assert [chunk.text for chunk in laptop.document("codes.md").contents] == ["- shed\n- gate\n- loft"]
    assert late.memory() == laptop.memory()


def test_old_files_that_come_back_restore_nothing_and_go_again(machine, tmp_path):
    laptop, desktop = machine("laptop"), machine("desktop")
    laptop.remember("My locker code is quokka")
    laptop.settle_with(desktop)
    old = shutil.copytree(laptop.folder, tmp_path / "old")
    laptop.forget("quokka")
    laptop.settle_with(desktop)

    late = machine("late", joined=False)
    for one in (laptop, desktop, late):
        shutil.copytree(old, one.folder, dirs_exist_ok=True)
    late.join()
    assert late.statuses()  # it has seen nothing else yet
    late.send_to(laptop)
    assert laptop.statuses() == {}
    laptop.settle_with(desktop, late)
    assert not any(one.holds("quokka") for one in (laptop, desktop, late))


def test_a_sync_tool_that_never_deletes_leaves_no_old_file(pair):
    laptop, desktop = pair
    laptop.remember("My locker code is quokka")
    laptop.settle_with(desktop)
    laptop.forget("quokka")
    for _ in range(2):
        for one, other in (pair, pair[::-1]):
            shutil.copytree(one.folder, other.folder, dirs_exist_ok=True)
        laptop.reopen(), desktop.reopen()
    assert not laptop.holds("quokka") and not desktop.holds("quokka")


@pytest.mark.parametrize("forgets_first", [True, False])
def test_what_either_forgot_before_joining_holds_for_both(machine, tmp_path, forgets_first):
    laptop, desktop = pair = machine("laptop", joined=False), machine("desktop", joined=False)
    laptop.ask("My locker code is quokka. My bike is blue.")
    (note := tmp_path / "codes.md").write_text("- shed\n- quokka\n- gate\n")
    laptop.import_path(note, write_log(tmp_path / "log.jsonl", [line("Is a quokka tame? Is a hen?")]))
    desktop.import_path(laptop.export(tmp_path / "all.jsonl").path)
    pair[not forgets_first].forget("quokka")
    expected = pair[not forgets_first].memory()
    laptop.join()
    laptop.carry_to(desktop)
    desktop.join()
    laptop.settle_with(desktop)

    assert not laptop.holds("quokka") and not desktop.holds("quokka")
    for part in ("claims", "documents"):
        assert laptop.memory()[part] == desktop.memory()[part] == expected[part]
    assert said(laptop) == said(desktop) == ["Is a hen?", "My bike is blue."]


def test_a_machine_that_joins_later_keeps_its_own_past(machine, clock):
    laptop, away, late = machine("laptop"), machine("away"), machine("late", joined=False)
    laptop.settle_with(away)
    laptop.remember("I keep bees")
    late.remember("I play the oboe")
    clock.advance(days=3)
    laptop.forget(laptop.plan_forget(before="yesterday"))
    laptop.carry_to(late)
    late.join()
    laptop.settle_with(late)
    assert list(laptop.statuses()) == ["I play the oboe"]


def test_removing_a_lost_machine_takes_its_news_and_then_its_files(pair, tmp_path):
    laptop, lost = pair
    laptop.remember("My locker code is quokka")
    laptop.send_to(lost)
    lost.remember("I keep bees")
    laptop.forget("quokka")
    lost.carry_to(laptop)
    assert laptop.holds("quokka")

    assert laptop.remove_device("Desktop").owes_forget
    assert not laptop.holds("quokka")
    assert list(laptop.statuses()) == ["I keep bees"]
    lost.send_to(laptop)  # a sync tool brings the files back
    assert not laptop.holds("quokka")
    assert [one.name for one in laptop.devices()] == ["laptop"]
