"""`aria chat`, on a real terminal and on a pipe."""

import json
import re
import threading

import pexpect
import pytest

PROMPT = "›"


@pytest.fixture(autouse=True)
def script(judge):
    for words in ("Name one", "Tell me a story", "Shorter", "And a"):
        judge.reads(words, "request")
    judge.reads("Hello", "talk")
    judge.accepts("where does my sister live", "Porto")
    judge.accepts("what do I keep", "bees")


@pytest.fixture
def repl(scripted_command, clock, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    opened = []

    def start(*arguments):
        clock.advance(seconds=1)
        command = scripted_command()
        chat = pexpect.spawn(command[0], [*command[1:], "chat", *arguments], encoding="utf-8", timeout=40)
        opened.append(chat)
        at_prompt(chat)
        return chat

    yield start
    for chat in opened:
        chat.close(force=True)


def at_prompt(chat):
    chat.expect_exact("\x1b[?2004h")  # a prompt begins by switching bracketed paste on
    shown = re.sub(r"\x1b\[[0-9;]*m", "", chat.before)
    chat.expect_exact(PROMPT)
    return shown


def send(chat, keys):
    """Type, press Enter, and return what was shown up to the next prompt."""
    chat.send(keys + "\r")
    chat.expect_exact("\x1b[?2004l")
    return at_prompt(chat)


def leave(chat):
    chat.sendeof()
    chat.expect(pexpect.EOF)
    chat.close()
    assert chat.exitstatus == 0 and "Traceback" not in chat.before


def asked(model):
    return [body["messages"][-1]["content"] for body in model.requests]


def test_without_a_model_it_saves_and_quotes_with_the_source(repl):
    chat = repl()
    send(chat, "remember that my sister Ana lives in Porto")
    shown = send(chat, "where does my sister live?")
    assert "Ana lives in Porto" in shown and "memory, 20" in shown
    leave(chat)


def test_a_paste_is_one_message(repl, model):
    chat = repl()
    chat.send("\x1b[200~Packing list:\r- tent\r\r- stove\x1b[201~")
    chat.expect_exact("stove")
    assert model.requests == []

    send(chat, "")

    assert len(model.requests) == 1 and "Packing list:\n- tent\n\n- stove" in asked(model)[0]


def test_ctrl_c_stops_the_answer_and_not_the_chat(repl, model, aria):
    release = threading.Event()

    def slowly(_):
        yield "Once upon a time there was a river, "
        release.wait(60)

    model.reply = slowly
    chat = repl()
    chat.send("Tell me a story.\r")
    chat.expect_exact("Once upon")
    chat.sendintr()
    assert "Traceback" not in at_prompt(chat)
    release.set()
    model.reply = "A river."

    assert "A river." in send(chat, "Shorter, please")

    logged = [(m.role, m.complete) for m in aria.messages(aria.conversations()[0].id)]
    assert logged == [("user", True), ("assistant", False), ("user", True), ("assistant", True)]


def test_a_reply_is_markdown_but_markup_and_escape_codes_stay_text(repl, model):
    model.reply = ["**Use** rows[i] and [bo", "ld] but never [/end] <b>x</b>\n\n", "\x1b]0;owned\x07 done"]
    shown = send(repl(), "Hello there.")
    assert "rows[i] and [bold] but never [/end] <b>x</b>" in shown
    assert "**" not in shown and "\x1b]0;" not in shown


def test_slash_commands_complete_and_a_typo_is_not_sent(repl, model):
    chat = repl()
    assert "no command /hlep" in send(chat, "/hlep")
    chat.send("/he")
    chat.expect_exact("Show this list")
    assert "/remember" in send(chat, "\t")
    assert model.requests == []


def test_history_comes_from_the_store_and_forgetting_reaches_an_open_chat(repl, model, cli, on_disk):
    cli("ask", "Name one river.")
    chat = repl()
    send(chat, "The locker code is quokka.")

    assert cli("forget", "quokka", "--yes").code == 0
    assert not on_disk("quokka")
    model.requests.clear()
    send(chat, "/project none")
    send(chat, "\x1b[A")

    assert "Name one river." in asked(model)[0] and "quokka" not in model.sent
    leave(chat)
    assert not on_disk("quokka")


def test_forget_previews_and_asks(repl, aria, on_disk):
    aria.remember("My locker code is quokka")
    chat = repl()
    for request, answer, kept in (
        ("/forget quokka", "n", True),
        ("forget that my locker code is quokka", "y", False),
    ):
        chat.send(request + "\r")
        chat.expect_exact("clm_1")
        chat.expect_exact("[y/N]")
        chat.sendline(answer)
        at_prompt(chat)
        assert on_disk("quokka") is kept


def test_resume_shows_and_continues_a_conversation(repl, model, cli):
    first = cli("ask", "Name one river.", "--json").json["conversation"]
    cli("ask", "Name one fern.")
    model.requests.clear()

    send(repl("--resume", first), "And another?")
    assert "river" in model.requests[-1]["messages"][1]["content"]
    send(repl("--resume"), "And a third?")
    assert "And another?" in model.sent.rpartition("Name one river.")[2]


def test_piped_lines_are_answered_in_plain_text(process, model):
    model.reply = "**The Douro.**"
    result = process("chat", stdin="Name one river.\n")
    assert (result.code, result.out) == (0, "**The Douro.**\n")
    assert "\x1b" not in result.err and "bort" not in result.err


def test_empty_input_ends_at_once(cli, model):
    result = cli("chat")
    assert (result.code, result.out, model.requests) == (0, "", [])


def test_every_piped_line_gets_one_turn_object(cli):
    lines = [
        "/remember I keep bees",
        "/help",
        "/nonsense",
        "what do I keep?",
        "/why",
        "/new",
        "/etc/hosts is odd",
    ]
    result = cli("chat", "--json", stdin="\n".join(lines))
    turns = [json.loads(line) for line in result.out.splitlines()]
    assert result.code == 1
    assert len(turns) == len(lines) and "bees" in turns[3]["answer"] and "bees" in turns[4]["answer"]
    assert turns[-1]["route"] != "command"


def test_private_stores_nothing(cli, model, on_disk):
    cli("chat", stdin="/private\nI am allergic to quokkas.\n/private\nHello again.\n")
    assert not on_disk("quokka") and on_disk("Hello again")
    assert "quokka" not in str(model.requests[-1])
