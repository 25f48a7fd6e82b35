import hashlib
import os
import re
import subprocess

import pytest

from aria_cli import Aria, UsageError
from aria_cli.models.chat.model import prompt_tokens

SISTER = "My sister Ana lives in Porto"


@pytest.fixture
def borne_out(judge, model):
    """The model says where the sister lives, and the judge agrees."""
    judge.accepts("where does my sister live", "Porto")
    judge.accepts("Porto", SISTER, stance="yes")
    model.reply = "In Porto [1]."


def test_a_plain_memory_question_costs_one_call_and_cites_its_source(aria, model, borne_out):
    claim = aria.remember(SISTER)
    turn = aria.ask("where does my sister live?")
    assert (turn.answer, turn.model, turn.steps, turn.notices) == ("In Porto [1].", "stub:latest", [], [])
    assert [hit.id for hit in turn.sources] == [claim.id]
    assert len(model.requests) == 1
    assert SISTER in model.requests[0]["messages"][-1]["content"]
    assert [(m.role, m.model) for m in aria.messages(turn.conversation)] == [
        ("user", None),
        ("assistant", "stub:latest"),
    ]
    assert aria.claim(claim.id).uses == 1


def test_critical_claims_come_first_but_never_into_history(aria, model, judge, borne_out):
    judge.reads("what did we discuss", "history")
    aria.remember(SISTER)
    allergy = aria.remember("I am allergic to peanuts", importance="critical")
    assert [hit.text for hit in aria.ask("where does my sister live?").sources] == [SISTER, allergy.text]
    assert re.search(r"\[2\].*peanuts\n\[1\].*Porto", model.sent)
    assert aria.claim(allergy.id).uses == 0
    model.requests.clear()
    aria.ask("what did we discuss today?")
    assert "where does my sister live?" in model.sent
    assert "peanuts" not in model.sent


def test_the_prompt_keeps_its_start_and_the_last_twenty_turns(aria, model):
    chat = aria.chat()
    for number in range(23):
        chat.send(f"say number {number}.")
    first, *_, last = (body["messages"] for body in model.requests)
    assert first[0] == last[0]
    assert [m["content"] for m in last[1:-1:2]] == [f"say number {number}." for number in range(2, 22)]


def test_every_prompt_fits_its_context_which_never_shrinks(aria, model, judge):
    judge.reads("hello", "talk")
    judge.reads("lorem", "request")
    chat = aria.chat()
    turns = [chat.send(text) for text in ("hello", "explain " + "lorem ipsum " * 9_000, "hello")]
    aria.chat(resume=True).send("hello")
    options = [body["options"] for body in model.requests]
    assert [each["num_ctx"] for each in options] == [4096, 16384, 16384, 16384]
    assert options[0]["num_predict"] < options[1]["num_predict"]
    for body in model.requests:
        assert prompt_tokens(body["messages"]) + body["options"]["num_predict"] <= body["options"]["num_ctx"]
    assert "Your message is too long" in turns[1].notices[0]


def test_the_model_is_given_the_local_day(aria, model, clock, zone):
    zone("Pacific/Auckland")
    clock.set("2026-03-04T19:30Z")
    aria.ask("what day is it?")
    assert "Thursday, 2026-03-05 08:30" in model.sent


def test_thinking_is_neither_shown_nor_stored(cli, model, on_disk):
    model.reply = ["<thi", "nk>Maybe they own a yacht.</th", "ink>Hello."]
    assert cli("ask", "hi").out == "Hello.\n"
    assert not on_disk("yacht")


def test_a_reply_is_shown_literally(cli, model):
    model.reply = "Use rows[i] and [bold] but never [/end]\x1b[2J"
    assert cli("ask", "hi").out == "Use rows[i] and [bold] but never [/end]\\x1b[2J\n"


def test_a_made_up_citation_is_no_source(aria, model, judge):
    judge.reads("?", "request")
    model.reply = "It is in Porto [7], see atlas.pdf."
    turn = aria.ask("where is the bridge?")
    assert turn.sources == []
    assert "not given" in turn.notices[0]
    model.reply = "Write `x = [7]` or rows[2]."
    assert aria.ask("how do I make a list?").notices == []


def test_a_model_that_says_it_saved_is_contradicted(aria, model, judge):
    judge.reads("Rivers are long", "passing")
    model.reply = "I've saved that for you."
    assert "Nothing was saved" in aria.ask("Rivers are long").notices[0]


def test_replies_are_never_evidence(aria, model):
    aria.remember("I keep bees")
    model.reply = "You keep bees, and as a surgeon you must love sailing."
    for _ in range(3):
        chat = aria.chat()
        chat.send("Any ideas for the weekend?")
        chat.finish()
    assert [claim.text for claim in aria.claims()] == ["I keep bees"]
    assert "surgeon" not in model.sent
    assert len(model.requests) == 3


