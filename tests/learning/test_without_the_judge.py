"""While the judge is switched off or cannot be fetched, nothing is guessed, and later aria catches up."""

import pytest

from aria_cli.models import hub


@pytest.fixture(params=["switched off", "offline"])
def bring_back(request, cli, monkeypatch, tmp_path):
    """Takes the judge away, and gives the function that brings it back."""
    if request.param == "switched off":
        cli("config", "set", "judge.enabled", "false")
        return lambda: cli("config", "set", "judge.enabled", "true")
    patch = pytest.MonkeyPatch()
    request.addfinalizer(patch.undo)
    patch.setattr(hub, "assets", lambda _: tmp_path / "assets")
    patch.setattr("aria_cli.models.judge.base.COMMIT", "0" * 40)
    patch.setenv("HF_ENDPOINT", "http://127.0.0.1:9")
    return patch.undo


def listed(cli, *command):
    return [one["text"] for one in cli(*command, "--json").json]


def test_it_says_so_once_merges_only_literal_repeats_and_shows_the_newest_first(cli, clock, bring_back):
    told = []
    for text in ("I live in Berlin", "i live in berlin.", "I now live in Lisbon"):
        told.append(cli("remember", text).err.count("replaces nothing"))
        clock.advance(days=1)
    assert told == [1, 0, 0]
    assert listed(cli, "memories", "list") == ["I live in Berlin", "I now live in Lisbon"]
    answer = cli("ask", "where do I live?").out
    assert answer.index("newest first") < answer.index("Lisbon") < answer.index("Berlin")


def test_a_dream_catches_up(cli, clock, bring_back):
    for text in ("I live in Berlin", "I now live in Lisbon", "I am allergic to kiwi"):
        cli("remember", text)
        clock.advance(days=1)
    cli("ask", "my sister Ana is a vet in Porto")
    cli("dream")
    assert listed(cli, "review") == []
    bring_back()
    cli("dream")
    assert {(one["action"], one["text"]) for one in cli("review", "--json").json} == {
        ("replace", "I live in Berlin"),
        ("promote", "I am allergic to kiwi"),
        ("save", "my sister Ana is a vet in Porto"),
    }
