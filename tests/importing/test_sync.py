import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from aria_cli import Aria
from aria_cli.importing.formats import readers
from aria_cli.listener import Listener
from aria_cli.models.embedding import loading
from aria_cli.models.embedding.embedder import Embedder
from tests.support.files import chunks, held, pdf, tally, write

NOTES = {
    "a.md": "The shed key is under the blue pot.",
    "b.md": "The ferry leaves from pier nine.",
    "sub/c.md": "The ladder is in the attic.",
}
LOG = json.dumps(
    {"id": "1", "conversation": "c", "role": "user", "content": "Hi there", "time": "2025-01-01T10:00Z"}
)


@pytest.fixture
def notes(aria, tmp_path):
    folder = write(tmp_path / "notes", NOTES)
    assert tally(aria.import_path(folder)) == {"added": 3}
    return folder


def names(aria, folder, **filters):
    return [os.path.relpath(document.source, folder) for document in aria.documents(**filters)]


@pytest.mark.parametrize("way", ["import", "sync"])
def test_edits_and_deletions_are_followed(aria, notes, way):
    write(notes, {"a.md": "The shed key is under the green pot.", "new.TXT": "Bins go out on Monday."})
    (notes / "b.md").unlink()
    report = aria.import_path(notes) if way == "import" else aria.sync()
    assert tally(report) == {"added": 1, "updated": 1, "unchanged": 1, "removed": 1}
    assert [hit.text for hit in aria.recall("pot")] == ["The shed key is under the green pot."]
    assert [hit.text for hit in aria.recall("ladder")] == [NOTES["sub/c.md"]]
    assert not any("ferry" in hit.text for hit in aria.recall("ferry"))


def test_an_unchanged_file_is_not_opened_and_no_model_is_loaded(cli, notes, monkeypatch):
    time.sleep(0.05)
    cli("sync")
    monkeypatch.setattr(readers, "load", None)
    monkeypatch.setattr(loading, "load", None)
    assert cli("sync").out == cli("import", notes).out == "3 unchanged.\n"


