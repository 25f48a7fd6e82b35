"""What the user does on one machine is so on the others."""

import os
import shutil
from datetime import timedelta

import pytest

from aria_cli.documents import roots
from tests.support.exports import line, write_log
from tests.support.formats import FOLDER, seen


def test_a_well_used_memory_arrives_whole(machine):
    laptop, desktop = machine("laptop", joined=False), machine("desktop")
    laptop.import_path(FOLDER / "2-rich.jsonl")
    laptop.join()
    laptop.settle_with(desktop)

    assert len(desktop.claims(status="all")) > 30
    assert desktop.memory() == laptop.memory()
    here, there = seen(laptop), seen(desktop)
    for part in ("feeds", "rollups", "journal"):
        assert [one | {"id": 0, "conversation": 0} for one in there[part]] == [
            one | {"id": 0, "conversation": 0} for one in here[part]
        ]
    assert [hit.text for hit in desktop.why().sources] == [hit.text for hit in laptop.why().sources]
    assert desktop.recall("lithium") == []  # suspended
    assert "Small pets" in desktop.recall("may I have a dog or cat?", kinds=["chunk"])[0].text  # by vector
    assert desktop.doctor().ok
    desktop.import_bytes(b"The padlock word is numbat for now. It is rusty.", "padlock.md")
    assert not desktop.holds("numbat")  # forgotten before either had joined


def test_two_copies_of_one_memory_merge_without_doubles(machine):
    laptop, desktop = machine("laptop", joined=False), machine("desktop", joined=False)
    for one in (laptop, desktop):
        one.import_path(FOLDER / "2-rich.jsonl")
    laptop.done("hinges")
    laptop.suspend(laptop.claim_id("peanuts"))
    expected = laptop.memory()
    laptop.join()
    desktop.join()
    laptop.settle_with(desktop)

    assert desktop.memory() == laptop.memory() == expected


def test_what_both_had_imported_is_there_once(machine, tmp_path):
    laptop, desktop = machine("laptop", joined=False), machine("desktop", joined=False)
    for one in (laptop, desktop):
        (notes := tmp_path / one.name / "notes").mkdir()
        (notes / "lease.md").write_text("# Rent\n\nThe rent is 900 a month.\n")
        (notes / f"{one.name}.md").write_text(f"Only the {one.name} has this.\n")
        one.import_path(notes, write_log(tmp_path / one.name / "log.jsonl", [line("How hot is cone 6?")]))
        one.import_bytes(b"I play the oboe\n", "me.txt", claims=True)
        one.add_feed("https://example.org/feed.xml")
        one.join()
    laptop.settle_with(desktop)

    assert desktop.memory() == laptop.memory()
    assert sorted(one.title for one in laptop.documents()) == ["Rent", "desktop", "laptop"]
    assert [one.messages for one in laptop.conversations()] == [1]
    assert [claim.text for claim in laptop.claims()] == ["I play the oboe"]
    assert len(laptop.feeds()) == 1


def test_changes_to_one_claim_on_two_machines_both_hold(pair):
    laptop, desktop = pair
    laptop.add_tasks("renew the passport by 20 March")
    laptop.send_to(desktop)
    laptop.suspend(laptop.claim_id("passport"))
    desktop.snooze("passport", "25 March")
    laptop.settle_with(desktop)

    [claim] = laptop.claims(status="all")
    assert (claim.status, str(claim.schedule.due)) == ("suspended", "2026-03-25")
    assert desktop.memory() == laptop.memory()


def test_a_suspension_hides_what_only_the_other_machine_had(pair):
    laptop, desktop = pair
    laptop.remember("I take lithium daily")
    laptop.send_to(desktop)
    desktop.ask("Is it odd that I take lithium daily?")
    laptop.suspend(laptop.claim_id("lithium"))
    laptop.settle_with(desktop)
    assert laptop.recall("lithium") == desktop.recall("lithium") == []
    assert laptop.messages(laptop.conversations()[0].id)[0].hidden

    desktop.reactivate(desktop.claim_id("lithium"))
    laptop.settle_with(desktop)
    assert laptop.recall("lithium")[0].kind == "claim"
    assert not any(message.hidden for message in laptop.messages(laptop.conversations()[0].id))


