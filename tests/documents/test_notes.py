"""A vault's tags, links, daily notes and empty notes."""

from datetime import date

import pytest

from tests.support.files import held, tally, write

pytestmark = pytest.mark.usefixtures("judge")

VAULT = {
    "Dune.md": "---\ntags: [Book/scifi]\naliases: [Arrakis]\nby: '[[Herbert]]'\n---\nSand. #reread",
    "Emma.md": "A match. #book #classic\n\nLent to [[People/Ines#Loans|my neighbour]] on Monday.",
    "People/Ines.md": "Recommended [that one](../Dune.md) and [[arrakis]]. See [[Nowhere]].",
    "Herbert.md": "tags:: author, [[new world]]\n\n- Wrote six. #[[to read]]",
    "Code.md": "`#book` is C#, #123, #a1b2c3 or https://a.example/#book\n\n```\n#book [[Emma]]\n```",
}


@pytest.fixture
def vault(aria, tmp_path):
    folder = write(tmp_path / "vault", VAULT)
    aria.import_path(folder)
    return folder


def titles(documents):
    return [document.title for document in documents]


def test_tags_come_from_frontmatter_properties_and_text_but_not_from_code(aria, cli, vault):
    assert {document.title: set(document.tags) for document in aria.documents()} == {
        "Code": set(),
        "Dune": {"Book/scifi", "reread", "Arrakis"},
        "Emma": {"book", "classic"},
        "Herbert": {"author", "new world", "to read"},
        "Ines": set(),
    }
    assert [d["title"] for d in cli("documents", "list", "--tag", "#BOOK", "--json").json] == ["Dune", "Emma"]
    assert titles(aria.documents(tag="book/scifi")) == ["Dune"]
    assert not aria.documents(tag="boo") and not aria.documents(tag="Arrakis")


def test_questions_about_tags_and_links(aria, vault):
    for question, wanted in {
        "which notes are tagged book?": ["Dune", "Emma"],
        "list my #book #classic notes": ["Emma"],
        "what is tagged 'to read'": ["Herbert"],
        "what links to Dune?": ["Ines"],
        "what does the note Emma link to?": ["Ines"],
    }.items():
        lines = [line for line in aria.ask(question).answer.splitlines() if line.startswith("- ")]
        assert [line.split()[1] for line in lines] == wanted, question
    assert aria.ask("how many notes are tagged book?").answer.startswith("Tagged book: 2")


def test_links_are_known_both_ways_and_follow_new_notes(aria, cli, vault):
    shown = cli("documents", "show", "Ines", "--json").json
    assert (shown["links"], shown["backlinks"]) == ([str(vault / "Dune.md")], [str(vault / "Emma.md")])
    assert aria.document("Dune").links == (str(vault / "Herbert.md"),)
    assert aria.document("Emma").backlinks == ()

    write(vault, {"Nowhere.md": "Far.", "People/Nowhere.md": "Near."})
    aria.sync()

    assert str(vault / "People/Nowhere.md") in aria.document("Ines").links
    assert aria.document(vault / "Nowhere.md").backlinks == ()


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("[[A]], [[A|b]], [[A#C]], [[A#^x1]], ![[a.png|300]]", "A, b, A > C, A, a.png"),
        ("[b](My%20note.md) or [site](https://a.example/x_(y))", "b or site (https://a.example/x_(y))"),
        ("| Who | Age |\n|---|---|\n| [[A\\|b]] | 3 |", "Who: b; Age: 3"),
        ("`[[A]]`, \\[[A]], a[0] and [x] done", "`[[A]]`, \\[[A]], a[0] and [x] done"),
    ],
)
def test_links_show_as_their_text(aria, written, shown):
    aria.import_bytes(written.encode(), "a.md")
    assert held(aria) == [shown]


def test_forgetting_takes_a_tag_or_link_and_leaves_the_others(aria, vault, on_disk):
    aria.forget("reread")
    aria.forget("Monday")  # the sentence that holds the link
    write(vault, {name: f"{VAULT[name]}\n\nMore." for name in ("Dune.md", "Emma.md")})
    aria.sync()

    assert aria.document("Dune").tags == ("Book/scifi", "Arrakis") and not on_disk("reread")
    assert aria.document("Emma").tags == ("book", "classic") and aria.document("Emma").links == ()


def test_a_suspended_claim_hides_the_link_that_states_it(aria, tmp_path):
    aria.import_path(
        write(tmp_path / "v", {"a.md": "[[I take lithium daily|x]]", "I take lithium daily.md": "."})
    )
    claim = aria.remember("I take lithium daily")

    aria.suspend(claim.id)
    assert aria.document("a.md").links == ()
    aria.reactivate(claim.id)
    assert len(aria.document("a.md").links) == 1


def test_tags_and_links_survive_an_export(cli, vault, tmp_path, monkeypatch):
    before = cli("documents", "show", "Emma", "--json").json
    cli("export", tmp_path / "all.jsonl")
    monkeypatch.setenv("ARIA_HOME", str(tmp_path / "other"))
    cli("import", tmp_path / "all.jsonl")

    assert cli("documents", "show", "Emma", "--json").json == before


def test_a_logseq_graph_has_dated_journals_and_no_old_copies(aria, tmp_path):
    files = {
        "journals/2025_03_05.md": "- Rent is 900",
        "logseq/bak/journals/2025_03_05/2025-03-06T10_00_00.Desktop.md": "- Rent is 700",
        "logseq/version-files/local/journals/2025_03_05.md": "- Rent is 800",
        "pages/bak/Bread.md": "- Bake it",
    }
    aria.import_path(write(tmp_path / "graph", files))

    assert held(aria) == ["- Rent is 900", "- Bake it"]
    assert aria.documents()[0].date.date() == date(2025, 3, 5)


def test_an_empty_note_is_found_by_its_title(aria, tmp_path):
    names = ["Call the chimney sweep.md", "Zorba.md", "Untitled 2.md", "2026-03-01.md"]
    folder = write(tmp_path / "vault", dict.fromkeys(names, ""))

    assert tally(aria.import_path(folder)) == {"added": 2, "skipped": 2}
    assert aria.recall("chimney sweep")[0].source == str(folder / names[0])
    (folder / names[0]).rename(folder / "Call the roofer.md")
    aria.sync()
    assert held(aria) == ["Call the roofer", "Zorba"]
