"""Claims across imports, chats and dreams."""

import json

import pytest

pytestmark = pytest.mark.usefixtures("judge")


def chat_log(tmp_path, text, time):
    path = tmp_path / "history.jsonl"
    message = {"id": "1", "conversation": "a", "role": "user", "content": text, "time": time}
    path.write_text(json.dumps(message) + "\n")
    return path


def test_recall_shows_the_day_that_was_meant_when_it_was_said(cli, clock, tmp_path):
    cli("remember", "The piano tuner comes tomorrow")
    cli("import", chat_log(tmp_path, "I sold the canoe yesterday", "2024-06-10T12:00:00Z"))
    clock.set("2026-04-20T10:00")
    cli("reindex")

    assert "2026-03-05" in cli("recall", "piano tuner").out
    assert "2024-06-09" in cli("recall", "canoe").out


def test_what_only_the_assistant_said_never_becomes_a_claim(model, judge, cli, clock):
    judge.reads("Any ideas", "request")
    facts = [
        {"quote": text, "text": text, "type": "fact", "importance": "high", "confidence": 1}
        for text in ("You keep bees", "as a surgeon", "you must love sailing")
    ]
    reply = "You keep bees, and as a surgeon you must love sailing."
    model.reply = lambda body: json.dumps({"facts": facts}) if body.get("format") else reply
    cli("remember", "I keep bees")
    assert "surgeon" in cli("chat", stdin="Any ideas for the weekend?\n" * 3).out
    clock.advance(days=1)

    assert cli("dream").code == 0

    assert [claim["text"] for claim in cli("memories", "list", "--all", "--json").json] == ["I keep bees"]
    assert cli("review", "--json").json == []


def test_a_forgotten_fact_does_not_come_back_from_its_source(model, cli, tmp_path):
    log = chat_log(tmp_path, "I am allergic to kiwi", "2026-02-01T12:00:00Z")
    cli("import", log)
    cli("dream")
    [claim] = cli("review", "accept", "--all", "--json").json
    cli("forget", claim["id"], "--yes")
    model.requests.clear()

    for step in (["dream"], ["reindex"], ["import", log]):
        assert cli(*step).code == 0
        for listing in (["memories", "list", "--all"], ["review"], ["recall", "kiwi"]):
            assert cli(*listing, "--json").json == []
        cli("ask", "Which fruit am I allergic to?")
        assert "kiwi" not in model.sent

    assert cli("remember", "I am allergic to kiwi", "--json").json["status"] == "active"