def test_two_corrections_both_stay_with_one_offer(pair):
    laptop, desktop = pair
    laptop.remember("My sister lives in Porto")
    laptop.send_to(desktop)
    laptop.correct(laptop.claim_id("Porto"), "My sister lives in Braga")
    desktop.correct(desktop.claim_id("Porto"), "My sister lives in Faro")
    laptop.carry_to(desktop)
    desktop.carry_to(laptop)
    laptop.settle_with(desktop)

    assert {claim.text[19:] for claim in desktop.claims()} == {"Braga", "Faro"}
    assert desktop.memory() == laptop.memory()
    [offer] = desktop.proposals()
    desktop.accept(offer.id)
    laptop.settle_with(desktop)
    assert [claim.text for claim in laptop.claims()] == ["My sister lives in Faro"]
    assert laptop.proposals() == []


def test_what_is_taken_back_is_taken_back_everywhere(pair):
    laptop, desktop = pair
    laptop.add_tasks("oil the hinges")
    chat = laptop.chat()
    chat.send("My hen is called Ada.")
    with laptop.undoable() as change:
        laptop.done("hinges")
    laptop.send_to(desktop)
    assert desktop.statuses() == {"oil the hinges": "completed", "My hen is called Ada.": "active"}
    laptop.undo(change.number)
    chat.undo()
    laptop.send_to(desktop)

    assert desktop.statuses() == {"oil the hinges": "active"}
    assert desktop.recall("Ada") == []


def test_the_later_revision_of_an_event_holds_wherever_it_was_imported(pair):
    event = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSEQUENCE:{0}\nDTSTART:2026031{0}\nSUMMARY:Tuner\n"
    for revision, one in enumerate(pair):
        one.import_bytes(f"{event.format(revision)}END:VEVENT\nEND:VCALENDAR\n".encode(), f"{one.name}.ics")
    pair[0].settle_with(pair[1])
    assert [[str(entry.due) for entry in one.agenda(30)] for one in pair] == [["2026-03-11"]] * 2


def test_a_rejection_travels(pair, tmp_path):
    laptop, desktop = pair
    laptop.import_path(write_log(tmp_path / "log.jsonl", [line("I play the oboe.")]))
    laptop.send_to(desktop)
    desktop.reject(desktop.proposals()[0].id)
    desktop.send_to(laptop)
    assert laptop.proposals() == []
    laptop.import_path(write_log(tmp_path / "more.jsonl", [line("I play the oboe.", conversation="other")]))
    assert laptop.proposals() == []


def test_each_machine_reminds_once_but_not_of_what_is_ticked_off(pair, clock):
    laptop, desktop = pair
    for text in (
        "ring the vet tomorrow at 9am",
        "pay the rent tomorrow at 9am",
        "feed the fish every day at 9am",
    ):
        laptop.add_tasks(text)
    laptop.send_to(desktop)
    clock.set("2026-03-05T09:30")
    assert len(laptop.reminders()) == 3
    laptop.done("vet")
    laptop.done("fish")
    laptop.carry_to(desktop)

    assert [entry.title for entry in desktop.reminders()] == ["pay the rent tomorrow at 9am"]
    desktop.carry_to(laptop)
    assert laptop.reminders() == desktop.reminders() == []
    clock.advance(days=1)
    assert [entry.title for entry in desktop.reminders()] == ["feed the fish every day at 9am"]


@pytest.mark.parametrize("years", [-20, 20])
def test_a_wrong_clock_loses_no_later_change(pair, years):
    laptop, desktop = pair
    laptop.add_tasks("oil the hinges")
    laptop.remember("I keep bees")
    laptop.send_to(desktop)
    desktop.skew = timedelta(days=365 * years)
    for one, other, steps in (
        (desktop, laptop, ("complete", "suspend")),
        (laptop, desktop, ("reopen", "reactivate")),
        (desktop, laptop, ("complete", "suspend")),
    ):
        for step, words in zip(steps, ("hinges", "bees"), strict=True):
            getattr(one.aria, step)(one.claim_id(words))
        expected = one.statuses()
        one.send_to(other)
        assert other.statuses() == expected


