import pytest

from aria_cli import UsageError
from aria_cli.language.tokens import count_tokens


def test_the_context_has_a_section_for_each_kind_of_claim(aria, cli):
    aria.remember("Always answer in British English", type="instruction")
    aria.remember("I am allergic to walnuts")
    aria.remember("I want to learn Rust", type="goal")
    aria.remember("The tests run\nwith tox", scope="project:Überbau")
    aria.remember("The docs are built with Sphinx", scope="project:other")
    assert cli("context", "--project", "überbau").out == (
        "# About the user\n\nIn their own words, newest first.\n"
        "\n## Standing instructions\n\n- Always answer in British English (said 2026-03-04)\n"
        "\n## Key facts\n\n- I am allergic to walnuts (said 2026-03-04)\n"
        "\n## Open goals\n\n- I want to learn Rust (said 2026-03-04)\n"
        "\n## Project überbau\n\n- The tests run with tox (said 2026-03-04)\n"
    )
    assert "tox" not in cli("context", "--json").json["context"]


def test_it_holds_no_credential_and_nothing_that_is_not_in_effect(aria, cli, clock):
    aria.remember("The wifi password is tulip-4471", importance="critical")
    aria.remember("The deploy API key is sk-abcdefgh12345678", scope="project:atlas")
    aria.suspend(aria.remember("I take warfarin").id)
    aria.complete(aria.remember("I want to run a marathon", type="goal").id)
    aria.remember("My office is in the annex", valid_until="2026-03-05")
    aria.correct(aria.remember("I live in Berlin").id, "I live in Lisbon")
    clock.advance(days=5)
    claims = [line for line in cli("context", "--project", "atlas").out.splitlines() if line.startswith("-")]
    assert claims == ["- I live in Lisbon (said 2026-03-04)"]


def test_a_tight_budget_goes_to_critical_claims_and_then_to_every_section(aria):
    for text in ("I am allergic to walnuts", "My name is Odile"):
        aria.remember(text, importance="critical")
    aria.remember("The tests run with tox", scope="project:atlas")
    aria.remember("I want to learn Rust", type="goal")
    for number in range(12):
        aria.remember(f"Crate {number} holds {number + 100} bolts", type="fact")
    aria.remember("A long story. " * 100, importance="high")
    for budget in range(1, 300, 7):
        assert count_tokens(aria.context(project="atlas", max_tokens=budget)) <= budget
    tiny, small = (aria.context(project="atlas", max_tokens=budget) for budget in (60, 140))
    assert ("walnuts" in tiny, "Odile" in tiny, "Rust" in tiny) == (True, True, False)
    assert all(word in small for word in ("walnuts", "tox", "Rust", "Crate 11"))
    assert "story" not in small


def test_an_empty_memory_gives_an_empty_context(aria, cli):
    assert (cli("context").code, cli("context").out) == (0, "")
    assert cli("context", "--max-tokens", 0).code == 2
    with pytest.raises(UsageError):
        aria.context(max_tokens=0)


def test_it_loads_no_model(aria, process, monkeypatch):
    aria.remember("I keep bees", importance="high")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = process("context")
    assert "bees" in result.out
    assert not any(package in result.err for package in ("numpy", "onnxruntime", "httpx"))
