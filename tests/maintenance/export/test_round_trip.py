import json
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aria_cli import Aria
from aria_cli.store import exported, index
from aria_cli.store.ids import parse_id
from tests.support.exports import everything_said, line, write_log


@pytest.fixture(autouse=True)
def verdicts(judge):
    judge.reads("allergic", "allergy")
    judge.reads("The roof leaks", "passing")
    judge.bears("I live in", "I live in", "replaces")
    judge.accepts("What colour", "orange")
    judge.accepts("Where do I live", "I live in")


@pytest.fixture
def lived(aria, clock, tmp_path):
    """Fills the store with something of everything, and gives its export."""
    (notes := tmp_path / "notes").mkdir()
    (notes / "boiler.md").write_text("# Boiler\n\nIt is serviced in autumn.")
    aria.import_path(notes, pin=True, collection="house")
    (tmp_path / "plumbing.txt").write_text("The stopcock is under the stairs. The fitter is called Maes.")
    aria.import_path(tmp_path / "plumbing.txt")
    aria.import_path(write_log(tmp_path / "log.jsonl", [line("I am allergic to kiwi. The roof leaks.")]))
    aria.remember("I live in Porto")
    clock.advance(days=1)
    aria.correct(aria.claims()[0].id, "I live in Ghent")
    aria.pause(aria.remember("I want to learn Dutch", type="goal").id)
    chat = aria.chat()
    for text in ("Remember that my bike is orange", "What colour is my bike?", "What is 12 * 12?"):
        chat.send(text)
    chat.finish()
    aria.suspend(aria.claims()[-1].id)
    aria.forget(aria.plan_forget(aria.remember("My locker is number 4417").id))
    clock.advance(days=40)
    aria.dream(monthly=True)
    return aria.export(tmp_path / "all.jsonl").path


def test_an_empty_store_gets_every_row_with_its_id(aria, lived, other, rows):
    report = other.import_path(lived)

    assert not report.failed and report.claims == 4
    assert rows(other) == rows(aria)
    assert index.check(other._store) == [] and other._store.vectors.status().missing == 0
    assert other.recall("when is the boiler serviced")[0].id == aria.recall("boiler")[0].id
    assert other.remember("I keep bees").id == aria.remember("I keep bees").id
    assert other.dream(monthly=True).rollups == 0


def test_only_what_is_derived_and_the_files_own_state_are_left_out(aria):
    every = aria._store.column(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'keywords%'"
    )
    left_out = set(every) - set(exported.exported(aria._store))

    derived = {"vectors", "sketches", "unembedded", "readings", "parts", "borrowings"}
    exchanges = {"names", "changes", "forgets", "sent"}
    assert left_out == derived | exchanges | {"undo_log", "meta", "sqlite_sequence"}


def test_every_column_that_holds_an_id_is_known_as_one(lived):
    for record in map(json.loads, lived.read_text(encoding="utf-8").splitlines()[1:-1]):
        named = {
            column for column, value in record.items() if any(map(parse_id, re.findall(r"\w+", str(value))))
        }
        assert named - {"text"} <= set(exported.ID_COLUMNS.get(record["table"], ()))


def test_restoring_again_or_into_the_same_store_changes_nothing(aria, lived, other, rows):
    other.import_path(lived)
    before = rows(aria)

    for store in (aria, other):
        assert store.import_path(lived).added == 0
        assert rows(store) == before


def test_a_filled_store_keeps_its_own_and_gains_statuses_history_and_links(aria, lived, other, rows):
    other.chat().send("Remember that I keep bees")
    other.forget(other.plan_forget(other.remember("My shed is green").id))

    other.import_path(lived)
    once = rows(other)
    other.import_path(lived)

    def told(store, claim):
        said = (
            [m.text for m in store.messages(claim.conversation) if m.id == claim.source]
            if claim.source
            else []
        )
        return claim.text, claim.status, said, [(e.time, e.text) for e in store.claim_history(claim.id)]

    own, *restored = other.claims(status="all")
    assert own.text == "I keep bees" and rows(other) == once
    assert [told(other, c) for c in restored] == [told(aria, c) for c in aria.claims(status="all")]
    assert everything_said(other)[2:] == everything_said(aria)
    assert not any("orange" in hit.text for hit in other.recall("orange bike"))
    assert other.documents()[0].pinned
    assert not other._store.run("PRAGMA foreign_key_check") and index.check(other._store) == []


def test_a_newer_export_adds_what_a_chat_has_gained(aria, lived, other):
    other.import_path(lived)
    aria.chat(resume=True).send("What is 3 * 4?")

    assert other.import_path(aria.export(lived).path).added == 2
    assert everything_said(other) == everything_said(aria)
    assert len(other.conversations()) == len(aria.conversations())


def test_a_document_edited_since_the_export_gets_no_old_text_back(aria, lived, tmp_path):
    (tmp_path / "notes" / "boiler.md").write_text("# Boiler\n\nIt is serviced in spring.")
    aria.sync()
    aria.import_path(lived)

    [chunk] = aria.document(aria.documents()[0].id).contents
    assert "spring" in chunk.text and "autumn" not in chunk.text