def test_a_conversation_that_goes_on_in_two_places_keeps_each_answer_with_its_question(pair):
    laptop, desktop = pair
    laptop.ask("What is 1 + 1?")
    laptop.send_to(desktop)
    laptop.chat(resume=True).send("What is 2 + 2?")
    desktop.chat(resume=True).send("What is 3 + 3?")
    laptop.settle_with(desktop)

    assert desktop.memory() == laptop.memory()
    messages = desktop.messages(desktop.conversations()[0].id)
    assert [message.text.rstrip("?.")[-1] for message in messages] == list("122436")


def test_a_table_and_a_column_that_are_added_later_travel(machine):
    laptop, desktop = machine("laptop", joined=False), machine("desktop", joined=False)
    for one in (laptop, desktop):
        one._store.run(
            "ALTER TABLE claims ADD COLUMN colour TEXT;"
            "CREATE TABLE alike (claim INTEGER REFERENCES claims ON DELETE CASCADE,"
            " other INTEGER REFERENCES items ON DELETE CASCADE, how BLOB, PRIMARY KEY (claim, other)) STRICT"
        )
        one.remember(f"The {one.name} is grey")
        one.join()
    laptop.settle_with(desktop)
    laptop._store.run(
        "UPDATE claims SET colour = 'red' WHERE item = 1; INSERT INTO alike VALUES (1, 2, x'00ff')"
    )
    laptop.send_to(desktop)

    assert desktop._store.run("SELECT item, colour FROM claims") == [(1, None), (2, "red")]
    assert desktop._store.run("SELECT * FROM alike") == [(2, 1, b"\0\xff")]


@pytest.fixture
def notes(tmp_path):
    """Writes a machine's copy of a note, and gives its folder."""

    def write(machine, **texts):
        (folder := tmp_path / machine.name / "notes").mkdir(exist_ok=True)
        (folder / "other.md").write_text(f"So that the {machine.name} has a second note.")
        for name, text in texts.items():
            (folder / f"{name}.md").write_text(text)
        return folder

    return write


def texts(machine, title):
    return [
        [chunk.text for chunk in machine.document(one.id).contents]
        for one in machine.documents()
        if one.title == title
    ]


def test_a_document_follows_its_file_only_where_it_was_imported(pair, notes):
    laptop, desktop = pair
    laptop.import_path(folder := notes(laptop, lease="The rent is 900."))
    laptop.send_to(desktop)
    notes(laptop, lease="The rent is 950.")
    assert desktop.sync().updated == 0
    assert texts(desktop, "lease") == [["The rent is 900."]]

    laptop.sync()
    laptop.send_to(desktop)
    assert texts(desktop, "lease") == [["The rent is 950."]]
    (folder / "lease.md").unlink()
    laptop.sync()
    laptop.send_to(desktop)
    assert texts(desktop, "lease") == []


@pytest.mark.parametrize("heard_first", [True, False])
def test_a_note_that_both_follow_stays_one_until_both_have_lost_it(pair, notes, heard_first):
    laptop, desktop = pair
    laptop.import_path(notes(laptop, lease="The rent is 850."))
    laptop.exchange()
    folders = [notes(one, lease="The rent is 900.") for one in pair]
    laptop.sync()
    if heard_first:
        laptop.send_to(desktop)
    desktop.import_path(folders[1])
    laptop.settle_with(desktop)
    assert texts(laptop, "lease") == texts(desktop, "lease") == [["The rent is 900."]]

    for one in pair:
        notes(one, lease="The rent is 950.")
        one.sync()
    laptop.settle_with(desktop)
    assert texts(laptop, "lease") == texts(desktop, "lease") == [["The rent is 950."]]

    for one, folder, left in zip(pair, folders, ([["The rent is 950."]], []), strict=True):
        (folder / "lease.md").unlink()
        one.sync()
        laptop.settle_with(desktop)
        assert texts(laptop, "lease") == texts(desktop, "lease") == left


