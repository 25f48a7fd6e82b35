"""How real servers behave, acted by a scripted one. `docs/models.md` names the source of each habit."""

import json
from base64 import b64encode

import pytest

from aria_cli.models.chat import endpoint, structured
from tests.support.model_server import CUT, HANG, Status

THINKER = {"capabilities": ["completion", "thinking"], "template": "{{ .Thinking }}<think>"}
SUM = "How much does each of 3 friends pay for an 84 euro bill?"
NO_TOOL = '{"tool": "reply", "arguments": {}, "reason": "none needed"}'


@pytest.fixture(autouse=True)
def all_is_for_the_model(judge):
    judge.reads("", "request")


@pytest.fixture
def configure(home):
    home.mkdir()
    return lambda *lines: (home / "config.toml").write_text("\n".join(["[chat]", *lines]))


@pytest.fixture
def hosted(configure, model):
    configure('backend = "openai"', f'url = "{model.url}"', 'model = "large"', 'key_env = "HOSTED_KEY"')
    return model


def ollama_line(done=None, **message):
    return json.dumps({"message": message, "done": bool(done), "done_reason": done}).encode() + b"\n"


def openai_line(content, finish=None):
    choice = {"delta": {"content": content}, "finish_reason": finish}
    return f"data: {json.dumps({'choices': [choice]})}\n\n".encode()


def refusal(message, parameter=None):
    return Status(400, {"error": {"message": message, "param": parameter}})


def test_the_reasoning_of_a_model_that_always_thinks_is_neither_shown_nor_stored(cli, model, on_disk):
    def reply(body):
        if body["options"]["num_predict"] < 3_000:
            return [ollama_line("length", thinking="Pondering"), CUT]
        return [ollama_line(**{"thinking" if body["think"] else "content": "Pondering. "}), "Austen."]

    model.shown, model.reply = THINKER, reply
    assert cli("ask", "who wrote Emma?").out == "Austen.\n"
    assert len(model.requests) == 1
    assert not on_disk("Pondering")


@pytest.mark.parametrize(
    ("shown", "setting", "think"),
    [
        ({"capabilities": ["completion"]}, "auto", False),
        ({"error": "an old server"}, "auto", False),
        (THINKER, "auto", True),
        (THINKER, "off", False),
        (THINKER | {"details": {"family": "gptoss"}}, "auto", "low"),
        (THINKER | {"template": "{{ if not $.Think }}<think></think>{{ end }}"}, "auto", False),
        (THINKER | {"template": "{{ if not $.Think }}<think></think>{{ end }}"}, "on", True),
        (THINKER | {"template": "{{ .Prompt }}", "modelfile": "FROM x\nRENDERER qwen3.5\n"}, "auto", False),
        (THINKER | {"template": "{{ .Prompt }}", "details": {"family": "gemma4"}}, "auto", False),
        (THINKER | {"template": "{{ .Prompt }}", "renderer": "qwen3-vl-thinking"}, "auto", True),
        (THINKER | {"thinking": {"values": [True, False]}}, "auto", False),
        (THINKER | {"thinking": {"values": ["low", "high"]}}, "auto", "low"),
    ],
)
def test_thinking_is_turned_off_only_where_that_works(cli, configure, model, shown, setting, think):
    configure(f'think = "{setting}"')
    model.shown = shown
    cli("ask", "hello")
    assert model.requests[0]["think"] == think
    assert (model.requests[0]["options"]["num_predict"] > 4_000) == bool(think)


def test_the_server_is_asked_about_a_model_once_and_again_when_it_changes(cli, model):
    for _ in range(2):
        cli("ask", "hello")
    assert model.paths.count("/api/show") == 1
    model.shown, model.digest = THINKER, "2"
    cli("ask", "hello")
    assert model.requests[-1]["think"] is True


def test_a_private_turn_remembers_nothing_about_the_model(cli, model):
    for _ in range(2):
        cli("ask", "hello", "--private")
    assert model.paths.count("/api/show") == 2


def test_a_prompt_that_fills_the_context_leaves_room_to_think(cli, model):
    model.shown = THINKER
    cli("ask", "what is wrong here?", stdin="all is well\n" * 9_000)
    options = model.requests[0]["options"]
    assert (options["num_ctx"], options["num_predict"] >= 4_096 + 2_048) == (16_384, True)


def test_room_for_thinking_does_not_lengthen_the_answer(cli, model):
    model.shown, model.reply = THINKER, ["la "] * 50
    turn = cli("ask", "sing", "--max-tokens", 3, "--json").json
    assert (turn["answer"], turn["complete"]) == ("la la la", False)


def test_a_hosted_model_has_room_to_think_from_the_first_request(cli, hosted):
    def reply(body):
        if body["max_tokens"] < 3_000:
            return [openai_line("Twen", "length"), CUT]
        return NO_TOOL if "response_format" in body else "Twenty-eight."

    hosted.reply = reply
    assert cli("ask", SUM).out == "Twenty-eight.\n"
    assert len(hosted.requests) == 2


