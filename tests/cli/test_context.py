import html

import pytest
from markdown_it import MarkdownIt

from aria_cli import UsageError
from aria_cli.language.tokens import count_tokens


def test_the_context_has_a_section_for_each_kind_of_claim(aria, cli, judge):
    aria.remember("Always answer in British English", type="instruction")
    aria.remember("I am allergic to walnuts", type="fact")
    aria.remember("I want to learn Rust", type="goal")
    aria.remember("The tests run\nwith tox", scope="project:Überbau")
    aria.remember("The docs are built with Sphinx", scope="project:other")
    assert cli("context", "--project", "überbau").out == (
        "# About the user\n\nIn their own words, newest first.\n"
        "\n## Project überbau\n\n- The tests run with tox (said 2026-03-04)\n"
        "\n## Standing instructions\n\n- Always answer in British English (said 2026-03-04)\n"
        "\n## Key facts\n\n- I am allergic to walnuts (said 2026-03-04)\n"
        "\n## Open goals\n\n- I want to learn Rust (said 2026-03-04)\n"
    )
    assert "tox" not in cli("context", "--json").json["context"]


def test_it_holds_no_credential_and_nothing_that_is_not_in_effect(judge, aria, cli, clock):
    judge.reads("wifi password", "fact", level="secret")
    judge.reads("API key", "fact", level="secret")
    aria.remember("The wifi password is tulip-4471", importance="critical")
    aria.remember("The deploy API key is sk-abcdefgh12345678", scope="project:atlas")
    aria.suspend(aria.remember("I take warfarin").id)
    aria.complete(aria.remember("I want to run a marathon", type="goal").id)
    aria.remember("My office is in the annex", valid_until="2026-03-05")
    aria.correct(aria.remember("I live in Berlin").id, "I live in Lisbon")
    clock.advance(days=5)
    claims = [line for line in cli("context", "--project", "atlas").out.splitlines() if line.startswith("-")]
    assert claims == ["- I live in Lisbon (said 2026-03-04)"]


def test_an_appointment_leaves_it_once_it_is_over_and_an_overdue_task_stays(aria, judge, clock):
    for text in ("piano tuner on friday at 3pm", "choir every tuesday at 7pm"):
        judge.reads(text, "appointment")
        aria.remember(text)
    aria.add_tasks("return the ladder by friday")
    words = ("tuner", "choir", "ladder")
    clock.advance(days=2)
    assert [word in aria.context() for word in words] == [True, True, True]
    clock.advance(days=1)
    assert [word in aria.context() for word in words] == [False, True, True]


def test_a_tight_budget_goes_to_the_project_then_to_critical_claims_then_to_every_section(aria, judge):
    for text in ("I am allergic to walnuts", "My name is Odile"):
        aria.remember(text, importance="critical")
    aria.remember("The tests run with tox", scope="project:atlas")
    aria.remember("I want to learn Rust", type="goal")
    for number in range(12):
        aria.remember(f"Crate {number} holds {number + 100} bolts", type="fact")
    aria.remember("A long story. " * 100, importance="high")
    for budget in range(1, 300, 7):
        assert count_tokens(aria.context(project="atlas", max_tokens=budget)) <= budget
    tiny, small = (aria.context(project="atlas", max_tokens=budget) for budget in (80, 140))
    assert [word in tiny for word in ("tox", "walnuts", "Odile", "Rust")] == [True, True, True, False]
    assert all(word in small for word in ("walnuts", "tox", "Rust", "Crate 11"))
    assert "story" not in small


def test_the_projects_claims_give_way_to_nothing(aria, judge):
    for text in ("The tests run with tox", "Amounts are whole pence", "We deploy on Fridays"):
        aria.remember(text, scope="project:ledger", importance="low")
    for number in range(12):
        aria.remember(f"Novel {number} of mine is about a lighthouse keeper", importance="critical")
    lines = [line for line in aria.context(project="ledger", max_tokens=130).splitlines() if line[:1] == "-"]
    assert ["Novel" in line for line in lines[:4]] == [False, False, False, True]


@pytest.mark.parametrize(
    "text",
    [
        'My avatar is <img src="https://example.org/a.png">',
        "My avatar is ![me](https://example.org/a.png)",
        "My site is \\[here](https://example.org) or [there]\\\\(x)",
        "I end notes with <!-- and go on",
        "# I shout",
        "[a]: https://example.org",
        "``` is my fence",
    ],
)
def test_markup_in_a_claim_is_inert(aria, judge, text):
    aria.remember(text, type="fact", importance="high")
    item = MarkdownIt().render(aria.context()).partition("<li>")[2].partition("</li>")[0]
    assert "<" not in item
    assert html.unescape(item) == f"{text} (said 2026-03-04)"


def test_an_empty_memory_gives_an_empty_context(aria, cli):
    assert (cli("context").code, cli("context").out) == (0, "")
    assert cli("context", "--max-tokens", 0).code == 2
    with pytest.raises(UsageError):
        aria.context(max_tokens=0)


def test_it_loads_no_model(judge, aria, process, monkeypatch):
    aria.set_level(aria.remember("I keep bees", importance="high").id, "ordinary")
    aria.remember("I keep hens")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = process("context")
    assert "bees" in result.out
    assert not any(package in result.err for package in ("numpy", "onnxruntime", "httpx"))
