"""What the user forgot or removed does not come back from its file."""

import pytest

from tests.support.files import chunks, held, tally, write

SECRET = "The safe opens with quokka."
NOTE = f"# House\nThe door sticks. {SECRET} The roof leaks.\n\n# Garden\nThe pond needs a net. Frogs came.\n"


@pytest.fixture
def notes(aria, tmp_path):
    folder = write(tmp_path / "notes", {"a.md": NOTE, "b.md": "The ferry leaves at nine."})
    aria.import_path(folder)
    return folder


def edit(folder):
    write(folder, {"a.md": NOTE.replace("# Garden", "Gutters are new.").replace("door", "gate")})


def move(folder):
    (folder / "a.md").rename(folder / "z.md")


def move_and_edit(folder):
    edit(folder)
    move(folder)


def copy(folder):
    write(folder, {"copy.md": NOTE})


def touch(folder):
    write(folder, {"a.md": NOTE})


@pytest.mark.parametrize("change", [touch, edit, move, move_and_edit, copy])
@pytest.mark.parametrize("how", ["words", "chunk"])
def test_forgotten_text_stays_out(aria, notes, on_disk, how, change):
    aria.forget("quokka" if how == "words" else chunks(aria)[0].id)
    change(notes)
    aria.sync()
    aria.import_path(notes)
    assert not on_disk("quokka")
    assert any("Frogs came." in text for text in held(aria))
    assert any("The roof leaks." in text for text in held(aria)) == (how == "words")


def test_forgotten_text_stays_out_when_its_file_leaves_and_returns(aria, notes):
    aria.forget(chunks(aria)[0].id)
    (notes / "a.md").unlink()
    assert aria.sync().removed == 1
    touch(notes)
    assert aria.sync().added == 1
    assert held(aria)[0].startswith("# Garden")


def test_a_forgotten_title_tag_or_heading_stays_out(aria, notes, on_disk):
    text = (
        "---\ntitle: Quokka trip\ntags: [quokka, travel]\n---\n# Quokka island\nFerry at ten.\n## Kit\nA hat."
    )
    aria.forget("quokka")
    aria.import_path(write(notes, {"c.md": text}))
    aria.forget("quokka")
    aria.import_path(write(notes, {"c.md": text + " And boots."}))
    assert not on_disk("quokka")
    assert held(aria)[-1] == "## Kit\nA hat. And boots."


def test_sync_makes_the_guide_again_from_what_is_left(aria, notes):
    document = aria.documents()[0].id
    aria.forget("quokka")
    assert tally(aria.sync()) == {"unchanged": 2}
    guide = aria.document(document).guide
    assert "garden" in guide and "quokka" not in guide


def test_a_pinned_note_still_mirrors_its_file(aria, notes):
    aria.import_path(write(notes.with_name("truth"), {"a.md": SECRET}), pin=True)
    aria.forget("quokka")
    aria.import_path(write(notes.with_name("truth"), {"a.md": f"{SECRET} Really."}))
    assert held(aria)[-1] == f"{SECRET} Really."


@pytest.mark.parametrize("change", [touch, edit, move])
def test_a_forgotten_document_stays_out_until_asked_for_again(aria, cli, notes, change):
    aria.forget(aria.documents()[0].id)
    change(notes)
    file = next(path for path in notes.iterdir() if path.name != "b.md")
    assert tally(aria.sync()) == {"unchanged": 1, "skipped": 1}
    for path in (notes, file):
        assert "--again" in cli("import", path).err
    assert len(aria.documents()) == 1
    assert cli("import", file, "--again").out == "1 added.\n"
    assert any(SECRET in text for text in held(aria))


def test_a_removed_document_stays_out_until_its_file_is_named(aria, cli, notes):
    assert cli("documents", "remove", aria.documents()[0].id).out == "Removed 1 document.\n"
    edit(notes)
    assert tally(aria.sync()) == tally(aria.import_path(notes)) == {"unchanged": 1, "skipped": 1}
    assert not any("pond" in hit.text for hit in aria.recall("pond"))
    assert tally(aria.import_path(notes / "a.md")) == {"added": 1}


def test_a_file_that_always_fails_can_be_left_out(aria, cli, notes):
    write(notes, {"broken.pdf": "%PDF-"})
    assert cli("sync").code == 1
    assert cli("documents", "remove", notes / "broken.pdf").code == 0
    assert cli("sync").code == 0


def test_removing_a_folder_asks_and_ends_its_syncing(aria, cli, notes):
    assert cli("documents", "remove", notes).code == 2
    assert cli("documents", "remove", notes, "--yes").out == "Removed 2 documents.\n"
    assert (tally(aria.sync()), aria.documents()) == ({}, [])
    assert (notes / "a.md").read_text() == NOTE
    assert tally(aria.import_path(notes)) == {"added": 2}
    assert cli("documents", "remove", "elsewhere").code == cli("documents", "remove", "").code == 1


def test_a_removed_subfolder_stays_out_with_what_is_added_to_it(aria, notes):
    aria.import_path(write(notes, {"work/a.md": "One"}))
    aria.remove_document(notes / "work")
    write(notes, {"work/b.md": "Two"})
    assert aria.sync().added == 0
    assert aria.import_path(notes / "work").added == 2


def test_a_forgotten_claim_does_not_return_from_its_list(aria):
    aria.import_bytes(b"I am allergic to kiwi\nI keep bees", claims=True)
    aria.forget("kiwi")
    aria.import_bytes(b"- I am allergic to kiwi.\n- I keep bees", claims=True)
    assert [claim.text for claim in aria.claims()] == ["I keep bees"]