def test_a_hosted_model_gets_the_users_limit_unless_thinking_uses_it_up(cli, hosted):
    hosted.reply = lambda body: [openai_line("", "length"), CUT] if body["max_tokens"] < 3_000 else "Hi."
    assert [cli("ask", "hello", "--max-tokens", 50).out for _ in range(2)] == ["Hi.\n"] * 2
    assert [body["max_tokens"] for body in hosted.requests] == [50, 4_146, 4_146]


def test_a_server_that_counts_the_room_against_its_context_gets_none(cli, hosted):
    too_long = refusal("This model's maximum context length is 4096 tokens.")
    hosted.reply = lambda body: too_long if body["max_tokens"] > 3_000 else "Hi."
    assert cli("ask", "hello").out == "Hi.\n"


def test_a_load_may_take_longer_than_the_timeout_and_is_announced(cli, configure, model):
    configure("timeout = 0.3")
    model.load_s = 0.9
    first, second = cli("ask", "hello"), cli("ask", "hello")
    assert (first.out, "is loading" in first.err) == ("Hello.\n", True)
    assert (second.out, "is loading" in second.err) == ("Hello.\n", False)


def test_a_model_that_another_client_has_loaded_is_not_loaded_again(cli, model):
    model.loaded["stub:latest"] = 8_192
    assert (cli("ask", "hello").out, model.loads) == ("Hello.\n", 0)


def test_the_longer_wait_ends_with_the_load(cli, configure, model):
    configure("timeout = 0.3")
    model.reply = ["Hel", HANG]
    assert "sent nothing for 0.3 s" in cli("ask", "hello").err


def test_a_load_that_never_ends_is_given_up(cli, configure, model, monkeypatch):
    configure("timeout = 0.3")
    monkeypatch.setattr(endpoint, "LOAD_TIMEOUT_S", 0.2)
    model.load_s = 60
    assert "sent nothing for 0.5 s" in cli("ask", "hello").err


def test_a_short_command_after_a_long_one_does_not_reload_the_model(cli, model):
    cli("ask", "translate this", stdin="The ferry leaves at dawn. " * 400)
    cli("ask", "hello")
    assert model.requests[0]["options"]["num_ctx"] > 4_096
    assert model.loads == 1


def test_the_context_stays_within_what_the_model_was_trained_for(cli, model):
    facts = {"general.architecture": "llama", "llama.context_length": 2_048}
    model.shown = model.shown | {"model_info": facts}
    result = cli("ask", "what is wrong here?", stdin="all is well\n" * 2_000)
    assert (model.requests[0]["options"]["num_ctx"], "too long" in result.err) == (2_048, True)


def test_only_the_rejected_parameters_are_dropped_and_that_is_remembered(cli, hosted):
    def reply(body):
        if "max_tokens" in body:
            return refusal("'max_tokens' is not supported here. Use 'max_completion_tokens' instead.")
        if "temperature" in body:
            return refusal("Only the default value is supported.", "temperature")
        return NO_TOOL if "response_format" in body else "28."

    hosted.reply = reply
    cli("ask", SUM)
    hosted.requests.clear()
    assert cli("ask", SUM).out == "28.\n"
    choice, answer = hosted.requests
    assert {"response_format", "max_completion_tokens"} <= set(choice)
    assert "max_completion_tokens" in answer


def test_a_limit_that_is_too_high_is_lowered_and_not_dropped(cli, hosted):
    too_high = refusal("Error 400: max_tokens is too large. This model supports at most 4096.")
    hosted.reply = lambda body: too_high if body["max_tokens"] > 4_096 else "Hi."
    for _ in range(2):
        cli("ask", "hello")
    assert [body["max_tokens"] for body in hosted.requests[1:]] == [4_096, 4_096]


def test_a_refusal_that_nothing_mends_teaches_nothing(cli, hosted, clock):
    hosted.reply = refusal("max_tokens is fine, but your account is not.")
    assert "your account" in cli("ask", "hello").err
    hosted.reply = "Hi."
    clock.advance(minutes=1)
    cli("ask", "hello")
    assert "max_tokens" in hosted.requests[-1]


def test_a_server_that_ignores_the_schema_is_told_the_shape(cli, model):
    call = '{"tool": "calculator", "arguments": {"expression": "84/3"}, "reason": "a sum"}'

    def reply(body):
        instruction, asked = (message["content"] for message in body["messages"])
        if '{"tool": "' not in instruction or '"reason": <string>' not in instruction:
            return "I would use a calculator."
        return NO_TOOL if "Results so far" in asked else call

    model.reply = reply
    assert [step["tool"] for step in cli("ask", SUM, "--json").json["steps"]] == ["calculator"]