def test_an_edit_that_keeps_size_and_date_is_noticed(aria, notes):
    before = (notes / "a.md").stat()
    write(notes, {"a.md": NOTES["a.md"].replace("blue", "pink")})
    os.utime(notes / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    (notes / "b.md").touch()
    assert tally(aria.sync()) == {"updated": 1, "unchanged": 2}


def test_an_edit_embeds_only_what_changed(aria, notes, monkeypatch):
    sections = [f"# Part {number}\nThe crate {number} holds apples.\n" for number in range(5)]
    aria.import_path(write(notes, {"long.md": "".join(sections)}))
    before = {chunk.id for chunk in chunks(aria)}
    embed, embedded = Embedder.embed, []
    monkeypatch.setattr(Embedder, "embed", lambda self, texts: embedded.extend(texts) or embed(self, texts))
    write(notes, {"long.md": "".join([*sections[:3], "# New\nPears.\n", *sections[3:]])})
    aria.sync()
    assert [chunk.text for chunk in chunks(aria) if chunk.id not in before] == ["# New\nPears."]
    assert any("Pears" in text for text in embedded)
    assert not any("Part 4" in text for text in embedded)
    assert held(aria)[4:7] == [sections[2].strip(), "# New\nPears.", sections[3].strip()]


def test_a_moved_file_keeps_its_document_and_chunks(aria, notes):
    before = aria.document(aria.documents()[0].id)
    (notes / "a.md").rename(notes / "sub/shed.md")
    assert tally(aria.sync()) == {"updated": 1, "moved": 1, "unchanged": 2}
    after = aria.document(before.id)
    assert (after.source, after.title, after.contents) == (
        str(notes / "sub/shed.md"),
        "shed",
        before.contents,
    )
    assert tally(aria.sync()) == {"unchanged": 3}


def test_a_new_extension_is_read_anew(aria, notes):
    aria.import_path(write(notes, {"z.txt": "Item,Price\nTea,4"}))
    (notes / "z.txt").rename(notes / "z.csv")
    assert aria.sync().moved == 1
    assert held(aria)[-1] == "Item: Tea; Price: 4"


def test_a_move_that_another_process_follows_first_deletes_nothing(aria, home, notes):
    class Overtaking(Listener):
        def progress(self, task, done, total):
            if (task, done) == ("Syncing", 0):
                aria.sync()

    (notes / "a.md").rename(notes / "z.md")
    with Aria.open(home, listener=Overtaking()) as slower:
        slower.sync()
    assert names(aria, notes) == ["b.md", "sub/c.md", "z.md"]


def test_a_moved_folder_is_not_imported_twice(aria, notes):
    moved = notes.rename(notes.with_name("moved"))
    assert tally(aria.import_path(moved)) == {"updated": 3, "moved": 3}
    assert names(aria, moved) == list(NOTES)


def test_a_copy_is_a_document_of_its_own(aria, notes):
    shutil.copy(notes / "a.md", notes / "copy.md")
    assert tally(aria.sync()) == {"added": 1, "unchanged": 3}


@pytest.mark.parametrize("left", [None, {}, {".DS_Store": "x"}])
def test_a_missing_or_empty_folder_deletes_nothing(aria, cli, notes, left):
    away = notes.rename(notes.with_name("away"))
    if left is not None:
        write(notes, left)
    result = cli("sync", "--json")
    assert result.json["removed"] == 0 and "missing or empty" in result.err
    assert aria.import_path(notes).removed == 0
    shutil.rmtree(notes, ignore_errors=True)
    away.rename(notes)
    assert tally(aria.sync()) == {"unchanged": 3}


def test_a_link_to_an_unplugged_disk_deletes_nothing(aria, notes, tmp_path):
    disk = write(tmp_path / "disk", {"far.md": "Far away."})
    (notes / "linked").symlink_to(disk)
    assert aria.sync().added == 1
    shutil.rmtree(disk)
    assert tally(aria.sync()) == {"unchanged": 3}


def test_a_file_that_breaks_keeps_its_text_and_one_that_is_emptied_loses_it(aria, notes):
    write(notes, {"a.md": bytes(range(256)), "b.md": "\n"})
    assert tally(aria.sync()) == {"failed": 1, "removed": 1, "unchanged": 1}
    assert held(aria) == [NOTES["a.md"], NOTES["sub/c.md"]]


def test_an_unreadable_folder_is_named_and_deletes_nothing(aria, notes, monkeypatch):
    def scandir(path, real=os.scandir):
        if path.endswith("sub"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    with monkeypatch.context() as patch:  # permissions do not bind root, who may be running the tests
        patch.setattr(os, "scandir", scandir)
        report = aria.sync()
    assert tally(report) == {"unchanged": 2, "failed": 1}
    assert (report.failed[0].source, report.failed[0].reason) == (str(notes / "sub"), "Permission denied.")


def test_hidden_ignored_and_looping_paths_are_skipped(aria, tmp_path):
    skipped = [
        ".obsidian/a.md",
        ".trash/a.md",
        "build/a.md",
        "x.tmp.md",
        "sub/own.md",
        "~$lock.docx",
        "no.md",
    ]
    kept = ["keep.tmp.md", "own.md", "sub/a.md"]
    rules = {
        ".git/HEAD": "",
        ".gitignore": "build/\r\n*.tmp.md\r\n!\r\n",
        "vault/.gitignore": "!keep.tmp.md",
        "vault/sub/.gitignore": "/own.md",
        "vault/.ariaignore": "no.md",
    }
    vault = write(write(tmp_path / "repo", rules) / "vault", {name: name for name in skipped + kept})
    for link, target in {
        "sub/up": "..",
        "out": "..",
        "self": "self",
        "twice": "sub",
        "gone.md": "nowhere",
    }.items():
        (vault / link).symlink_to(target)
    os.mkfifo(vault / "pipe.md")
    assert tally(aria.import_path(vault)) == {"added": 3}
    assert names(aria, vault) == kept
    assert tally(aria.import_path(vault / "pipe.md")) == {"failed": 1}

    write(vault, {".ariaignore": "no.md\nsub/"})
    assert tally(aria.sync()) == {"unchanged": 2, "removed": 1}


def test_what_is_named_is_imported_and_followed_although_ignored(aria, notes):
    write(notes, {".git/HEAD": "", ".gitignore": "private/", "private/a.md": "One", "todo": "Two"})
    assert aria.import_path(notes / "private", notes / "todo").added == 2
    write(notes, {"todo": "Three"})
    assert tally(aria.import_path(notes)) == {"updated": 1, "unchanged": 4}


def test_part_of_an_imported_folder_is_not_imported_twice(aria, notes, monkeypatch):
    monkeypatch.chdir(notes)
    assert tally(aria.import_path("sub/", "./a.md", "sub/c.md")) == {"unchanged": 2}
    assert tally(aria.sync()) == {"unchanged": 3}
    shutil.rmtree("sub")
    (notes / "a.md").rename("z.md")
    assert tally(aria.sync()) == {"removed": 1, "updated": 1, "moved": 1, "unchanged": 1}


def test_a_file_imported_alone_is_followed_but_outlives_its_file(aria, tmp_path):
    folder = write(tmp_path / "downloads", {"a.md": "One", "other.md": "Not asked for"})
    aria.import_path(folder / "a.md")
    write(folder, {"a.md": "Two"})
    assert tally(aria.sync()) == {"updated": 1}
    (folder / "a.md").unlink()
    assert (tally(aria.sync()), held(aria)) == ({}, ["Two"])


def test_a_pinned_note_mirrors_its_file(aria, tmp_path):
    folder = write(tmp_path / "truth", {"a.md": "One", "other.md": "Not asked for"})
    aria.import_path(folder / "a.md", pin=True)
    write(folder, {"a.md": "Two"})
    aria.sync()
    assert (names(aria, folder, pinned=True), held(aria)) == (["a.md"], ["Two"])
    (folder / "a.md").unlink()
    assert tally(aria.sync()) == {"removed": 1}


def test_a_folder_keeps_its_options_and_a_part_can_have_its_own(aria, cli, notes):
    assert cli("import", notes, "--collection", "home", "--pin").out == "3 updated.\n"
    aria.import_path(notes / "sub", catalogue=True)
    aria.import_path(write(notes, {"new.md": "New", "scan.pdf": pdf("Lease")}))
    assert len(aria.documents(collection="home")) == 5
    assert names(aria, notes, pinned=True) == ["a.md", "b.md", "new.md"]
    assert names(aria, notes, catalogue=True) == ["sub/c.md"]
    cli("import", notes, "--no-pin", "--collection", "")
    assert {(document.pinned, document.collection) for document in aria.documents()} == {(False, None)}
    assert cli("import", notes, "--pin", "--catalogue").code == 2


def test_a_dry_run_counts_and_changes_nothing(aria, notes):
    write(notes, {"a.md": "Edited", "new.md": "New"})
    (notes / "b.md").unlink()
    (notes / "sub/c.md").rename(notes / "c.md")
    planned = aria.sync(dry_run=True)
    assert held(aria) == list(NOTES.values())
    assert planned == aria.sync()


def test_chat_logs_in_a_folder_are_imported_once_and_other_data_is_skipped(aria, cli, notes):
    write(
        notes,
        {
            "log.jsonl": LOG,
            "package.json": '{"name": "x"}',
            "photo.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
            "empty.md": "",
        },
    )
    result = cli("import", notes)
    assert result.out == "1 added (1 message), 3 unchanged, 3 skipped.\n" and ".png (1)" in result.err
    assert tally(aria.sync()) == {"unchanged": 4, "skipped": 3}
    assert tally(aria.import_path(notes / "package.json", notes / "photo.png", notes / "empty.md")) == {
        "failed": 3
    }


def test_an_export_is_restored_only_when_named(aria, cli, tmp_path, monkeypatch):
    aria.remember("I keep bees")
    file = write(tmp_path / "saved", {}) / "all.jsonl"
    aria.export(file)
    monkeypatch.setenv("ARIA_HOME", str(tmp_path / "other"))
    for result in cli("import", file.parent), cli("sync"), cli("import", "-", stdin=file.read_bytes()):
        assert "is an aria export" in result.err and "added" not in result.out
    assert cli("import", file).out == "1 added (1 claim).\n"


def test_the_store_is_not_imported_into_itself(aria, home, notes):
    assert tally(aria.import_path(home / "aria.db")) == {"failed": 1}
    assert aria.import_path(home.parent).added == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_file_names_are_shown_literally(cli, tmp_path):
    folder = write(
        tmp_path / os.fsdecode(b"d\xff"), {os.fsdecode(b"caf\xe9.md"): "One", "[bold] a\nb.md": "Two"}
    )
    assert cli("import", folder).out == "2 added.\n"
    assert cli("sync").out == "2 unchanged.\n"
    listing = cli("documents", "list").out
    assert "caf\\xe9.md" in listing and "[bold]" in listing
    missing = cli("import", "[/draft].md", "")
    assert (missing.code, missing.out) == (1, "2 failed.\n") and "[/draft].md" in missing.err


def test_standard_input_is_a_document_a_table_or_a_log(aria, cli):
    assert cli("import", "-", stdin="# Wifi\nThe code is on the fridge.").out == "1 added.\n"
    assert cli("import", stdin="# Wifi\nThe code is on the fridge.").out == "1 unchanged.\n"
    cli("import", "-", "--name", "tea.csv", stdin="Item,Price\nTea,4")
    assert cli("import", "-", "--name", "tea.csv", stdin="Item,Price\nTea,5").out == "1 updated.\n"
    assert cli("import", "-", stdin=LOG).out == "1 added (1 message).\n"
    assert cli("import", "-", stdin=pdf("Piped")).out == "1 added.\n"
    assert (cli("import").code, cli("import", "-").code) == (2, 1)
    assert tally(aria.sync()) == {}
    assert held(aria) == ["# Wifi\nThe code is on the fridge.", "Piped", "Item: Tea; Price: 5"]


def test_a_document_shows_its_guide_and_chunks(cli, notes):
    text = "---\ntags: [hives]\n---\n# Bees\nBees swarm in May. The queen leaves with half of the bees."
    cli("import", write(notes, {"0.md": text}))
    first = cli("documents", "list", "--json").json[0]
    shown = cli("documents", "show", first["id"], "--json").json
    summary, keywords = shown["guide"].split("\n")
    assert (first["source"], first["chunks"], shown["title"]) == (str(notes / "0.md"), 1, "Bees")
    assert summary in text and keywords.startswith("Keywords: hives, bees")
    assert "The queen leaves" in cli("documents", "show", first["id"]).out
    assert cli("documents", "show", "doc_99").code == 1


def test_a_killed_import_leaves_whole_documents_and_resumes(aria, command, tmp_path):
    files = {f"{n}.md": "".join(f"# Part {part}\nNote {n}.\n" for part in range(4)) for n in range(60)}
    folder = write(tmp_path / "many", files)
    with subprocess.Popen([*command, "import", folder]) as child:
        while child.poll() is None and len(aria.documents()) < 5:
            time.sleep(0.002)
        child.kill()
    whole = aria.documents()
    assert child.returncode != 0 and {document.chunks for document in whole} == {4}
    report = aria.sync()
    assert (report.added, report.unchanged) == (60 - len(whole), len(whole))
    assert all(aria.document(document.id).guide for document in aria.documents())
    assert aria._store.vectors.status().missing == 0
