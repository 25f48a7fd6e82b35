"""Recall from documents, and what a turn is given."""

import pytest

from aria_cli.language.tokens import count_tokens
from aria_cli.search.context import gather

pytestmark = pytest.mark.usefixtures("judge")


def write(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_a_documents_name_helps_and_its_guide_is_never_a_hit(aria, tmp_path):
    files = {
        "lease.md": "# Rent\nRent is due monthly.\n\n# Animals\nNo dogs or cats may be kept on the premises.",
        "hotel.md": "Dogs and cats are welcome in all rooms.",
    }
    aria.import_path(write(tmp_path / "notes", files))

    hits = aria.recall("what does the lease say about pets?")

    assert "No dogs" in hits[0].text
    assert hits[0].source == str(tmp_path / "notes" / "lease.md")
    assert hits[0].citation == "lease.md, Animals, chunk 2"
    assert {hit.kind for hit in hits + aria.recall("lease")} == {"chunk"}
    assert aria.recall("lease")[0].source.endswith("lease.md")


def test_a_pinned_note_outranks_a_better_worded_document(aria, tmp_path):
    aria.import_path(write(tmp_path / "old", {"a.md": "The office wifi password is tulip."}))
    pinned = {
        "b.md": "Since the move we log in to the wifi with walrus as the password.",
        "c.md": "Bins go out.",
    }
    aria.import_path(write(tmp_path / "truth", pinned), pin=True)

    found = [hit.text for hit in aria.recall("what is the office wifi password?")]

    assert found == [pinned["b.md"], "The office wifi password is tulip."]


def test_a_turn_gets_critical_claims_first_then_relevant_ones_then_the_rest(judge, aria, said):
    judge.reads("allergic", "allergy")
    said("2026-02-01", "The bike shop on Quay Street fixed my brakes")
    aria.remember("My bike is orange")
    aria.remember("I keep bees")
    aria.remember("I am allergic to peanuts")

    hits = gather(aria._store, "tell me about my bike")

    assert [hit.text for hit in hits] == [
        "I am allergic to peanuts",
        "My bike is orange",
        "The bike shop on Quay Street fixed my brakes",
    ]
    assert not hits[0].signals
    assert [hit.text for hit in gather(aria._store, "bike", max_tokens=1)] == ["I am allergic to peanuts"]
    assert gather(aria._store, "volcanoes", critical=False) == aria.recall("volcanoes") == []


def test_a_turn_gets_at_most_max_memories(aria):
    for number in range(21):
        aria.remember(f"Cellar shelf {number} holds {number + 20} jars")
    assert len(gather(aria._store, "jars in the cellar")) == 18


def test_a_turn_gets_nothing_twice_and_long_messages_cut_to_the_budget(aria, said):
    for day in ("2026-01-01", "2026-01-02"):
        said(day, "The ferry leaves from pier nine.")
    said(
        "2026-01-03",
        "It rained all day. " * 400 + "The ferry ticket costs 12 euros. " + "It was cold. " * 400,
    )

    hits = gather(aria._store, "ferry", max_tokens=200)

    assert sum("pier nine" in hit.text for hit in hits) == 1
    assert any("12 euros" in hit.text for hit in hits)
    assert sum(count_tokens(hit.text) for hit in hits) <= 200


def test_a_note_is_found_by_its_name_alone(aria, tmp_path):
    aria.import_path(
        write(tmp_path / "vault", {"Plumber.md": "# Contact\nJoe Marsh, 555 0134.", "Tea.md": "Oolong."})
    )
    for query in ("plumber", "what is the plumber's number?"):
        assert [hit.text for hit in aria.recall(query)] == ["# Contact\nJoe Marsh, 555 0134."]