def test_a_plain_schema_keeps_the_shape_and_an_argument_named_pattern():
    glob = {"type": "string", "pattern": "[a-z]+", "format": "glob", "maxLength": 100_000}
    properties = {"pattern": glob, "more": {"oneOf": [{"type": "array", "items": glob}, {"const": 1}, True]}}
    text = {"type": "string"}
    assert structured.plain({"type": "object", "properties": properties, "required": ["pattern"]}) == {
        "type": "object",
        "properties": {
            "pattern": text,
            "more": {"anyOf": [{"type": "array", "items": text}, {"enum": [1]}, {}]},
        },
        "required": ["pattern"],
    }


@pytest.mark.parametrize(("wait", "refusals", "requests"), [("0.1", 1, 2), ("0.1", 9, 2), ("3600", 1, 1)])
def test_a_busy_server_is_waited_for_once_if_the_wait_is_short(cli, hosted, wait, refusals, requests):
    busy = Status(429, {"error": {"message": "Slow down"}}, {"Retry-After": wait})
    hosted.reply = lambda body: busy if len(hosted.requests) <= refusals else "Hi."
    result = cli("ask", "hello")
    assert len(hosted.requests) == requests
    assert result.out == "Hi.\n" if requests > refusals else "limiting requests" in result.err


@pytest.mark.parametrize("key", ["", "sk-sesame"])
def test_a_bad_key_is_named_though_the_status_is_400(cli, hosted, monkeypatch, key):
    monkeypatch.setenv("HOSTED_KEY", key)
    hosted.reply = Status(400, [{"error": {"message": "API key not valid.", "status": "INVALID_ARGUMENT"}}])
    said = cli("ask", "hello").err
    assert ("HOSTED_KEY" in said, "is not set" in said, len(hosted.requests)) == (True, not key, 1)


def test_content_in_blocks_is_joined_without_the_thinking(cli, hosted):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
    hosted.reply = [openai_line([thought, {"type": "text", "text": "Hel"}, {"type": "text", "text": "lo."}])]
    assert cli("ask", "hello").out == "Hello.\n"


@pytest.mark.parametrize(("text", "notice"), [("It began", "cut the answer"), ("", "withheld the answer")])
def test_a_filtered_answer_is_said_to_be(cli, hosted, text, notice):
    hosted.reply = [openai_line(text, "content_filter"), CUT]
    assert notice in cli("ask", "tell a story").err


def test_a_login_in_ollama_host_is_sent_and_never_shown(cli, model, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", model.url.replace("//", "//ana:open%40sesame@"))
    model.reply = Status(401, "Unauthorized")
    said = cli("ask", "hello").err
    assert model.keys == [f"Basic {b64encode(b'ana:open@sesame').decode()}"]
    assert ("password" in said, "sesame" in said) == (True, False)


@pytest.mark.parametrize("name", ["large:cloud", "large:120b-cloud"])
def test_a_cloud_model_that_the_user_names_needs_no_pull(cli, model, name):
    assert cli("ask", "hello", "-m", name, "--json").json["model"] == name
    model.reply = Status(401, {"error": "unauthorized"})
    assert "ollama signin" in cli("ask", "hello", "-m", name).err


def test_ollamas_key_is_not_sent_unencrypted(cli, model, monkeypatch):
    monkeypatch.setenv("OLLAMA_API_KEY", "sesame")
    cli("ask", "hello")
    assert model.keys == [None]


def findings(cli):
    return {finding["check"]: finding for finding in json.loads(cli("doctor", "--json").out)["findings"]}


def test_doctor_tries_the_model_and_says_what_it_can_do(cli, model):
    model.shown = THINKER
    model.reply = lambda body: '{"place": "flowerpot"}' if "format" in body else "Under the flowerpot."
    found = findings(cli)
    assert found["chat model"]["level"] == "ok"
    assert all(words in found["chat model"]["text"] for words in ("notes", "JSON", "thinks", "16,384"))
    assert not {"answers", "tools"} & set(found)


def test_doctor_names_what_a_weak_model_cannot_do(cli, model):
    found = findings(cli)
    assert [found[check]["level"] for check in ("chat model", "answers", "tools")] == [
        "ok",
        "advice",
        "advice",
    ]


def test_doctor_finds_a_model_that_is_listed_and_does_not_run(cli, model):
    model.reply = Status(500, {"error": "model requires more system memory"})
    found = findings(cli)["chat model"]
    assert (found["level"], "more system memory" in found["text"]) == ("fault", True)


def test_doctor_finds_out_afresh_what_a_server_refuses(cli, hosted):
    hosted.reply = lambda body: refusal("No such parameter.", "max_tokens") if "max_tokens" in body else "Hi."
    cli("ask", "hello")
    hosted.reply = "Hi."
    cli("doctor")
    cli("ask", "hello")
    assert "max_tokens" in hosted.requests[-1]
