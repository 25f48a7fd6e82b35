"""Documents are named by id, path, file name or title, in commands and in questions."""

import pytest

from aria_cli.assistant.prompting import whole_documents
from tests.support.files import write

VAULT = {
    "home/Plan.md": "Paint the fence in May.",
    "work/Plan.md": "Ship the billing service in June.",
    "boiler-log.md": "# Heating diary\n\n## Faults\n\nThe pressure fell to 0.4 bar.\n\n## Visits\n\n"
    "Mr Okafor replaced the valve for 180 euros.",
    "Sourdough.md": "Feed the starter at noon. Bake at 240 degrees with the lid on.",
    "Weekend.md": "I wrote about sourdough again. See [[Sourdough]] for what I think about sourdough.",
    "Work.md": "The badge office opens at nine.",
    "Übersicht.md": "Der Keller ist feucht.",
}


@pytest.fixture(autouse=True)
def script(judge):
    judge.reads("summarise", "request")


@pytest.fixture
def vault(aria, tmp_path):
    folder = write(tmp_path / "vault", VAULT)
    aria.import_path(folder)
    return folder


def test_a_document_is_shown_by_any_of_its_names(cli, vault, monkeypatch):
    monkeypatch.chdir(vault / "home")
    for name, file in {
        "boiler-log.md": "boiler-log.md",
        "Boiler Log": "boiler-log.md",
        "heating diary": "boiler-log.md",
        "work/plan": "work/Plan.md",
        "./Plan.md": "home/Plan.md",
        vault / "work/Plan.md": "work/Plan.md",
        "übersicht": "Übersicht.md",
    }.items():
        assert cli("documents", "show", name, "--json").json["source"] == str(vault / file)
    for name in ("diary", "", "%", "log.md"):
        missing = cli("documents", "show", name)
        assert missing.code == 1 and "aria documents list" in missing.err


def test_an_ambiguous_name_lists_the_candidates(aria, cli, vault):
    refused = cli("documents", "show", "Plan")
    asked = aria.ask("summarise Plan.md")

    assert refused.code == 2
    for text in (refused.err, asked.answer):
        assert "home/Plan.md" in text and "work/Plan.md" in text and "doc_" in text
    assert "fence" not in asked.answer
    for name in ("home/Plan.md", "home/plan", aria.document("home/Plan").id):
        answer = aria.ask(f"summarise {name}").answer
        assert "fence" in answer and "billing" not in answer


def test_without_a_model_a_summary_is_the_outline_and_the_guide(aria, vault):
    turn = aria.ask("Summarise boiler-log.md")

    assert "- Faults\n- Visits" in turn.answer
    assert aria.document("boiler-log.md").guide.splitlines()[0] in turn.answer
    assert turn.sources[0].source.endswith("boiler-log.md")


def test_a_question_about_a_named_note_is_answered_from_it(judge, aria, vault):
    judge.accepts("the valve", "replaced the valve")
    assert "180 euros" in aria.ask("what does the heating diary say about the valve?").answer
    assert "240 degrees" not in aria.ask("what does boiler-log.md say about baking bread?").answer


def test_what_i_wrote_about_something_is_the_note_of_that_name(aria, vault):
    turn = aria.ask("what did i write about sourdough")

    assert turn.sources[0].source.endswith("Sourdough.md") and "starter" in turn.answer


def test_a_title_that_is_an_ordinary_word_does_not_capture_questions(judge, aria, vault):
    judge.accepts("where do I work", "Brightwell")
    aria.remember("I work at Brightwell")

    assert "Brightwell" in aria.ask("where do I work?").answer


def test_a_model_is_given_the_whole_note_in_order(aria, vault, model):
    aria.ask("what does boiler-log.md say about the valve?")

    assert len(model.requests) == 1
    assert model.sent.index("0.4 bar") < model.sent.index("180 euros")
    assert "starter" not in model.sent


def test_a_note_too_long_for_the_model_is_read_in_parts(cli, tmp_path, model):
    days = [f"## Day {day}\n\nMarker{day}x. " + "We walked along the shore. " * 30 for day in range(16)]
    cli("import", write(tmp_path / "notes", {"Trip.md": "\n\n".join(days)}))
    cli("config", "set", "chat.max_context", "2048")
    model.reply = lambda _: f"Reply{'x' * len(model.requests)}."

    turn = cli("ask", "Summarise Trip.md", "--json").json

    *parts, last = (body["messages"][-1]["content"] for body in model.requests)
    places = ["".join(parts).index(f"Marker{day}x") for day in range(16)]
    assert len(parts) > 2 and places == sorted(places)
    assert all(f"Reply{'x' * number}." in last for number in range(1, len(parts) + 1))
    assert turn["answer"] == f"Reply{'x' * (len(parts) + 1)}." and len(turn["sources"]) == 16


def test_of_too_many_parts_the_model_reads_those_that_match_and_says_so(cli, tmp_path, model, monkeypatch):
    monkeypatch.setattr(whole_documents, "MOST_PARTS", 2)
    days = [f"## Day {day}\n\n" + f"We walked {day} miles along the shore. " * 25 for day in range(16)]
    days[8] += "The ferry ticket cost 31 euros."
    cli("import", write(tmp_path / "notes", {"Trip.md": "\n\n".join(days)}))
    cli("config", "set", "chat.max_context", "2048")

    turn = cli("ask", "what does Trip.md say about the ferry ticket?", "--json").json

    assert len(model.requests) == 3 and "31 euros" in model.sent
    assert any("read 2 of" in notice for notice in turn["notices"])
