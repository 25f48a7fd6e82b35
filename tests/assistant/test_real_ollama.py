"""SmolLM2 proves the plumbing. Nothing here depends on its being right."""

import httpx
import pytest

from aria_cli import Aria, Listener
from aria_cli.assistant.situation import Situation
from aria_cli.assistant.tools import choosing, local
from aria_cli.config.settings import ChatSettings
from aria_cli.models.chat import choose, probe
from aria_cli.models.chat import model as chat_model
from aria_cli.models.chat.failures import PromptTooLongError
from aria_cli.understanding.reader import read

TIMEOUT_S = 300
SUM = "Use the calculator to work out what 3 tickets at 28 euros cost."
HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture(params=["ollama", "openai"])
def backend(request, real_ollama, configure):
    url = real_ollama + "/v1" * (request.param == "openai")
    configure(f'[chat]\nbackend = "{request.param}"\nurl = "{url}"\nmodel = "smollm2"\ntimeout = {TIMEOUT_S}')
    return ChatSettings(backend=request.param, url=url, model="smollm2", timeout=TIMEOUT_S)


def test_an_answer_from_memory_holds_whatever_the_model_writes(backend, cli, ask):
    cli("remember", "My sister Ana lives in Porto")
    turn = ask("where does my sister live?")
    assert "first_token" in turn["timings"] and "Porto" in turn["answer"]
    assert [hit["text"] for hit in turn["sources"]] == ["My sister Ana lives in Porto"]


def test_a_tool_is_chosen_with_arguments_that_fit_its_schema(backend, aria, judge):
    situation = Situation(aria._store, read(aria._store, SUM))
    call = choosing.choose(choose(backend, Listener()), situation, [local.CALCULATOR], situation.text, "")
    assert (call.tool, type(call.arguments["expression"])) == ("calculator", str)


def test_a_tool_is_called_within_its_guards(real_ollama, configure, cli, ask, judge):
    configure(
        f'[chat]\nmodel = "smollm2"\ntimeout = {TIMEOUT_S}\nmax_context = 2048\n'
        '[routes.sums]\nphrases = ["calculator"]\ntools = ["calculator"]'
    )
    judge.reads(SUM, "request")
    turn = ask(SUM, "--max-tokens", 8)
    assert 1 <= len(turn["steps"]) <= 4 and {step["tool"] for step in turn["steps"]} == {"calculator"}
    assert cli("memories", "list", "--json").json == []


def test_a_rollup_is_written_by_the_model(real_ollama, configure, home, clock, judge):
    with Aria.open(home, clock=clock) as aria:
        aria.chat(model="absent").send("I fired the kiln. I glazed six bowls. I sold a vase to Maren.")
    configure(f'[chat]\nmodel = "smollm2"\ntimeout = {TIMEOUT_S}\n[learning]\nmode = "off"')
    clock.advance(days=10)
    with Aria.open(home, clock=clock) as aria:
        aria.dream(weekly=True)
        [rollup] = aria.rollups()
    assert rollup.model == "smollm2" and "kiln" in rollup.text


def test_ollama_refuses_a_prompt_that_it_would_otherwise_cut(real_ollama):
    model = choose(ChatSettings(model="smollm2", timeout=TIMEOUT_S), Listener())
    with pytest.raises(
        PromptTooLongError, match="answered"
    ):  # each digit is a token: three times the estimate
        model.complete([{"role": "user", "content": "1234567890" * 600}], max_tokens=8)


def test_a_schema_with_patterns_is_sent_in_a_form_that_ollama_accepts(real_ollama):
    model = choose(ChatSettings(model="smollm2", timeout=TIMEOUT_S), Listener())
    properties = {"word": {"type": "string", "pattern": "[a-z]+"}, "any": True, "none": {"enum": []}}
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    assert model.complete(HELLO, schema=schema, max_tokens=3).startswith("{")


def test_what_a_model_writes_after_an_opened_think_tag_is_not_its_answer(real_ollama, monkeypatch):
    monkeypatch.setattr(chat_model, "THINKING_TOKENS", 4)

    def reply(think):
        settings = ChatSettings(model="smollm2-thinking", timeout=TIMEOUT_S, think=think)
        return choose(settings, Listener()).complete(HELLO, temperature=0.0, max_tokens=4)

    assert reply("off") != ""
    assert reply("auto") == ""


def test_doctors_probe_reads_the_models_own_context(real_ollama):
    can = probe(ChatSettings(model="smollm2", timeout=TIMEOUT_S)).abilities
    assert (can.context_tokens, can.thinks) == (8_192, False)


def test_a_dream_uses_the_loaded_model_and_changes_no_claim(real_ollama, configure, home, clock):
    """The only test of this model, so that no other reloads it meanwhile."""
    name = "smollm2-360m"
    said = ["On Tuesday the kiln reached cone ten at last.", "Saturdays usually find me at the allotment."]
    with Aria.open(home, clock=clock) as aria:
        chat = aria.chat(model="absent")
        for text in said:
            chat.send(text)
        claims = aria.claims()
    wide = choose(ChatSettings(model=name, timeout=TIMEOUT_S), Listener())
    wide.reserve(8_192)
    wide.complete(HELLO, max_tokens=1)

    configure(f'[chat]\nmodel = "{name}"\ntimeout = {TIMEOUT_S}')
    clock.advance(days=10)
    with Aria.open(home, clock=clock) as aria:
        report = aria.dream(weekly=True)
        assert (report.model, report.rollups) == (name, 1)
        assert "kiln" in aria.rollups()[0].text
        assert aria.claims() == claims
        assert all(proposal.text in said for proposal in aria.proposals())
    loaded = httpx.get(f"{real_ollama}/api/ps", trust_env=False).json()["models"]
    assert [entry["context_length"] for entry in loaded if entry["name"].startswith(name)] == [8_192]