@pytest.mark.parametrize("words", ["kiwi", "orange", "Maes", "Ghent", "12 * 12"])
def test_an_older_export_brings_back_nothing_that_was_forgotten(aria, lived, on_disk, rows, words):
    aria.forget(aria.plan_forget(words))
    before = rows(aria)

    aria.import_path(lived)

    assert not on_disk(words)
    assert [row for row in rows(aria)["items"] if row not in before["items"] and row[1] != "guide"] == []


def test_nor_a_forgotten_chat_or_document(aria, lived):
    for target in (*aria.conversations(), *aria.documents()):
        aria.forget(aria.plan_forget(target.id))
    aria.import_path(lived)

    assert (aria.conversations(), aria.documents(), aria.rollups()) == ([], [], [])


def test_another_stores_export_loses_the_sentences_forgotten_here(lived, other):
    other.forget(other.plan_forget(other.remember("I am allergic to kiwi").id))
    other.import_path(lived)

    assert ("user", "The roof leaks.") in everything_said(other)
    assert "kiwi" not in other.export(lived).path.read_text(encoding="utf-8")


def test_what_was_forgotten_before_the_export_stays_out_of_later_imports(lived, other, tmp_path):
    other.forget(other.plan_forget(other.remember("My shed is green").id))
    other.import_path(lived)
    late = [line("My locker is number 4417. My shed is green. The tap drips.", id="9")]
    other.import_path(write_log(tmp_path / "late.jsonl", late))

    assert everything_said(other)[-1] == ("user", "The tap drips.")


def test_claims_are_not_restored_from_a_folder_or_a_sync(lived, other, tmp_path):
    (folder := tmp_path / "inbox").mkdir()
    other.import_path(folder)
    lived.rename(folder / lived.name)
    other.sync()
    other.import_path(folder)

    assert (other.claims(status="all"), other.documents(), other.conversations()) == ([], [], [])


def edited(table, **changes):
    def edit(lines):
        at = next(n for n, one in enumerate(lines) if json.loads(one).get("table") == table)
        return [*lines[:at], json.dumps(json.loads(lines[at]) | changes), *lines[at + 1 :]]

    return edit


DAMAGE = {
    "cut off": lambda lines: lines[:-1],
    "not valid JSON": lambda lines: [*lines[:3], "{oops}", *lines[3:]],
    "newer aria": lambda lines: [json.dumps(json.loads(lines[0]) | {"aria_export": 99}), *lines[1:]],
    "used twice": lambda lines: [lines[0], lines[1], *lines[1:]],
    "no column": edited("claims", colour="red"),
    "does not fit": edited("items", time="noon"),
    "missing or unknown": edited("items", kind="spell"),
    "Invalid isoformat": edited("claims", valid_from="soon"),
}


def test_a_damaged_export_is_refused_whole(lived, other, rows):
    lines, before = lived.read_text(encoding="utf-8").splitlines(), rows(other)
    for reason, damage in DAMAGE.items():
        lived.write_text("\n".join(damage(lines)), encoding="utf-8")

        assert reason in other.import_path(lived).failed[0].reason
        assert rows(other) == before


def test_an_export_saved_again_by_an_editor_is_restored(aria, lived, other, rows):
    lived.write_bytes(lived.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    other.import_path(lived)

    assert rows(other) == rows(aria)


TEXTS = st.sampled_from(
    ["I live in Porto", "I live in Ghent", "I am allergic to kiwi", "Where do I live?"]
) | (st.text(min_size=1, max_size=30).map(lambda text: f"Note {text}\u2028."))
ACTIONS = [
    "remember",
    "chat",
    "import",
    "note",
    "correct",
    "suspend",
    "forget",
    "accept",
    "reject",
    "wait",
    "dream",
]


@settings(max_examples=10)
@given(steps=st.lists(st.tuples(st.sampled_from(ACTIONS), TEXTS), min_size=5, max_size=14))
def test_export_then_import_loses_nothing(clock, rows, steps):
    with (
        tempfile.TemporaryDirectory() as name,
        Aria.open(Path(name, "a"), clock=clock) as aria,
        Aria.open(Path(name, "b"), clock=clock) as other,
    ):
        for step, (action, text) in enumerate(steps):
            claims, waiting = aria.claims(), aria.proposals()
            if action == "remember":
                aria.remember(text)
            elif action == "chat":
                aria.ask(text)
            elif action == "import":
                aria.import_path(write_log(Path(name, "log.jsonl"), [line(text, id=step)]))
            elif action == "note":
                (note := Path(name, f"{step % 2}.md")).write_text(text, encoding="utf-8")
                aria.import_path(note)
            elif action == "correct" and claims:
                aria.correct(claims[0].id, f"{text} at step {step}")
            elif action == "suspend" and claims:
                aria.suspend(claims[0].id)
            elif action == "forget" and claims:
                aria.forget(aria.plan_forget(claims[-1].id))
            elif action in ("accept", "reject") and waiting:
                getattr(aria, action)(waiting[0].id)
            elif action == "wait":
                clock.advance(days=20, microseconds=1_500)
            elif action == "dream":
                aria.dream(monthly=True)
        file, before = aria.export(Path(name, "all.jsonl")).path, rows(aria)

        for store in (other, other, aria):
            assert not store.import_path(file).failed
            assert rows(store) == before
