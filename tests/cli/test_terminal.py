"""aria behaves on any terminal, pipe and locale."""

import json
import os
import re
import signal
import subprocess
import threading

import pexpect
import pytest

NASTY = "Use rows[i] and [bold] but never [/end] \x1b[2J\x1b]0;owned\x07\x9b1m \u202eok"
LISTINGS = [
    ["memories", "list"],
    ["memories", "show", "clm_1"],
    ["recall", "rows"],
    ["ask", "what should I never use with rows?"],
    ["why"],
    ["conversations", "show", "cnv_1"],
    ["stats"],
    ["forget", "rows", "--dry-run"],
]


def on_terminal(command, *arguments, columns=100, **environment):
    environment = {**os.environ, "TERM": "xterm", **environment}
    environment.pop("COLUMNS", None)
    child = pexpect.spawn(
        command[0], [*command[1:], *arguments], env=environment, dimensions=(24, columns), encoding="utf-8"
    )
    child.expect(pexpect.EOF, timeout=60)
    child.close()
    assert child.exitstatus == 0, child.before
    return child.before


def test_escape_codes_and_markup_in_stored_text_are_shown_harmlessly(judge, cli):
    judge.accepts("what should I never use", "rows")
    cli("remember", NASTY)
    for arguments in LISTINGS:
        result = cli(*arguments)
        assert "[bold] but never [/end]" in result.out, arguments
        for shown in (result.out + result.err, cli(*arguments, "--json").out):
            assert not re.search("[\x1b\x07\x9b\u202e]", shown), arguments
    assert cli("memories", "list", "--json").json[0]["text"] == NASTY


def test_no_color_is_honoured(judge, scripted_command, cli):
    judge.accepts("what do I keep", "bees")
    command = scripted_command()
    cli("remember", "I keep bees")
    colours = re.compile(r"\x1b\[(?:\d+;)*[39]\d[;m]")
    for arguments in (["memories", "list"], ["ask", "what do I keep?"]):
        assert colours.search(on_terminal(command, *arguments))
        assert not colours.search(on_terminal(command, *arguments, NO_COLOR="1"))


def test_a_narrow_terminal_loses_no_word(judge, cli, command):
    text = "The spare key to the allotment shed hangs behind the rain barrel"
    cli("remember", text)
    shown = on_terminal(command, "memories", "list", columns=32, NO_COLOR="1")
    assert text in " ".join(shown.split())
    assert max(map(len, shown.splitlines())) <= 32


@pytest.mark.parametrize("arguments", [["memories", "list"], ["ask", "bees?"], ["--help"]])
def test_a_closed_pipe_is_no_error_message(judge, cli, command, arguments):
    cli("remember", "I keep bees")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*command, *arguments], stdin=subprocess.DEVNULL, stdout=writer, stderr=subprocess.PIPE, text=True
    )
    os.close(writer)
    assert done.returncode == 0 and "rror" not in done.stderr


def test_an_ascii_locale_neither_crashes_nor_garbles(cli, process):
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    text = "Ich wohne in Münster, 我喜欢游泳"

    assert process("remember", text, env=plain).code == 0

    assert text in process("recall", "Münster", env=plain, encoding="utf-8").out
    assert json.loads(process("memories", "list", "--json", env=plain).out)[0]["text"] == text


def test_ctrl_c_while_a_model_answers_exits_with_130_and_keeps_the_message(
    judge, scripted_command, model, aria
):
    judge.reads("Name one river", "request")
    command = scripted_command()
    asked, release = threading.Event(), threading.Event()
    model.reply = lambda _: [asked.set(), release.wait(60), "Late."][-1]
    child = subprocess.Popen(
        [*command, "ask", "Name one river."], stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    assert asked.wait(60)

    child.send_signal(signal.SIGINT)
    errors = child.communicate(timeout=60)[1]
    release.set()

    assert child.returncode == 130 and "Traceback" not in errors
    assert aria.typed() == ["Name one river."]


def test_help_and_listing_load_nothing_slow(command):
    for arguments in (["--help"], ["memories", "list"]):
        line = [command[0], "-X", "importtime", *command[1:], *arguments]
        loaded = set(re.findall(r"\| +(\w+)", subprocess.run(line, capture_output=True, text=True).stderr))
        assert "typer" in loaded
        assert not loaded & {"numpy", "onnxruntime", "httpx", "rich", "pydantic", "prompt_toolkit", "mcp"}


def test_a_pipe_gets_utf_8_whatever_the_code_page(judge, cli, process):
    cli("remember", "Zoë lives in 北京")
    listed = process("memories", "list", env={**os.environ, "PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert "Zoë lives in 北京" in listed.out
