"""`aria ask` as one stage of a shell pipeline."""

import pytest

from tests.support.model_server import CUT, Status

ESSAY = "The ferry leaves the old harbour soon after dawn each day. " * 180  # about 2,000 words


@pytest.fixture(autouse=True)
def script(judge):
    judge.reads("", "request")
    for words, kind in {
        "lives in": "fact",
        "I keep": "fact",
        "where does my": "ask",
        "hello": "talk",
    }.items():
        judge.reads(words, kind)
    judge.accepts("where does my sister live", "Porto")


def test_the_question_can_come_from_the_pipe(cli):
    cli("remember", "My sister Ana lives in Porto")
    assert "Porto" in cli("ask", stdin="where does my sister live?\n").out


def test_a_piped_question_can_be_about_a_file(cli, model, tmp_path):
    (tmp_path / "memo.txt").write_text("The zeppelin docks at noon.")
    cli("ask", "-f", tmp_path / "memo.txt", stdin="when does it dock?")
    system, question = (message["content"] for message in model.requests[0]["messages"])
    assert "zeppelin" in system
    assert question.endswith("when does it dock?")


@pytest.mark.parametrize(("flags", "stdin"), [([], ""), ([], " \n"), (["-f", "-"], "only material")])
def test_no_question_is_wrong_usage(cli, flags, stdin):
    result = cli("ask", *flags, stdin=stdin)
    assert (result.code, "no question" in result.err) == (2, True)


@pytest.mark.parametrize("piped", [True, False])
def test_a_translation_has_room_for_all_of_its_source(cli, model, piped):
    result = cli("ask", "translate into German:", *([] if piped else [ESSAY]), stdin=ESSAY if piped else "")
    assert model.requests[-1]["options"]["num_predict"] > 5_000
    assert ESSAY.strip() in model.sent
    assert "too long" not in result.err


@pytest.mark.parametrize("limit", [20, 9_000])
def test_max_tokens_is_the_limit(cli, model, limit):
    cli("ask", "write a story", "--max-tokens", limit)
    assert model.requests[0]["options"]["num_predict"] == limit


def test_a_limit_beyond_the_context_spares_the_material_and_names_the_setting(cli, model):
    result = cli("ask", "translate this", "--max-tokens", 50_000, stdin=ESSAY)
    assert ESSAY.strip() in model.sent
    assert "raise chat.max_context" in result.err


def test_an_answer_that_reaches_the_limit_is_not_complete(cli, model):
    model.reply = [b'{"message": {"content": "Once"}, "done": true, "done_reason": "length"}\n', CUT]
    turn = cli("ask", "write a story", "--json").json
    assert (turn["answer"], turn["complete"], "--max-tokens" in turn["notices"][0]) == ("Once", False, True)


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["translate the ferry times into French"], "The ferry leaves at nine."),
        (["what could break?"], "- x = 1\n+ x = 2\n"),
        (["write a poem about my sister"], ""),
        (["who wrote Emma?"], ""),
        (["who wrote Emma?", "--json"], ""),
    ],
)
def test_work_that_needs_a_model_fails_without_one(cli, arguments, stdin):
    cli("remember", "My sister Ana lives in Porto")
    for _ in range(2):
        result = cli("ask", *arguments, stdin=stdin)
        assert (result.code, result.out, result.err.count("ollama pull")) == (1, "", 1)


def test_work_that_needs_a_model_fails_with_it(cli, model):
    model.reply = Status(500, {"error": "out of memory"})
    result = cli("ask", "write a limerick")
    assert (result.code, result.out, "out of memory" in result.err) == (1, "", True)


def test_work_that_breaks_off_fails(cli, model):
    model.reply = ["There once", CUT]
    result = cli("ask", "write a limerick")
    assert (result.code, result.out) == (1, "There once\n")


@pytest.mark.parametrize("message", ["where does my brother live?", "hello", "I keep bees.", "2 + 2"])
def test_what_needs_no_model_succeeds_without_one(cli, message):
    result = cli("ask", message)
    assert (result.code, bool(result.out)) == (0, True)


def test_a_chat_still_gets_a_reply(aria):
    turn = aria.ask("write a limerick")
    assert (turn.needs_model, bool(turn.answer)) == (True, True)


def test_the_first_chat_says_in_two_lines_how_to_get_a_model(cli):
    first, second = (cli("chat", stdin="who wrote Emma?\n").err.splitlines() for _ in range(2))
    assert len(first) == 2
    assert "ollama pull" in first[1]
    assert second == []


def test_a_failed_tool_choice_is_answered_without_tools(cli, model):
    model.reply = lambda body: Status(500, {"error": "bad grammar"}) if "format" in body else "28 euros."
    for _ in range(2):
        result = cli("ask", "How much does each of 3 friends pay for an 84 euro bill?")
        assert (result.out, "bad grammar" in result.err) == ("28 euros.\n", True)
