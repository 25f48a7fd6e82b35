"""SmolLM2 proves the plumbing. Nothing here depends on its being right."""

import pytest

from aria_cli import Listener
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.tools import choosing, local
from aria_cli.config.settings import ChatSettings
from aria_cli.models.chat import choose
from aria_cli.models.chat.failures import PromptTooLongError

TIMEOUT_S = 300


@pytest.fixture(params=["ollama", "openai"])
def backend(request, real_ollama, configure):
    url = real_ollama + "/v1" * (request.param == "openai")
    configure(f'[chat]\nbackend = "{request.param}"\nurl = "{url}"\nmodel = "smollm2"\ntimeout = {TIMEOUT_S}')
    return ChatSettings(backend=request.param, url=url, model="smollm2", timeout=TIMEOUT_S)


def test_a_memory_is_cited(backend, cli, ask):
    cli("remember", "My sister Ana lives in Porto")
    turn = ask("where does my sister live?")
    assert (turn["model"], turn["complete"]) == ("smollm2", True)
    assert [hit["text"] for hit in turn["sources"]] == ["My sister Ana lives in Porto"]


def test_a_tool_choice_fits_its_schema(backend, aria):
    situation = Situation(aria._store, "How much is 3 times 28 euros?")
    call = choosing.choose(choose(backend, Listener()), situation, [local.CALCULATOR], situation.text, "")
    assert call is None or (call.tool, type(call.arguments["expression"])) == ("calculator", str)


def test_a_tool_turn_stays_within_its_guards(real_ollama, configure, cli, ask):
    configure(f"[chat]\ntimeout = {TIMEOUT_S}\nmax_context = 2048")
    turn = ask("How much does each of 3 friends pay for an 84 euro bill?")
    assert (turn["model"], "tools" in turn["timings"]) == ("smollm2:latest", True)
    assert len(turn["steps"]) <= 4
    assert cli("memories", "list", "--json").json == []


def test_ollama_refuses_a_prompt_that_it_would_otherwise_cut(real_ollama):
    model = choose(ChatSettings(model="smollm2", timeout=TIMEOUT_S), Listener())
    with pytest.raises(
        PromptTooLongError, match="answered"
    ):  # each digit is a token: three times the estimate
        model.complete([{"role": "user", "content": "1234567890" * 600}], max_tokens=8)
