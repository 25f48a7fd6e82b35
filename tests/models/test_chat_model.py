from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aria_cli import Listener
from aria_cli.config.settings import ChatSettings
from aria_cli.models.chat import RECOMMENDED, BadReplyError, ModelError, choose, connect, probe
from aria_cli.models.chat.address import address
from aria_cli.models.chat.thinking import without_thinking
from tests.support.model_server import CUT, HANG, Status

HELLO = [{"role": "user", "content": "Hello"}]
SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}


class Notices(Listener, list):
    def notice(self, text):
        self.append(text)


@pytest.fixture(params=["ollama", "openai"])
def client(request, model):
    chosen = choose(ChatSettings(backend=request.param, url=model.url, timeout=0.5), Listener())
    yield chosen
    chosen.close()


def test_thinking_is_removed_from_a_stream(client, model):
    model.reply = ["<thi", "nk>Maybe they own a yacht.</th", "ink>\n\nHello."]
    assert "".join(client.stream(HELLO)) == "Hello."


def test_thinking_that_the_template_opened_is_removed(client, model):
    model.reply = "Maybe they own a yacht.\n</think>\nHello."
    assert client.complete(HELLO) == "Hello."


@given(st.lists(st.integers(0, 70)))
def test_thinking_is_removed_wherever_the_stream_is_split(cuts):
    text = "<think>a {b} <c></think> x < y, `<think>` <THINK>d</think>and z <thi"
    edges = [0, *sorted(cuts), 99]
    pieces = [text[start:stop] for start, stop in pairwise(edges)]
    assert "".join(without_thinking(pieces)) == "x < y, `<think>` and z <thi"


def test_json_is_found_after_thinking_and_inside_a_fence(client, model):
    model.reply = '<think>{"n": 1}</think>Sure {so}:\n```json\n{"n": 2}\n```'
    assert client.json(HELLO, SCHEMA) == {"n": 2}


@pytest.mark.parametrize("reply", ["no", '{"n": ', '{"n": "two"}', "{" * 5_000, '{"n":' + "[" * 50_000])
def test_json_that_does_not_fit_the_schema_is_refused(client, model, reply):
    model.reply = reply
    with pytest.raises(BadReplyError):
        client.json(HELLO, SCHEMA)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ([HANG], "sent nothing for 0.5 s"),
        (["Half", CUT], "broke off"),
        ([b"{not json\n"], "not a chat reply"),
        ([b'{"error": "out of memory"}\n', CUT], "out of memory"),
        (Status(500, [{"error": {"message": "overloaded"}}]), "answered: overloaded"),
    ],
)
def test_each_failure_is_named(client, model, reply, cause):
    model.reply = reply
    with pytest.raises(ModelError, match=cause):
        client.complete(HELLO)


def test_a_request_rejected_without_a_reason_is_sent_again_without_extras(client, model):
    model.reply = lambda body: Status(400, "unknown field") if {"think", "max_tokens"} & set(body) else "Hi."
    assert [client.complete(HELLO), client.complete(HELLO)] == ["Hi.", "Hi."]
    assert len(model.requests) == 3


def test_the_key_comes_from_the_environment_and_is_never_shown(model, monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-sesame")
    model.reply = Status(401, {"error": {"message": "Wrong key sk-sesame"}})
    client = choose(ChatSettings(backend="openai", url=model.url, key_env="MY_KEY", model="x"), Listener())
    with pytest.raises(ModelError, match="MY_KEY") as failure:
        client.complete(HELLO)
    assert model.keys == ["Bearer sk-sesame"]
    assert "sesame" not in str(failure.value)


def test_the_context_grows_in_steps_and_never_shrinks(model):
    client = choose(ChatSettings(), Listener())
    for words in (10, 2_500, 10):
        client.complete([{"role": "user", "content": "word " * words}])
    assert [body["options"]["num_ctx"] for body in model.requests] == [4096, 8192, 8192]
    with pytest.raises(ModelError, match="too long"):
        client.complete([{"role": "user", "content": "word " * 20_000}])


def test_a_local_chat_model_is_picked_and_announced(model):
    model.models = ["nomic-embed-text:latest", "big:120b-cloud", "some-coder:7b", "llama3.2:3b"]
    notices = Notices()
    assert connect(ChatSettings(), notices).name == "llama3.2:3b"
    assert "llama3.2:3b" in notices[0]


def test_a_missing_model_gets_the_pull_line(model):
    notices = Notices()
    assert connect(ChatSettings(model="mistral"), notices) is None
    assert "ollama pull mistral" in notices[0]
    assert probe(ChatSettings(model="mistral")).fault
    assert probe(ChatSettings(model="stub")).model == "stub"


def test_having_no_model_is_no_fault():
    notices = Notices()
    assert connect(ChatSettings(), notices) is None
    assert not notices
    found = probe(ChatSettings())
    assert (found.model, found.fault) == (None, False)
    assert f"ollama pull {RECOMMENDED}" in found.remedy


def test_loopback_requests_skip_the_proxy(model, other_model, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", other_model.url)
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.delenv("no_proxy", raising=False)
    choose(ChatSettings(), Listener()).complete(HELLO)
    assert (len(model.requests), len(other_model.requests)) == (1, 0)


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":8080", "http://127.0.0.1:8080"),
        ("::1", "http://[::1]:11434"),
        ("::", "http://[::1]:11434"),
        ("ana:p%40ss@box.example", "http://box.example:11434"),
        ("[::1]:99", "http://[::1]:99"),
        ("https://box.example/ollama/", "https://box.example/ollama"),
    ],
)
def test_ollama_host_is_read_in_every_spelling(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert address(ChatSettings()).url == url


def test_a_malformed_ollama_host_is_named(monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", "http://ana:sesame@[oops:x")
    problem = probe(ChatSettings()).problem
    assert ("OLLAMA_HOST" in problem, "sesame" in problem) == (True, False)
