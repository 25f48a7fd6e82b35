"""Whatever an import withholds is counted and explained, and `--again` brings it."""

import pytest

from aria_cli.documents import gaps
from aria_cli.store import format_1, items, markers
from tests.support.files import held, write
from tests.support.logs import said, write_log

pytestmark = pytest.mark.usefixtures("judge")  # which takes each statement for a fact


def counts(report):
    return [one.count for one in report.withheld]


@pytest.mark.parametrize(
    ("forgotten", "other"), [("Dose: 1.5 mg.", "Dose: 15 mg."), ("Left eye: -200", "Left eye: +2.00")]
)
def test_a_sentence_with_other_digits_or_signs_is_imported(aria, forgotten, other):
    aria.forget(aria.remember(forgotten).id)
    assert counts(aria.import_bytes(f"{other}\n\n{forgotten.upper()}".encode(), "a.md")) == [1]
    assert held(aria) == [other]


def test_a_withheld_line_is_reported_until_it_is_asked_for_again(aria, cli, tmp_path):
    aria.forget(aria.remember("My dentist is Dr Roe").id)
    todo = write(tmp_path / "in", {"todo.md": "- [ ] Buy milk\n- [ ] My dentist is Dr Roe\n"}) / "todo.md"

    for summary in ("1 added, 1 withheld.\n", "1 unchanged, 1 withheld.\n"):
        result = cli("import", todo)
        assert result.out == summary and "todo.md: Withheld 1" in result.err and "--again" in result.err
    assert held(aria) == ["- [ ] Buy milk"]

    assert cli("import", todo, "--again", "--json").json["withheld"] == []
    todo.write_text(todo.read_text() + "- [ ] Pay rent\n")
    assert counts(aria.sync()) == []
    assert held(aria) == ["- [ ] Buy milk\n- [ ] My dentist is Dr Roe\n- [ ] Pay rent"]


def test_a_message_forgotten_by_id_stays_out_of_a_note(aria, tmp_path):
    aria.import_path(write_log(tmp_path / "log.jsonl", "The spare key is with Noor."))
    aria.forget(aria.messages(aria.conversations()[0].id)[0].id)
    assert counts(aria.import_bytes(b"The spare key is with Noor. The hose is green.", "a.md")) == [1]
    assert held(aria) == ["The hose is green."]


def test_a_log_says_what_it_withholds_and_comes_back_in_order(aria, tmp_path):
    lines = ["Hello there. I met Zorba.", "Good to hear.", "Zorba left.", "Well then."]
    log = write_log(tmp_path / "log.jsonl", *lines)
    aria.import_path(log)
    aria.forget("Zorba")

    (withheld,) = aria.import_path(log).withheld
    assert withheld.count == 2 and withheld.places[0].startswith("of 20")
    assert counts(aria.import_path(log, again=True)) == []
    assert said(aria) == lines


@pytest.mark.parametrize("entry", ["I am allergic to kiwi", "kiwi"])
def test_a_list_says_what_it_withholds(aria, entry):
    data = f"I keep bees\n{entry}".encode()
    aria.import_bytes(data, claims=True)
    aria.forget("kiwi")

    (withheld,) = aria.import_bytes(data, claims=True).withheld
    assert (withheld.count, withheld.places) == (1, ("entry 2",)) and len(aria.claims()) == 1
    assert aria.import_bytes(data, claims=True, again=True).claims == 1


def test_a_restore_says_what_it_withholds(aria, tmp_path):
    claim = aria.remember("I am allergic to kiwi")
    export = aria.export(tmp_path / "old.jsonl").path
    aria.forget(claim.id)

    assert counts(aria.import_path(export)) == [1] and aria.claims() == []
    assert aria.import_path(export, again=True).claims == 1


NOTE = "The door sticks. The safe code is 4711. The roof leaks.\n\n- milk\n- 4711\n- eggs\n"


@pytest.mark.parametrize(
    "edited",
    [
        NOTE.replace("safe code", "vault code"),
        NOTE.replace("safe code is", "vault opens with").replace("door", "gate"),
        NOTE.replace("- 4711", "- code 4711"),
        NOTE.replace("- milk\n", "- butter\n"),
        "A new start.\n\n" + NOTE.replace("4711.", "4711, I think. Keep it safe."),
    ],
)
def test_an_edit_does_not_bring_forgotten_words_back(aria, tmp_path, on_disk, edited):
    folder = write(tmp_path / "in", {"a.md": NOTE})
    aria.import_path(folder)
    aria.forget("4711")

    for text in (edited, edited + "- jam\n"):
        write(folder, {"a.md": text})
        (withheld,) = aria.sync().withheld
        assert withheld.source.endswith("a.md") and "4711" not in held(aria)[0]
    assert held(aria)[0].endswith("- eggs\n- jam") and "The roof leaks." in held(aria)[0]
    assert not on_disk("4711")


def test_no_digest_is_kept_of_a_bare_word(aria, tmp_path):
    aria.import_path(write(tmp_path / "in", {"a.md": f"# Zorba\n\n{NOTE}"}))
    aria.import_bytes(b"Zorba", claims=True)
    aria.forget("4711")
    aria.forget("Zorba")

    store = aria._store
    kept = store.column("SELECT digest FROM gaps") + store.column("SELECT sentences FROM documents")
    assert gaps.digest_of("the safe code is 4711") in kept
    for word in ("4711", "zorba", "Zorba"):
        assert gaps.digest_of(word) not in kept
        assert not markers.marked(store, [f"{kind}:{word}" for kind in ("text", "sentence", "listed")])


@pytest.mark.parametrize("at_once", [False, True])
def test_a_forgotten_document_stays_out_when_renamed_and_edited(aria, tmp_path, on_disk, at_once):
    folder = write(tmp_path / "in", {"a.md": "The biopsy showed a lipoma.\n", "b.md": "The hose is green."})
    aria.import_path(folder)
    aria.forget(aria.documents()[0].id)

    renamed = (folder / "a.md").rename(folder / "z.md")
    if not at_once:
        assert counts(aria.sync()) == [1]
    renamed.write_text("The biopsy showed a lipoma.\nBook the next scan.\n")

    assert counts(aria.sync()) == [1]
    assert not on_disk("lipoma")


@pytest.mark.parametrize("sentence", ["The safe code is 4711.", "The vault code is 4711."])
def test_what_format_1_forgot_stays_out(aria, tmp_path, sentence):
    text = "The door sticks. The safe code is 4711. The roof leaks."
    folder = write(tmp_path / "in", {"a.md": text})
    aria.import_path(folder)
    store = aria._store
    with store.write():  # as format 1 left a document, and a claim
        record = [format_1.sentence_digest("chunk", one) for one in format_1.sentences(text).values()]
        store.run("UPDATE documents SET sentences = ?", [b"".join(record)])
        items.rewrite(store, items.select(store, "kind = 'chunk'")[0], "The door sticks. The roof leaks.")
        markers.mark(store, ["sentence:ikeepbees"])
    aria.forget("roof")

    write(folder, {"a.md": text.replace("The safe code is 4711.", sentence) + " I keep bees!"})

    assert counts(aria.sync()) == [3]
    assert held(aria) == ["The door sticks."]