@pytest.mark.parametrize("stamp", [roots.stamp_of, lambda _: ""], ids=["written long ago", "just written"])
def test_a_note_that_was_edited_in_two_ways_ends_as_one_of_them(pair, notes, monkeypatch, stamp):
    laptop, desktop = pair
    monkeypatch.setattr(roots, "settled_stamp", stamp)
    for one in pair:
        one.import_path(notes(one, lease="The rent is 900."))
    laptop.settle_with(desktop)
    for one, rent in zip(pair, (950, 975), strict=True):
        notes(one, lease=f"The rent is {rent}.")
        one.sync()
    for _ in range(2):
        laptop.settle_with(desktop)
        laptop.sync(), desktop.sync()
    assert texts(laptop, "lease") == texts(desktop, "lease") == [["The rent is 975."]]


def test_an_outdated_copy_of_a_note_counts_only_once_it_is_edited(pair, notes):
    laptop, desktop = pair
    for one in pair:
        one.import_path(notes(one, lease="The rent is 900."))
    laptop.settle_with(desktop)
    notes(desktop, lease="The rent is 975.")
    desktop.sync()
    laptop.settle_with(desktop)

    for saved, held in (("The rent is 900.", "The rent is 975."), ("The rent is 990.", "The rent is 990.")):
        os.utime(notes(laptop, lease=saved) / "lease.md", (1e9, 1e9))
        laptop.sync()
        laptop.settle_with(desktop)
        assert texts(laptop, "lease") == texts(desktop, "lease") == [[held]]


def test_different_files_at_the_same_path_are_two_documents(pair, tmp_path):
    laptop, desktop = pair
    note = tmp_path / "todo.md"
    for one in pair:
        note.write_text(f"Dust the {one.name}.")
        one.import_path(note)
    laptop.settle_with(desktop)
    assert sorted(texts(laptop, "todo")) == [["Dust the desktop."], ["Dust the laptop."]]


def test_a_document_that_is_removed_elsewhere_stays_out_of_sync(pair, notes):
    laptop, desktop = pair
    laptop.import_path(notes(laptop, lease="The rent is 900."))
    laptop.send_to(desktop)
    desktop.remove_document("lease.md")
    desktop.send_to(laptop)
    laptop.sync()
    laptop.settle_with(desktop)
    assert texts(laptop, "lease") == texts(desktop, "lease") == []


def test_settings_and_followed_folders_stay_at_home(pair, notes):
    laptop, desktop = pair
    (laptop.home / "config.toml").write_text('[chat]\nmodel = "zebrafish"\n')
    laptop.reopen()
    laptop.import_path(folder := notes(laptop))
    laptop.send_to(desktop)
    notes(laptop, new="A later note.")

    assert desktop.sync().added == 0
    assert not desktop.holds("zebrafish")
    shutil.rmtree(folder)
    assert (desktop.sync().removed, len(desktop.documents())) == (0, 1)


def test_what_was_taken_back_after_it_travelled_is_taken_back_everywhere(pair, judge):
    laptop, desktop = pair
    judge.parts_at("I work")
    judge.bears("I live in", "I moved to", "replaces")
    whole = laptop.aria.remember("I live in Bristol and I work at Tern").text
    chat = laptop.aria.chat()
    chat.send("I moved to Cardiff")
    laptop.settle_with(desktop)
    assert "Back as it was" in chat.send("no, that's wrong").answer
    laptop.settle_with(desktop)
    for one in pair:
        assert [(claim.text, claim.status) for claim in one.aria.claims(status="all")] == [(whole, "active")]
        assert not any("Cardiff" in hit.text for hit in one.aria.recall("moved to Cardiff"))
