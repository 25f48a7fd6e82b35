import json

import pytest

from tests.support.model_server import CUT


def plan(*tasks):
    return {"steps": [{"task": task, "tool": tool} for task, tool in tasks]}


def statuses(report):
    return [task.status for task in report.plan]


def test_the_plan_is_shown_and_run(cli, shelve, choices, model):
    shelve("lease.md", "The rent is 900 euros a month.")
    choices(
        plan(("find the rent", "search_knowledge"), ("work out a year of it", "calculator")),
        ("search_knowledge", {"query": "rent"}),
        ("calculator", {"expression": "900 * 12"}),
    )
    result = cli("agent", "what is my yearly rent?")
    assert (result.code, result.out) == (0, "Done.\n")
    assert "1. find the rent" in result.err
    assert "900 * 12 = 10800" in model.requests[-1]["messages"][-1]["content"]
    (entry,) = cli("journal", "--json").json
    assert (entry["tools"], entry["outcome"]) == (["search_knowledge", "calculator"], "2 of 2 tasks done")
    assert "900" not in json.dumps(entry)


def test_a_failure_is_planned_around(aria, choices):
    aria.remember("My rent is 900 euros")
    choices(
        plan(("find the rent", "search_knowledge")),
        ("reply", {}),
        plan(("ask memory", "fetch_facts")),
        ("fetch_facts", {"topic": "rent"}),
    )
    report = aria.agent("find my rent")
    assert (statuses(report), report.complete) == (["replanned", "done"], True)


def test_what_was_not_done_is_reported_whatever_the_model_says(cli, choices):
    choices(
        plan(("1 + 1", "calculator"), ("email Bob", "none"), ("2 + 2", "calculator"), ("3 + 3", "calculator"))
    )
    result = cli("agent", "add things up and email Bob", "--max-steps", "2")
    assert result.code == 1
    assert "Not done: email Bob (no tool can do this)" in result.out
    assert "Not done: 3 + 3 (the limit of 2 steps was reached)" in result.out


def test_replanning_ends(aria, model):
    plans = (plan((f"find zebra{n}", "search_knowledge")) for n in range(99))
    model.reply = lambda body: json.dumps(next(plans))
    assert statuses(aria.agent("find the zebra")) == ["replanned", "replanned", "not done"]


@pytest.mark.parametrize("reply", [[CUT], "no plan"])
def test_without_a_usable_model_rules_do_what_they_can(aria, model, reply):
    model.reply = reply
    aria.remember("My sister Ana lives in Porto")
    report = aria.agent("find where my sister lives, then calculate 4% of 1200 and book me a flight")
    assert (statuses(report), report.complete) == (["done", "done", "not done"], False)
    assert [hit.text for hit in report.sources] == ["My sister Ana lives in Porto"]


def test_the_journal_reaches_a_prompt_only_through_its_tool(judge, aria, model, choices):
    judge.reads("calculator percentages", "request")
    aria.ask("what is 17% of 2,340?")
    aria.ask("tell me about calculator percentages")
    assert "2,340" not in model.sent
    choices(("read_journal", {}))
    aria.ask("what is in your journal?")
    assert "2,340" in model.sent


def test_entries_last_ninety_days_unless_kept(cli, clock):
    for text in ("1 + 1", "2 + 2"):
        cli("ask", text)
    kept = cli("journal", "keep", cli("journal", "--json").json[0]["id"], "--json").json
    clock.advance(days=91)
    cli("dream")
    assert cli("journal", "list", "--json").json == [kept]
    assert cli("journal", "keep", "jrn_999").code == 1


@pytest.mark.parametrize(
    "goal",
    [
        "log in, my password is correct horse hunter2, then report",
        "call it with API_KEY=hunter2",
        "fetch https://bob:hunter2@example.org/a",
        "fetch https://example.org/a?sig=hunter2",
        "use Authorization: Bearer hunter2",
        "use sk-hunter2abcdef",
        "Mein Passwort lautet hunter2",
        "我的密码是hunter2",
    ],
)
def test_credentials_are_redacted(aria, goal):
    aria.agent(goal)
    assert "[redacted]" in aria.journal()[0].goal
    assert "hunter2" not in aria.journal()[0].goal


def test_ordinary_words_are_not_redacted(aria, judge):
    goal = "find the spare key, the passport and the pinned notes for 2026-03-04"
    aria.agent(goal)
    assert aria.journal()[0].goal == goal