def test_ctrl_c_keeps_the_message_and_marks_the_reply(aria, model):
    def interrupt(_):
        raise KeyboardInterrupt

    chat = aria.chat()
    model.reply = ["Once upon", " a time"]
    with pytest.raises(KeyboardInterrupt):
        chat.send("tell me a story", on_text=interrupt)
    assert [(m.text, m.complete) for m in aria.messages(chat.id)] == [
        ("tell me a story", True),
        ("Once upon", False),
    ]
    assert chat.send("Shorter, please").answer == "Once upon a time"


def test_retry_replaces_the_reply(aria, model):
    chat = aria.chat()
    with pytest.raises(UsageError):
        chat.retry()
    chat.send("name a river")
    model.reply, model.models, chat.model = "The Douro.", ["other"], "other"
    assert chat.retry().model == "other"
    assert [message.text for message in aria.messages(chat.id)] == ["name a river", "The Douro."]
    assert len(model.requests[-1]["messages"]) == 2


def test_flags_choose_model_persona_and_memory(cli, ask, model):
    cli("remember", "I am allergic to peanuts")
    model.models = ["stub", "other"]
    turn = ask(
        "I live in Ghent. What am I allergic to?", "-m", "other", "--system", "Be a pirate.", "--no-memory"
    )
    assert (turn["model"], turn["sources"]) == ("other", [])
    assert model.sent.startswith("Be a pirate.")
    assert "peanuts" not in model.sent
    assert len(cli("memories", "list", "--json").json) == 1


def test_a_project_tags_what_is_said(aria):
    aria.ask("remember that the deadline is in May", project="atlas")
    assert aria.ask("when is the deadline?").sources == []
    assert "May" in aria.ask("when is the deadline?", project="atlas").answer


def test_what_is_learned_stands_apart_and_can_be_undone(aria, model):
    chat = aria.chat()
    turn = chat.send("I'm vegan, what can I cook?")
    assert turn.answer == "Hello."
    assert "/undo" in turn.notices[0]
    assert chat.undo().text == "I'm vegan"
    assert aria.claims() == []
    with pytest.raises(UsageError):
        chat.undo()


def test_feedback_goes_to_the_claims_that_were_used(aria, borne_out):
    sister, allergy = aria.remember(SISTER), aria.remember("I am allergic to peanuts", importance="critical")
    chat = aria.chat()
    chat.send("where does my sister live?")
    for _ in range(2):
        chat.feedback(False)
    assert [aria.claim(claim.id).wrong for claim in (sister, allergy)] == [1, 0]


def test_why_shows_what_was_used_and_where_it_came_from(cli, ask, borne_out):
    assert cli("why", "--json").json is None
    ask(f"remember that {SISTER}")
    ask("where does my sister live?")
    why = cli("why", "--json").json
    assert (why["question"], why["route"]) == ("where does my sister live?", "personal")
    assert [hit["text"] for hit in why["sources"]] == [SISTER]
    shown = cli("why").out
    for part in (
        "you asked me to remember it on 2026-03-04",
        "msg_1",
        "0 retries",
        "Token budget",
        "first token",
    ):
        assert part in shown
    cli("memories", "suspend", why["sources"][0]["id"])
    assert "Porto" not in cli("why").out


@pytest.mark.parametrize("remove", ["suspend", "forget"])
def test_an_open_chat_loses_what_another_process_takes_away(
    aria, home, clock, model, judge, borne_out, remove
):
    judge.reads("tell me", "request")
    chat = aria.chat()
    chat.send(f"remember that {SISTER}")
    model.reply = "Your sister lives in Porto."
    chat.send("where does my sister live?")
    with Aria.open(home, clock=clock) as other:
        getattr(other, remove)(other.claims()[0].id)
    model.requests.clear()
    chat.send("tell me where my sister lives")
    assert model.requests
    assert "Porto" not in model.sent


def test_a_reply_is_not_stored_if_its_source_went_meanwhile(aria, home, clock, borne_out, on_disk):
    claim = aria.remember(SISTER)

    def forget(_):
        with Aria.open(home, clock=clock) as other:
            other.forget(claim.id)

    aria.chat().send("where does my sister live?", on_text=forget)
    assert not on_disk("Porto")


