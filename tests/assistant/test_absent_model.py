import pytest

from tests.support.model_server import CUT, HANG, Status

QUESTION = "where does my sister live?"


@pytest.fixture(autouse=True)
def sister(cli, configure, judge):
    judge.accepts(QUESTION, "Porto")
    judge.accepts("Porto", "Porto", stance="yes")
    configure("[chat]\ntimeout = 0.5")
    cli("remember", "My sister Ana lives in Porto")


@pytest.mark.parametrize("failure", [[HANG], Status(500, {"error": "out of memory"}), [b"<html>\n"], [CUT]])
def test_a_failure_opens_the_circuit_which_closes_by_itself(cli, ask, model, clock, failure):
    model.reply = failure
    failed = ask(QUESTION)
    model.reply = "In Porto."
    later = ask(QUESTION)
    assert len(model.requests) == 1
    for turn in (failed, later):
        assert (turn["model"], "> My sister Ana lives in Porto" in turn["answer"]) == (None, True)
    assert not failed["answer"].startswith(">")
    assert later["answer"].startswith(">")
    assert cli("conversations", "show", failed["conversation"], "--json").json[0]["text"] == QUESTION
    clock.advance(seconds=31)
    assert ask(QUESTION)["answer"] == "In Porto."


def test_a_refused_connection_is_answered_from_memory(cli):
    result = cli("ask", QUESTION, "-m", "mistral")
    assert (result.code, "Porto" in result.out, "ollama serve" in result.err) == (0, True, True)


def test_a_missing_model_gets_the_pull_line_and_spoils_no_other(cli, ask, model):
    assert "ollama pull mistral" in cli("ask", QUESTION, "-m", "mistral").err
    model.reply = "In Porto."
    assert ask(QUESTION)["model"] == "stub:latest"


def test_a_stream_cut_short_is_not_taken_as_complete(aria, model):
    model.reply = ["Dear Ana", CUT]
    turn = aria.ask("write a card for my sister")
    assert (turn.complete, "broke off" in turn.notices[0]) == (False, True)
    reply = aria.messages(turn.conversation)[1]
    assert (reply.text, reply.complete) == ("Dear Ana", False)


def test_an_empty_reply_is_answered_from_memory(ask, model):
    model.reply = "<think>hm</think>"
    assert "Porto" in ask(QUESTION)["answer"]


def test_a_model_that_spends_its_limit_on_thinking_gets_more(ask, model):
    spent = [b'{"message": {"content": "<think>hm"}, "done": true, "done_reason": "length"}\n', CUT]
    model.reply = lambda body: spent if body["options"]["num_predict"] < 2_000 else "In Porto."
    assert ask(QUESTION)["answer"] == "In Porto."


def test_a_prompt_that_the_server_finds_too_long_is_built_smaller(ask, model):
    too_long = Status(400, {"error": "the input length exceeds the context length"})
    model.reply = lambda body: too_long if len(str(body)) > 15_000 else "It is fine."
    turn = ask("is this fine?", stdin="all is well\n" * 2_000)
    assert (turn["answer"], "too long" in turn["notices"][0]) == ("It is fine.", True)


def test_retry_tries_the_model_though_the_circuit_is_open(aria, model):
    chat = aria.chat()
    model.reply = [CUT]
    chat.send(QUESTION)
    model.reply = "In Porto."
    assert chat.retry().answer == "In Porto."


@pytest.mark.parametrize("shared", [False, True])
def test_the_fallback_gets_no_text_unless_allowed(ask, configure, model, other_model, shared):
    configure(f'[fallback]\nurl = "{other_model.url}"\nmodel = "spare"\nshare_text = {str(shared).lower()}')
    model.reply, other_model.reply = [CUT], "Porto it is."
    turn = ask(QUESTION)
    assert turn["answer"].startswith("Porto it is.")
    assert ("sister" in other_model.sent) == shared
    assert ("> My sister" in turn["answer"]) != shared
    assert turn["model"] == ("spare" if shared else None)
