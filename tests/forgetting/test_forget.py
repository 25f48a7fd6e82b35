import apsw
import pytest

from aria_cli.forgetting import steps
from tests.support.logs import said, write_log

pytestmark = pytest.mark.usefixtures("judge")


def test_forgetting_a_claim_by_id_leaves_no_bytes_and_keeps_the_others(cli, on_disk):
    saved = cli("remember", "My bike is at the Zanzibar depot", "--json").json
    cli("remember", "My bike needs new brakes")
    assert on_disk("zanzibar")

    erased = cli("forget", saved["id"], "--yes", "--json").json

    assert [entry["id"] for entry in erased["entries"]] == [saved["id"]]
    assert not on_disk("zanzibar")
    assert [claim["text"] for claim in cli("memories", "list", "--all", "--json").json] == [
        "My bike needs new brakes"
    ]


def test_earlier_versions_go_with_a_claim(aria, on_disk):
    first = aria.remember("My locker code is quokka")
    second = aria.correct(first.id, "My locker code is wombat")

    aria.forget(second.id)

    assert aria.claims(status="all") == []
    assert not on_disk("quokka") and not on_disk("wombat")


def test_forgetting_a_future_claim_keeps_the_one_that_still_holds(aria, judge, clock):
    judge.bears("Berlin", "Lisbon", "replaces")
    aria.remember("I live in Berlin")
    aria.forget(aria.remember("From April I live in Lisbon").id)
    clock.set("2026-05-01")
    assert [claim.text for claim in aria.claims()] == ["I live in Berlin"]


def test_words_match_literally_and_whole(aria, on_disk):
    for text in ("Ana plays the oboe", "I eat a banana daily", "My sister likes woodwind"):
        aria.remember(text)

    aria.forget("ANA")

    assert [claim.text for claim in aria.claims()] == ["I eat a banana daily", "My sister likes woodwind"]
    assert not on_disk("oboe")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I write C++ at O’Neill's", "c++ at o'neill's"),
        ("我每周六去游泳馆锻炼", "游泳"),
        ("Ich wohne in MÜNSTER", "münster"),
        ("The code is 100%_[a]", "100%_[a]"),
        ("my cafe\u0301 order\nis a cortado", "café order is"),
    ],
)
def test_any_words_can_be_forgotten(aria, text, words):
    aria.remember(text)
    assert aria.forget(words)
    assert aria.claims() == []


def test_only_the_sentence_leaves_a_message_and_import_does_not_bring_it_back(aria, tmp_path, on_disk):
    log = write_log(
        tmp_path / "log.jsonl",
        "My cat is Tom. I am allergic to kiwi. I row on Sundays.",
        "Noted, I will keep kiwi out of recipes.",
        "What is a good knot?",
        "The bowline.",
    )
    aria.import_path(log)
    aria.dream(weekly=True)
    claim = aria.remember("I am allergic to kiwi")

    aria.forget(claim.id)

    moved = tmp_path / "moved.jsonl"
    moved.write_text(log.read_text().replace('"c', '"other-c').replace('"other-con', '"con'))
    for step in (lambda: None, lambda: aria.dream(weekly=True), aria.reindex, lambda: aria.import_path(log)):
        step()
        assert not on_disk("kiwi")
        assert said(aria) == ["My cat is Tom. I row on Sundays.", "What is a good knot?", "The bowline."]
    assert ["Tom" in rollup.text for rollup in aria.rollups()] == [True]
    aria.import_path(moved)
    assert not on_disk("allergic")
    aria.remember("I am allergic to kiwi")
    assert [claim.text for claim in aria.claims()] == ["I am allergic to kiwi"]


def test_a_conversation_goes_whole_and_stays_out(cli, aria, tmp_path, on_disk):
    log = write_log(tmp_path / "log.jsonl", "We argued about the xylophone", "Sorry to hear it.")
    write_log(log, "The ferry was late", conversation="d", day="2026-01-06")
    aria.import_path(log)

    assert cli("forget", "--conversation", aria.conversations()[1].id, "--yes").code == 0
    aria.import_path(log)

    assert said(aria) == ["The ferry was late"]
    assert not on_disk("xylophon")


def test_before_takes_what_was_said_earlier_and_no_documents(cli, aria, clock, tmp_path, on_disk):
    log = write_log(tmp_path / "log.jsonl", "I sold the xylophone", day="2025-01-05")
    aria.import_path(write_log(log, "The ferry was late", conversation="d"))
    clock.set("2025-02-01")
    aria.remember("I keep axolotls")
    (tmp_path / "note.md").write_text("---\ndate: 2020-01-01\n---\nThe ladder is in the attic.")
    aria.import_path(tmp_path / "note.md")
    clock.set("2026-03-04")

    assert cli("forget", "--before", "2026-01-01", "--yes").code == 0

    assert said(aria) == ["The ferry was late"]
    assert not on_disk("xylophon") and not on_disk("axolotl")
    assert on_disk("ladder")