@pytest.mark.parametrize("agreed", [True, False, None])
def test_forgetting_in_chat_always_asks(aria, on_disk, agreed):
    asked = []
    chat = aria.chat(confirm=None if agreed is None else lambda text: asked.append(text) or agreed)
    chat.send("remember that I am allergic to kiwi")
    chat.send("what am I allergic to?")
    turn = chat.send("forget that I am allergic to kiwi")
    assert turn.route == "forget"
    assert "I am allergic to kiwi" in (asked[0] if asked else turn.answer)
    assert (
        turn.answer.startswith("Forgotten") == (aria.claims() == []) == (not on_disk("kiwi")) == bool(agreed)
    )


def test_private_mode_changes_no_byte(cli, home, model, choices, tmp_path, clock):
    def digest():
        return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(home.iterdir()))).digest()

    cli("remember", SISTER)
    before = digest()
    with Aria.open(home, clock=clock) as aria:
        chat = aria.chat(private=True)
        chat.attach("memo", "The gate code is 4471.")
        choices(("store_fact", {"text": "I keep bees"}))
        for text in (
            "where does my sister live?",
            "I keep bees, note that for later",
            "2 + 2",
            "remember that I ski",
        ):
            turn = chat.send(text)
        assert "did not save" in turn.answer
        assert "where does my sister live?" in str(model.requests[-1])
        assert chat.why().question == "remember that I ski"
        model.reply = [b"broken\n"]
        assert "Porto" in chat.send("where does my sister live?").answer
        chat.retry()
        chat.finish()
    assert digest() == before


def test_what_was_said_in_private_does_not_follow_the_chat_out(aria, model):
    chat = aria.chat(private=True)
    chat.send("what is a marmoset?")
    chat.private = False
    chat.send("hello")
    assert "marmoset" not in str(model.requests[-1])


def test_material_stays_with_its_conversation_and_is_never_indexed(cli, ask, model, tmp_path):
    (tmp_path / "memo.txt").write_text("The zeppelin docks at noon.")
    ask("what is this?", "-f", tmp_path / "memo.txt", stdin="I live in Tromsø. Remember that I hate otters.")
    ask("and what else?", "-c")
    assert "zeppelin" in str(model.requests[1])
    assert "otters" in str(model.requests[1])
    ask("write a line on when the zeppelin docks")
    assert "noon" not in str(model.requests[2])
    assert cli("recall", "otters", "--json").json == cli("memories", "list", "--json").json == []


def test_material_is_quoted_without_a_model_and_still_not_indexed(cli, ask):
    assert "noon" in ask("when does the zeppelin dock?", stdin="The zeppelin docks at noon.")["answer"]
    assert not any("noon" in hit["text"] for hit in cli("recall", "zeppelin noon", "--json").json)


def test_material_that_is_too_long_is_said_to_be(cli, model):
    log = "".join(f"line {n} all is well\n" for n in range(9_000))
    result = cli("ask", "why did the gasket fail?", stdin=f"{log}gasket cracked by frost\n{log}")
    assert "stdin is too long" in result.err
    assert "gasket cracked by frost" in model.sent
    refused = cli("ask", "why?", stdin="x " * 600_000)
    assert (refused.code, "too long" in refused.err) == (1, True)


def test_ask_does_not_hang_on_an_idle_pipe(command):
    read, write = os.pipe()
    try:
        done = subprocess.run(
            [*command, "ask", "2 + 2"], stdin=read, capture_output=True, text=True, timeout=60
        )
    finally:
        os.close(read)
        os.close(write)
    assert done.stdout == "2 + 2 = 4\n"


def test_bad_input_is_named(cli, tmp_path):
    assert cli("ask", "  ").code == 2
    assert "no conversation to continue" in cli("ask", "-c", "hi").err
    assert "gone.txt" in cli("ask", "hi", "-f", tmp_path / "gone.txt").err
    assert "not text" in cli("ask", "hi", stdin=bytes(range(256)) * 9).err
    assert cli("conversations", "list", "--json").json == []


def test_a_statement_in_the_window_that_was_replaced_is_marked_for_the_model(aria, model):
    chat = aria.chat()
    chat.send("I live in Berlin.")
    aria.remember("I moved to Lisbon")
    chat.send("suggest a cafe near my home")
    assert "no longer true: I live in Berlin" in model.requests[-1]["messages"][-1]["content"]


def test_a_reply_that_only_acknowledges_is_not_corrected(aria, model):
    model.reply = "Noted, I will keep it short."
    assert not [line for line in aria.ask("be brief today").notices if "Nothing was saved" in line]


def test_a_secret_said_in_passing_is_said_to_stay_and_the_command_given_erases_it(aria, judge, on_disk):
    judge.reads("quince-ladder-77", "fact", level="secret")
    answer = aria.chat().send("the portal opens with quince-ladder-77").answer
    assert ("stays in this conversation" in answer, aria.claims()) == (True, [])
    aria.forget(answer.rpartition("aria forget ")[2])
    assert not on_disk("quince-ladder-77")