def test_a_collection_goes_and_sync_does_not_bring_it_back(cli, aria, tmp_path, on_disk):
    for name, text in (("tax", "The refund came from Ruritania."), ("home", "The ladder is in the attic.")):
        (tmp_path / "in" / name).mkdir(parents=True)
        (tmp_path / "in" / name / "a.md").write_text(text)
        aria.import_path(tmp_path / "in" / name, collection=name)

    assert cli("forget", "--collection", "tax", "--yes").code == 0
    aria.sync()

    assert [document.collection for document in aria.documents()] == ["home"]
    assert not on_disk("ruritania")


def test_words_leave_a_document_and_its_heading_even_after_an_edit(aria, tmp_path, on_disk):
    note = tmp_path / "note.md"
    note.write_text("# About Ruritania\n\nI flew to Ruritania in May. The ladder is in the attic.\n")
    aria.import_path(note)

    aria.forget("Ruritania")
    note.write_text(note.read_text() + "\nThe hose is in the shed.\n")
    aria.import_path(note)

    assert not on_disk("ruritania")
    assert aria.recall("ladder") and aria.recall("hose")


def test_a_chunk_goes_by_id(aria, tmp_path, on_disk):
    (tmp_path / "note.md").write_text(
        "# One\n\nThe safe opens with marzipan.\n\n# Two\n\nThe hose is green.\n"
    )
    aria.import_path(tmp_path / "note.md")

    aria.forget(aria.recall("marzipan")[0].id)
    aria.import_path(tmp_path / "note.md")

    assert not on_disk("marzipan")


def test_a_pinned_note_is_named_and_left_to_its_file(cli, aria, tmp_path):
    (tmp_path / "note.md").write_text("The safe opens with marzipan.")
    cli("import", "--pin", tmp_path / "note.md")

    by_words = cli("forget", "marzipan", "--yes")
    by_id = cli("forget", aria.recall("marzipan")[0].id, "--yes")

    assert "pinned note" in by_words.err and "Forgotten" not in by_words.out
    assert by_id.code == 1 and "pinned note" in by_id.err
    assert aria.recall("marzipan")


def test_a_claim_that_says_more_stays_and_is_named(aria):
    short = aria.remember("I keep bees")
    longer = aria.remember("I keep bees for my neighbour when she travels")

    erased = aria.forget(short.id)

    assert [claim.id for claim in aria.claims()] == [longer.id]
    assert longer.id in erased.kept[0]


def test_without_a_terminal_or_yes_nothing_is_deleted(cli):
    cli("remember", "I keep bees")
    result = cli("forget", "bees", stdin="y\n")
    assert result.code == 2
    assert "I keep bees" in result.err and "--yes" in result.err
    assert len(cli("memories", "list", "--json").json) == 1


@pytest.mark.parametrize("unknown", ["clm_99", "msg_1", "doc_1", "cnv_7", "fed_1"])
def test_an_unknown_id_is_an_error(cli, unknown):
    cli("remember", "I keep bees")
    result = cli("forget", unknown, "--yes")
    assert result.code == 1 and unknown in result.err


@pytest.mark.parametrize(
    "arguments", [[], [" "], ["--conversation", ""], ["clm_1", "--before", "2026-01-01"]]
)
def test_an_empty_or_muddled_request_is_wrong_usage(cli, arguments):
    cli("remember", "I keep bees")
    assert cli("forget", *arguments, "--yes").code == 2
    assert len(cli("memories", "list", "--json").json) == 1


def test_a_blocked_scrub_is_reported_and_finished_by_the_next_command(cli, aria, home, on_disk, monkeypatch):
    monkeypatch.setattr(steps, "_READER_WAIT_S", 0.1)
    aria.remember("My locker code is quokka")
    reader = apsw.Connection(str(home / "aria.db"))
    reader.execute("BEGIN; SELECT count(*) FROM items").fetchall()

    result = cli("forget", "quokka", "--yes")
    assert result.code == 1 and "another program" in result.err
    reader.close()
    cli("memories", "list")

    assert not on_disk("quokka")


def test_no_bytes_stay_in_a_store_of_many_pages(aria, tmp_path, on_disk):
    names = [f"zq{n * 7919 % 10007:05}x" for n in range(300)]
    for start in range(0, 300, 50):
        lines = [f"Parcel {names[n]} came. " + "Heavy. " * (n % 40) for n in range(start, start + 50)]
        write_log(tmp_path / "log.jsonl", *lines, conversation=f"c{start}-")
    aria.import_path(tmp_path / "log.jsonl")

    for name in names[::37]:
        assert on_disk(name)
        aria.forget(name)
        assert not on_disk(name)
        assert not any(name in hit.text for hit in aria.recall(name))
